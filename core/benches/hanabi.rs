//! Games a second in two-player self-play on one core, and the bytes that a game and an agent take.
//! Eger's `full`, which plays far worse, is the baseline for speed.

#[path = "../tests/support/timing.rs"]
mod timing;

use tacit_core::hanabi::{
    AgentKind, BuiltIn, Deck, Game, Partner, Scoring, View, play_out, start_all,
};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use timing::timed;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs = [(AgentKind::Full, 30_000), (AgentKind::Tacit, 10_000), (AgentKind::Expert, 30_000)];
    for (kind, games) in runs {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let play = |_| -> Result<u32, Box<dyn std::error::Error>> {
            let mut game = Game::new(2, 0, Deck::shuffled(&mut rng))?;
            let mut agents = [BuiltIn::new(kind); 2];
            start_all(&game, &mut agents);
            play_out(&mut game, &mut agents, &mut rng)?;
            Ok(game.table().score(Scoring::Zero).into())
        };
        let (points, took) = timed(|| (0..games).map(play).sum::<Result<u32, _>>());
        let rate = f64::from(games) / took.as_secs_f64();
        let mean = f64::from(points?) / f64::from(games);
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
