//! When a tick that changed nothing could next come out differently.
//!
//! Until then the citizen dozes, and its turns are passed over. Every leaf keeps to these rules:
//!
//! - If its answer, or what it writes, depends on a clock, it says when that next changes. Too early
//!   costs a tick; too late is a fault, which the test against ticking everyone finds.
//! - If it reads another citizen, or who holds a marker, it asks for the next turn, unless whoever
//!   changes that stirs the reader.
//! - It need say nothing of its own record, its blackboard, whether it is wet, the places, the settings,
//!   the day or the last 18:00, nor of a draw from the decision's generator.

use core::cell::Cell;

use crate::town::clock::Clock;
use crate::town::schedule::{Alarm, HORIZON};

/// The earliest of the times that a decision's leaves have named.
pub(super) struct AlarmClock {
    now: u32,
    /// A game second, or 0 for the next turn.
    second: Cell<u32>,
    real_ms: Cell<u64>,
    rounds: Cell<u16>,
}

impl AlarmClock {
    #[inline]
    pub(super) fn new(clock: &Clock, may_doze: bool) -> Self {
        let second = Cell::new(if may_doze { clock.next_midnight_or_evening() } else { 0 });
        Self { now: clock.now, second, real_ms: Cell::new(u64::MAX), rounds: Cell::new(HORIZON) }
    }

    /// The earliest game second so far. No later one is worth working out.
    #[inline]
    pub(super) fn second(&self) -> u32 {
        self.second.get()
    }

    #[inline]
    pub(super) fn is_next_turn(&self) -> bool {
        self.second.get() == 0
    }

    /// Names a game second. One that has already come is ignored.
    #[inline]
    pub(super) fn at(&self, second: u32) {
        if second > self.now {
            self.second.set(self.second.get().min(second));
        }
    }

    /// Names a number of real milliseconds from now.
    #[inline]
    pub(super) fn after_ms(&self, ms: u64) {
        self.real_ms.set(self.real_ms.get().min(ms));
    }

    /// Names a later turn by how many rounds away it is, if a search finds one within its limit.
    #[inline]
    pub(super) fn at_first_round(&self, search: impl FnOnce(u32) -> Option<u32>) {
        /// A longer search would cost more than the tick that it might save.
        const MAX_SEARCH: u16 = 1024;
        if !self.is_next_turn() {
            let most = self.rounds.get().min(MAX_SEARCH);
            self.rounds.set(search(most.into()).map_or(most, |ahead| ahead as u16));
        }
    }

    #[inline]
    pub(super) fn next_turn(&self) {
        self.second.set(0);
    }

    /// What to keep, given the present time in the same form.
    #[inline]
    pub(super) fn set(&self, now: Alarm, real_ms: u64) -> Alarm {
        let wait = self.real_ms.get().min(Alarm::MAX_REAL_MS);
        Alarm {
            second: self.second.get(),
            real: Alarm::real_of(real_ms.saturating_add(wait)),
            round: now.round.wrapping_add(self.rounds.get()),
        }
    }
}
