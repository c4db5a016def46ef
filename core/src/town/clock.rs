//! Real time and the game's time.

use bytemuck::{Pod, Zeroable};

pub(super) const MINUTE: u32 = 60;
pub(super) const HOUR: u32 = 60 * MINUTE;
pub(super) const DAY: u32 = 24 * HOUR;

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
        self.now = u32::try_from(game_micros / 1_000_000).unwrap_or(u32::MAX);
        self.day = self.now / DAY;
        self.midnight = self.day * DAY;
        let second = self.now - self.midnight;
        self.evening = self.now.saturating_sub((second + 6 * HOUR) % DAY);
        self.minute_of_day = (second / MINUTE) as u16;
        self.wrapping_minute = (self.now / MINUTE) as u16;
        (self.week, self.weekday) = ((self.day / 7) as u16, (self.day % 7) as u16);
    }

    /// Whether a wrapping minute is still to come.
    pub(super) fn is_before(&self, minute: u16) -> bool {
        minute.wrapping_sub(self.wrapping_minute).cast_signed() > 0
    }
}
