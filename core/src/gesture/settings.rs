//! Which gestures a game allows, and how often.

use bytemuck::{Pod, Zeroable};

use super::Kind;
use super::meaning::KINDS;

/// A game's rules for gestures, shared by all its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    cooldown_seconds: [u8; KINDS],
    switched_off: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    /// Every kind on, with cooldowns from 8 seconds (warning) to 4 minutes (self-satisfaction).
    pub const DEFAULT: Self =
        Self { cooldown_seconds: [8, 15, 60, 20, 45, 90, 240], switched_off: 0 };

    /// These settings with a kind switched on or off.
    #[must_use]
    pub const fn with_kind(mut self, kind: Kind, on: bool) -> Self {
        let bit = 1 << kind as u8;
        self.switched_off = if on { self.switched_off & !bit } else { self.switched_off | bit };
        self
    }

    /// These settings with another wait, good to about a second, between gestures of a kind.
    #[must_use]
    pub const fn with_cooldown(mut self, kind: Kind, seconds: u8) -> Self {
        self.cooldown_seconds[kind as usize] = seconds;
        self
    }

    /// The wait between gestures of this kind.
    pub const fn cooldown_seconds(&self, kind: Kind) -> u8 {
        self.cooldown_seconds[kind as usize]
    }

    /// Whether characters may make this kind of gesture.
    pub const fn is_on(&self, kind: Kind) -> bool {
        self.switched_off & (1 << kind as u8) == 0
    }
}
