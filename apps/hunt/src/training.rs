//! A training run that reports its progress and can be stopped.

use std::ops::ControlFlow;

use rand::RngExt;
use tacit_core::hunt::{Rules, Tally, Trainer, episode_rng};
use tacit_core::learn;

use super::people::{Person, Player};
use super::{Error, Frozen, memory};

/// The points on a run's curve.
const MARKS: u64 = 1000;
/// The most episodes between two reports, so that a stop is prompt.
const REPORT_EVERY: u64 = 4096;

/// Among people, one episode in this many is played with a hunter of its own kind.
const OWN_KIND: u32 = 10;

/// With whom a hunter learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partners {
    /// Another learner, as in the paper.
    Learner = 0,
    /// A new [`Player`] for most episodes.
    People = 1,
}

/// A trainer with its table, and how far it is meant to go.
pub struct Training {
    pub trainer: Trainer,
    pub(super) table: Vec<i32>,
    pub seed: u64,
    /// The episode at which it is finished.
    pub goal: u64,
    pub partners: Partners,
}

impl Training {
    /// Starts from nothing, unless the table would not fit in memory.
    pub fn new(
        rules: &Rules,
        learning: learn::Settings,
        seed: u64,
        goal: u64,
    ) -> Result<Self, Error> {
        let table = memory::empty_table(rules)?;
        let trainer = Trainer::new(rules, learning, seed);
        Ok(Self { trainer, table, seed, goal, partners: Partners::Learner })
    }

    fn train(&mut self, episodes: u64) -> Tally {
        let Self { trainer, table, seed, .. } = self;
        if self.partners == Partners::Learner {
            return trainer.train(table, episodes).expect("the table fits");
        }
        let mut tally = Tally::default();
        for _ in 0..episodes {
            // Counted from the far end, so that no evaluation with this seed plays the same ones.
            let luck = &mut episode_rng(*seed, !trainer.tally().episodes);
            let mut person = (!luck.random_ratio(1, OWN_KIND)).then(|| Player::draw(luck));
            let played = trainer
                .train_with(table, luck, |game, luck| Some(person.as_mut()?.act(game, luck)));
            tally += played.expect("the table fits");
        }
        tally
    }

    /// Trains until the goal, or until `report` breaks. That is given the latest episodes.
    pub fn run(&mut self, mut report: impl FnMut(Tally) -> ControlFlow<()>) -> Curve {
        let mut marks = vec![self.trainer.tally()];
        let start = marks[0].episodes;
        let length = u128::from(self.goal.saturating_sub(start));
        let mut mark = 1;
        while self.trainer.tally().episodes < self.goal {
            let next = start + (length * mark).div_ceil(u128::from(MARKS)) as u64;
            let episodes = (next - self.trainer.tally().episodes).min(REPORT_EVERY);
            if episodes == 0 {
                mark += 1;
                continue;
            }
            let latest = self.train(episodes);
            let tally = self.trainer.tally();
            let stop = report(latest).is_break();
            // However early a long run is stopped, it has marks near its last tenth.
            let since_mark = tally.episodes - marks[marks.len() - 1].episodes;
            if stop || tally.episodes == next || since_mark >= (tally.episodes - start) / 100 {
                marks.push(tally);
            }
            if stop {
                break;
            }
        }
        Curve { marks }
    }

    /// What has been learned so far.
    pub fn freeze(&self) -> Frozen {
        let rules = self.trainer.rules();
        let mut bytes = vec![0; rules.policy_len()];
        rules.freeze(&self.table, &mut bytes).expect("the table and the buffer fit the rules");
        Frozen::from_checked(bytes)
    }
}

/// The running tally at points along one call of [`Training::run`].
pub struct Curve {
    marks: Vec<Tally>,
}

impl Curve {
    /// All of its episodes.
    pub fn whole(&self) -> Tally {
        self.part(0, 1)
    }

    pub fn last_tenth(&self) -> Tally {
        self.part(9, 10)
    }

    /// The episodes of part `index` out of `parts`, widened to the marks around them.
    pub fn part(&self, index: u32, parts: u32) -> Tally {
        let (start, end) = (self.marks[0].episodes, self.marks[self.marks.len() - 1].episodes);
        let at = |index: u32| {
            start + (u128::from(end - start) * u128::from(index) / u128::from(parts)) as u64
        };
        let from = self.marks.partition_point(|mark| mark.episodes <= at(index)) - 1;
        let to = self.marks.partition_point(|mark| mark.episodes < at(index + 1)).max(from + 1);
        self.marks[to.min(self.marks.len() - 1)] - self.marks[from]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn training(goal: u64) -> Training {
        Training::new(&Rules::SMALL, learn::Settings::DEFAULT, 1, goal).unwrap()
    }

    #[test]
    fn the_last_tenth_is_a_tenth_and_never_empty() {
        for (goal, tenth) in [(1, 1), (7, 1), (50, 5), (5000, 500)] {
            let curve = training(goal).run(|_| ControlFlow::Continue(()));
            assert_eq!((curve.whole().episodes, curve.last_tenth().episodes), (goal, tenth));
        }
    }

    #[test]
    fn an_endless_run_stops_when_told() {
        let curve = training(u64::MAX).run(|_| ControlFlow::Break(()));
        assert_eq!(curve.whole().episodes, REPORT_EVERY);
    }
}
