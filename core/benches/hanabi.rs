//! Games a second in two-player self-play on one core, and the bytes that a game and an agent take.
//! Eger's `full`, which plays far worse, is the baseline for speed.

use cpu_time::ThreadTime;
use tacit_core::hanabi::{
    AgentKind, BuiltIn, Deck, Game, Partner, Scoring, View, play_out, start_all,
};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs = [(AgentKind::Full, 30_000), (AgentKind::Tacit, 3_000), (AgentKind::Expert, 30_000)];
    for (kind, games) in runs {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let (started, mut points) = (ThreadTime::now(), 0);
        for _ in 0..games {
            let mut game = Game::new(2, 0, Deck::shuffled(&mut rng))?;
            let mut agents = [BuiltIn::new(kind); 2];
            start_all(&game, &mut agents);
            play_out(&mut game, &mut agents, &mut rng)?;
            points += u32::from(game.table().score(Scoring::Zero));
        }
        let rate = f64::from(games) / started.elapsed().as_secs_f64();
        let mean = f64::from(points) / f64::from(games);
        println!("{kind:8}{rate:8.0} games a second of CPU time, mean score {mean:.2}");
    }
    println!(
        "bytes: Game {}, View {}, Partner {}, BuiltIn {}",
        size_of::<Game>(),
        size_of::<View>(),
        size_of::<Partner>(),
        size_of::<BuiltIn>()
    );
    Ok(())
}
