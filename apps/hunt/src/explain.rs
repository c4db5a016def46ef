//! Whether signals are sent, and whether they are listened to.

use serde::Serialize;
use tacit_core::hunt::{Game, Policy, Status};

use super::estimate::{Estimate, Sample};
use super::evaluate::{Player, Scramble, Trial};
use super::signals::{Signals, pattern_length};

/// What scrambling the history costs, over pairs of episodes with the same start and luck.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loss {
    pub success_lost: Estimate,
    pub turns_lost: Estimate,
}

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub episodes: u64,
    pub success_rate: f64,
    pub mean_turns: f64,
    /// The signals of hunter 0 and of hunter 1.
    pub hunters: [Signals; 2],
    /// The bits in a pattern, as the mean of the two.
    pub bits: f64,
    /// The cost of [`Scramble::Random`].
    pub scrambled: Loss,
    /// The cost of [`Scramble::Borrowed`].
    pub borrowed: Loss,
}

/// Explains a policy. `progress` is called twice for each of the trial's episodes.
pub fn explain(policy: Policy, trial: Trial, progress: impl Fn()) -> Explanation {
    let hunters = Signals::read(policy, trial, pattern_length(policy.rules()), &progress);
    let [intact, scrambled @ ..] = [Scramble::Off, Scramble::Random, Scramble::Borrowed]
        .map(|scramble| Player::new(policy, trial, scramble));
    let outcome = |game: Game| (f64::from(game.status() == Status::Caught), f64::from(game.turn()));
    let (mut success, mut turns, mut losses) = <(Sample, Sample, [[Sample; 2]; 2])>::default();
    for episode in 0..trial.episodes {
        let (caught, length) = outcome(intact.play(episode, |_| ()));
        success.add(caught);
        turns.add(length);
        for (player, [success_lost, turns_lost]) in scrambled.iter().zip(&mut losses) {
            let (still_caught, longer) = outcome(player.play(episode, |_| ()));
            success_lost.add(caught - still_caught);
            turns_lost.add(longer - length);
        }
        progress();
    }
    let [scrambled, borrowed] = losses.map(|[success, turns]| Loss {
        success_lost: success.estimate(),
        turns_lost: turns.estimate(),
    });
    Explanation {
        episodes: trial.episodes,
        success_rate: success.estimate().mean,
        mean_turns: turns.estimate().mean,
        bits: hunters[0].bits.midpoint(hunters[1].bits),
        hunters,
        scrambled,
        borrowed,
    }
}
