//! Playing many episodes by a frozen policy, with its history intact or scrambled.

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hunt::{Game, Hunter, Policy, Status, episode_rng};
use tacit_core::learn::Fraction;
use tacit_report::stats::Mean;

/// The episodes from which [`Scramble::Borrowed`] takes its histories.
const SOURCE_EPISODES: u64 = 1000;
const MAX_HISTORIES: usize = 1 << 20;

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
    /// Moves that the partner made at some other time: as familiar as the true ones, but meaningless.
    Borrowed,
}

/// Means over episodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evaluation {
    pub success: Mean,
    pub turns: Mean,
    pub talk: Mean,
}

impl Evaluation {
    pub(super) fn add(&mut self, game: &Game) {
        self.success.add(game.status() == Status::Caught);
        self.turns.add(game.turn());
        self.talk.add(game.talked());
    }
}

/// Plays a trial. `progress` is called after each episode.
pub fn evaluate(
    policy: Policy,
    trial: Trial,
    scramble: Scramble,
    progress: impl Fn(),
) -> Evaluation {
    let player = Player::new(policy, trial, scramble);
    let mut evaluation = Evaluation::default();
    for episode in 0..trial.episodes {
        evaluation.add(&player.play(episode, |_| ()));
        progress();
    }
    evaluation
}

/// Plays single episodes of a trial. Scrambling draws from a generator of its own, so an episode
/// goes another way only where a false history changes a decision.
pub(super) struct Player<'a> {
    policy: Policy<'a>,
    trial: Trial,
    scramble: Scramble,
    /// Histories that each hunter has been shown in intact episodes.
    histories: [Vec<u32>; 2],
}

impl<'a> Player<'a> {
    pub fn new(policy: Policy<'a>, trial: Trial, scramble: Scramble) -> Self {
        let mut histories = [Vec::new(), Vec::new()];
        if scramble == Scramble::Borrowed {
            let intact = Self::new(policy, Trial { seed: !trial.seed, ..trial }, Scramble::Off);
            for episode in 0..SOURCE_EPISODES {
                intact.play(episode, |game| {
                    for (hunter, histories) in Hunter::BOTH.into_iter().zip(&mut histories) {
                        histories.push(game.observe(hunter).history);
                    }
                });
                if histories[0].len() >= MAX_HISTORIES {
                    break;
                }
            }
        }
        Self { policy, trial, scramble, histories }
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
        let histories = &self.histories[hunter.index()];
        match self.scramble {
            Scramble::Off => game,
            Scramble::Random => game.with_history(hunter, noise.random()),
            Scramble::Borrowed => {
                game.with_history(hunter, histories[noise.random_range(..histories.len())])
            }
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
        assert_eq!(
            (here.success.value(), here.turns.value()),
            (core.success_rate(), core.mean_turns())
        );
        assert!(here.success.value() >= 0.98);
    }
}
