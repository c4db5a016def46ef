//! Counts over many episodes.

use core::ops::{AddAssign, Sub};

use super::{Game, Status};

/// Counts over finished episodes. Subtract an earlier tally to get those in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// Episodes played to their end.
    pub episodes: u64,
    /// Those in which the target was caught.
    pub successes: u64,
    /// Those in which a hunter talked.
    pub talked: u64,
    /// Their turns, those of failures included.
    pub turns: u64,
}

impl Tally {
    /// Counts a finished episode.
    pub fn record(&mut self, game: &Game) {
        self.count(game.status() == Status::Caught, game.talked(), game.turn());
    }

    #[inline(always)]
    pub(super) fn count(&mut self, caught: bool, talked: bool, turns: u32) {
        let (successes, talked) = (caught.into(), talked.into());
        *self += Self { episodes: 1, successes, talked, turns: turns.into() };
    }

    /// The share of episodes in which the target was caught, or 0 if there were none.
    pub fn success_rate(&self) -> f64 {
        self.per_episode(self.successes)
    }

    /// The share of episodes in which a hunter talked.
    pub fn talk_rate(&self) -> f64 {
        self.per_episode(self.talked)
    }

    /// The mean length of an episode, where a failure counts as the turn limit.
    pub fn mean_turns(&self) -> f64 {
        self.per_episode(self.turns)
    }

    fn per_episode(&self, count: u64) -> f64 {
        count as f64 / self.episodes.max(1) as f64
    }

    #[inline(always)]
    fn combine(self, other: Self, with: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            episodes: with(self.episodes, other.episodes),
            successes: with(self.successes, other.successes),
            talked: with(self.talked, other.talked),
            turns: with(self.turns, other.turns),
        }
    }
}

impl AddAssign for Tally {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = self.combine(other, u64::saturating_add);
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        self.combine(earlier, u64::saturating_sub)
    }
}
