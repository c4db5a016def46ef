//! Hunting by the policy in flash.

use tacit_core::hunt::{Game, Hunter, Policy, Status, Tally, episode_rng};
use tacit_core::link::{self, EXPLORATION, Reply, Request};

use crate::app::{App, Event, refusal};
use crate::{Port, picture};

#[inline(never)]
pub(crate) fn run<P: Port>(app: &mut App<P>, mut first: Option<Request>) {
    let mut animation = picture::HuntAnimation::new(app.port.ticks().into());
    while let Some(event) = first.take().map(Event::Request).or_else(|| app.next()) {
        match (event, app.policy) {
            (Event::Request(Request::Hunt { seed, first, episodes }), Ok(policy)) => {
                let reply = play(app, &policy, seed, first.into(), episodes.into());
                app.reply(&reply);
            }
            (Event::Request(Request::Hunt { .. }), Err(damage)) => {
                app.reply(&refusal(format_args!("its policy cannot be used: {damage}")));
            }
            (Event::Request(_), _) => app.decline(),
            (Event::Redraw, Ok(policy)) => app.port.show(&animation.advance(&policy)),
            (Event::Redraw, Err(_)) => app.port.show(&picture::CROSS),
            (Event::Idle, _) => app.port.sleep(),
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
