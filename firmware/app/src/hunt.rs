//! Hunting by the policy in flash.

use tacit_core::hunt::{Game, Hunter, Policy, Status, Tally, episode_rng};
use tacit_core::link::{self, EXPLORATION, Reply, Request};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use crate::app::{App, Prompt, refusal};
use crate::{Picture, Port, picture};

/// Episode after episode, for the lights.
pub(crate) struct Show {
    game: Option<Game>,
    rng: Xoshiro128PlusPlus,
}

impl Show {
    pub fn new(seed: u64) -> Self {
        Self { game: None, rng: episode_rng(seed, 0) }
    }

    #[inline(never)]
    pub fn advance(&mut self, policy: &Policy) -> Picture {
        let game = match &mut self.game {
            Some(game) if game.status() == Status::Hunting => {
                policy.step(game, EXPLORATION, &mut self.rng);
                game
            }
            over => over.insert(Game::new(policy.rules(), &mut self.rng)),
        };
        picture::hunt(game)
    }
}

#[inline(never)]
pub(crate) fn run<P: Port>(app: &mut App<P>, mut first: Option<Request>) {
    let mut show = Show::new(app.port.ticks().into());
    while let Some(prompt) = first.take().map(Prompt::Request).or_else(|| app.next()) {
        match (prompt, app.policy) {
            (Prompt::Request(Request::Hunt { seed, first, episodes }), Ok(policy)) => {
                let reply = play(app, &policy, seed, first.into(), episodes.into());
                app.reply(&reply);
            }
            (Prompt::Request(Request::Hunt { .. }), Err(damage)) => {
                app.reply(&refusal(format_args!("its policy cannot be used: {damage}")));
            }
            (Prompt::Request(_), _) => app.decline(),
            (Prompt::Beat, Ok(policy)) => app.port.show(&show.advance(&policy)),
            (Prompt::Beat, Err(_)) => app.port.show(&picture::CROSS),
            (Prompt::Idle, _) => app.port.sleep(),
        }
    }
}

fn play<P: Port>(app: &mut App<P>, policy: &Policy, seed: u64, first: u64, count: u64) -> Reply {
    let (mut tally, mut digest, mut ticks, mut world_ticks) = (Tally::default(), 0, 0u32, 0u32);
    for episode in first..first + count {
        let mut rng = episode_rng(seed, episode);
        let mut game = Game::new(policy.rules(), &mut rng);
        while game.status() == Status::Hunting {
            let act = |hunter| policy.act(&game, hunter, EXPLORATION, &mut rng);
            let (actions, choosing) = app.timed(|| Hunter::BOTH.map(act));
            let (_, stepping) = app.timed(|| game.step(actions, &mut rng));
            ticks = ticks.saturating_add(choosing);
            world_ticks = world_ticks.saturating_add(stepping);
            digest = link::digest(digest, &game);
        }
        tally.record(&game);
    }
    Reply::Hunted { tally, digest, ticks, world_ticks }
}
