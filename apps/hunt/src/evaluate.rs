//! Playing many episodes by a frozen policy, with its history intact or scrambled.

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hunt::{Game, Hunter, Policy, Status, Tally, episode_rng};
use tacit_core::learn::Fraction;

use super::estimate::{Estimate, Sample};

/// The episodes from which [`Scramble::Borrowed`] takes its histories.
const LENDING_EPISODES: u64 = 1000;
const MOST_LENT: usize = 1 << 20;

/// Which episodes to play, and how.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub seed: u64,
    pub episodes: u64,
    pub exploration: Fraction,
}

/// What a hunter is shown in place of its partner's last moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scramble {
    /// Nothing: it sees the true ones.
    Off,
    /// Random moves, drawn anew each turn.
    Random,
    /// Moves that the partner made at some other time: as familiar as the true ones, but idle.
    Borrowed,
}

#[derive(Clone, Copy, Debug)]
pub struct Evaluation {
    pub episodes: u64,
    pub success_rate: f64,
    pub mean_turns: f64,
    pub talk_rate: f64,
    /// The success rate and the turns again, with their intervals.
    pub success: Estimate,
    pub turns: Estimate,
}

/// Plays a trial. `progress` is called after each episode.
pub fn evaluate(
    policy: Policy,
    trial: Trial,
    scramble: Scramble,
    progress: impl Fn(),
) -> Evaluation {
    let player = Player::new(policy, trial, scramble);
    let (mut tally, mut success, mut turns) = <(Tally, Sample, Sample)>::default();
    for episode in 0..trial.episodes {
        let game = player.play(episode, |_| ());
        tally.record(&game);
        success.add(f64::from(game.status() == Status::Caught));
        turns.add(f64::from(game.turn()));
        progress();
    }
    Evaluation {
        episodes: tally.episodes,
        success_rate: tally.success_rate(),
        mean_turns: tally.mean_turns(),
        talk_rate: tally.talk_rate(),
        success: success.estimate(),
        turns: turns.estimate(),
    }
}

/// Plays single episodes of a trial. Scrambling draws from a generator of its own, so an episode
/// goes another way only where a false history changes a decision.
pub(super) struct Player<'a> {
    policy: Policy<'a>,
    trial: Trial,
    scramble: Scramble,
    /// Histories that each hunter has been shown in intact episodes.
    lent: [Vec<u32>; 2],
}

impl<'a> Player<'a> {
    pub fn new(policy: Policy<'a>, trial: Trial, scramble: Scramble) -> Self {
        let mut lent = [Vec::new(), Vec::new()];
        if scramble == Scramble::Borrowed {
            let lender = Self::new(policy, Trial { seed: !trial.seed, ..trial }, Scramble::Off);
            for episode in 0..LENDING_EPISODES {
                lender.play(episode, |game| {
                    for (hunter, lent) in Hunter::BOTH.into_iter().zip(&mut lent) {
                        lent.push(game.observe(hunter).history);
                    }
                });
                if lent[0].len() >= MOST_LENT {
                    break;
                }
            }
        }
        Self { policy, trial, scramble, lent }
    }

    /// Plays an episode to its end. `watch` sees its start and the result of every turn.
    pub fn play(&self, episode: u64, mut watch: impl FnMut(&Game)) -> Game {
        let mut rng = episode_rng(self.trial.seed, episode);
        let mut noise = episode_rng(self.trial.seed, !episode);
        let mut game = Game::new(self.policy.rules(), &mut rng);
        watch(&game);
        while game.status() == Status::Hunting {
            let actions = Hunter::BOTH.map(|hunter| {
                let shown = self.shown(game, hunter, &mut noise);
                self.policy.act(&shown, hunter, self.trial.exploration, &mut rng)
            });
            game.step(actions, &mut rng);
            watch(&game);
        }
        game
    }

    fn shown(&self, game: Game, hunter: Hunter, noise: &mut Xoshiro128PlusPlus) -> Game {
        let lent = &self.lent[hunter.index()];
        match self.scramble {
            Scramble::Off => game,
            Scramble::Random => game.with_history(hunter, noise.random()),
            Scramble::Borrowed => game.with_history(hunter, lent[noise.random_range(..lent.len())]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Frozen;

    #[test]
    fn the_starter_succeeds_here_exactly_as_in_the_core() {
        let starter = Frozen::starter();
        let trial = Trial { seed: 5, episodes: 2000, exploration: Fraction::ratio(1, 10) };
        let here = evaluate(starter.policy(), trial, Scramble::Off, || ());
        let core = starter.policy().evaluate(5, 0..2000, trial.exploration);
        assert_eq!((here.success_rate, here.mean_turns), (core.success_rate(), core.mean_turns()));
        assert!(here.success_rate >= 0.98);
    }
}
