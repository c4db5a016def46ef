//! Real time and the game's time.

use bytemuck::{Pod, Zeroable};

pub(super) const MINUTE: u32 = 60;
pub(super) const HOUR: u32 = 60 * MINUTE;
pub(super) const DAY: u32 = 24 * HOUR;

/// A longer step forward is the game skipping time.
const MAX_STEP: u32 = 2 * HOUR;

/// A game that keeps its own clock may set the town's a little back. For a step shorter than this,
/// citizens wait for the clock to catch up.
const MAX_WAIT: u32 = MINUTE;

/// The two clocks, and what follows from them, so that no decision has to divide.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Clock {
    real_micros: u64,
    game_micros: u64,
    pub(super) real_ms: u64,
    /// Game seconds since the midnight that began day 0.
    pub(super) now: u32,
    pub(super) day: u32,
    pub(super) midnight: u32,
    /// The last 18:00, from which a night's sleep is counted.
    pub(super) evening: u32,
    pub(super) minute_of_day: u16,
    pub(super) wrapping_minute: u16,
    pub(super) week: u16,
    pub(super) weekday: u16,
}

impl Clock {
    pub(super) fn advance(&mut self, micros: u32, rate: u32) {
        self.real_micros = self.real_micros.saturating_add(micros.into());
        self.real_ms = self.real_micros / 1000;
        self.set(self.game_micros.saturating_add(u64::from(micros) * u64::from(rate)));
    }

    pub(super) fn set_seconds(&mut self, seconds: u32) {
        self.set(u64::from(seconds) * 1_000_000);
    }

    fn set(&mut self, game_micros: u64) {
        self.game_micros = game_micros;
        if self.now.checked_sub(self.seconds()).is_some_and(|back| (1..MAX_WAIT).contains(&back)) {
            return;
        }
        self.now = self.seconds();
        self.day = self.now / DAY;
        self.midnight = self.day * DAY;
        let second = self.now - self.midnight;
        self.evening = self.now.saturating_sub((second + 6 * HOUR) % DAY);
        self.minute_of_day = (second / MINUTE) as u16;
        self.wrapping_minute = (self.now / MINUTE) as u16;
        (self.week, self.weekday) = ((self.day / 7) as u16, (self.day % 7) as u16);
    }

    /// The game's time. [`Self::now`] may be a little ahead of it.
    pub(super) fn seconds(&self) -> u32 {
        u32::try_from(self.game_micros / 1_000_000).unwrap_or(u32::MAX)
    }

    /// Whether the step from an earlier reading was the game skipping time, forward or back.
    pub(super) fn has_skipped(&self, from: &Self) -> bool {
        self.now.checked_sub(from.now).is_none_or(|step| step > MAX_STEP)
    }

    /// When what is counted by the day or by the night next starts afresh.
    #[inline]
    pub(super) fn next_midnight_or_evening(&self) -> u32 {
        self.midnight.saturating_add(if self.minute_of_day < 18 * 60 { 18 * HOUR } else { DAY })
    }

    /// The game second at which a wrapping minute that is still to come begins.
    pub(super) fn start_of(&self, minute: u16) -> u32 {
        let minutes = self.now / MINUTE + u32::from(minute.wrapping_sub(self.wrapping_minute));
        minutes.saturating_mul(MINUTE)
    }

    /// Whether a wrapping minute is still to come.
    pub(super) fn is_before(&self, minute: u16) -> bool {
        minute.wrapping_sub(self.wrapping_minute).cast_signed() > 0
    }
}
