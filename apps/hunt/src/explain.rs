//! Whether signals are sent, and whether they are listened to.

use serde::Serialize;
use tacit_core::hunt::{Game, Policy, Status};
use tacit_report::stats::Mean;

use super::evaluate::{Evaluation, Player, Scramble, Trial};
use super::signals::{Signals, pattern_length};

/// What scrambling the history costs, over pairs of episodes with the same start and luck.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Loss {
    pub success_lost: Mean,
    pub turns_lost: Mean,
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

/// Explains a policy. The signals are read from `signal_episodes`, and the losses from the trial's
/// own. `progress` is called for each episode of both.
pub fn explain(
    policy: Policy,
    trial: Trial,
    signal_episodes: u64,
    progress: impl Fn(),
) -> Explanation {
    let reading = Trial { episodes: signal_episodes, ..trial };
    let hunters = Signals::read(policy, reading, pattern_length(policy.rules()), &progress);
    let [intact, scrambled @ ..] = [Scramble::Off, Scramble::Random, Scramble::Borrowed]
        .map(|scramble| Player::new(policy, trial, scramble));
    let caught = |game: Game| f64::from(game.status() == Status::Caught);
    let (mut evaluation, mut losses) = <(Evaluation, [Loss; 2])>::default();
    for episode in 0..trial.episodes {
        let game = intact.play(episode, |_| ());
        evaluation.add(&game);
        for (player, loss) in scrambled.iter().zip(&mut losses) {
            let misled = player.play(episode, |_| ());
            loss.success_lost.add(caught(game) - caught(misled));
            loss.turns_lost.add(f64::from(misled.turn()) - f64::from(game.turn()));
        }
        progress();
    }
    let [scrambled, borrowed] = losses;
    Explanation {
        episodes: trial.episodes,
        success_rate: evaluation.success.value(),
        mean_turns: evaluation.turns.value(),
        bits: hunters[0].bits.midpoint(hunters[1].bits),
        hunters,
        scrambled,
        borrowed,
    }
}
