//! The page's partner, with people that it never trained with.

use tacit_core::learn::Fraction;
use tacit_report::stats::Mean;

use super::*;
use crate::Frozen;

const TRIAL: Trial = Trial { seed: 1, episodes: 1000, exploration: Fraction::ratio(1, 10) };

fn success(frozen: &Frozen, stranger: Stranger) -> f64 {
    evaluate(frozen.policy(), TRIAL, stranger, || ()).success.value()
}

#[test]
fn the_pages_partner_catches_the_target_with_each_stranger() {
    for stranger in Stranger::ALL {
        let success = success(&Frozen::partner(), stranger);
        assert!(success >= 0.95, "{stranger:?}: {success}");
    }
    // A hunter that learned only with its own kind does not come to one who waits.
    assert!(success(&Frozen::starter(), Stranger::Mower) < 0.8);
}

#[test]
fn it_comes_to_one_who_waits_and_waits_for_one_who_comes() {
    let (partner, hunter) = (Frozen::partner(), SEAT.partner());
    let (mut comes, mut waits) = (Mean::default(), Mean::default());
    for episode in 0..TRIAL.episodes {
        let (mut before, mut still) = (None::<Game>, 0);
        let watch = |game: &Game| {
            let Some(before) = before.replace(*game) else { return };
            let (was, is, person) =
                (before.hunter(hunter), game.hunter(hunter), before.hunter(SEAT));
            if steps(game, was, game.target()) == 1 {
                waits.add(was == is);
            } else if still >= 3 && before.observe(hunter).target.is_none() {
                comes.add(steps(game, is, person) < steps(game, was, person));
            }
            still = if game.last_action(SEAT) == Action::Stay { still + 1 } else { 0 };
        };
        play(partner.policy(), TRIAL, episode, |_| Stranger::Mower.meet(), watch);
    }
    // One move in ten is random.
    assert!(comes.value() > 0.8 && waits.value() > 0.8, "{comes} {waits}");
}
