//! How readily one character gestures.

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

use super::Kind;

/// How readily a character gestures: each trait from 0 (never) to 255 (at every occasion).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Temperament {
    warmth: u8,
    spite: u8,
    playfulness: u8,
    vanity: u8,
}

impl Default for Temperament {
    /// Friendly, and seldom rude.
    fn default() -> Self {
        Self::new(192, 32, 96, 64)
    }
}

impl Temperament {
    /// `warmth` is for warnings, notifications and greetings, `spite` for provocation,
    /// `playfulness` for empathy and self-satisfaction, and `vanity` for showing off.
    pub const fn new(warmth: u8, spite: u8, playfulness: u8, vanity: u8) -> Self {
        Self { warmth, spite, playfulness, vanity }
    }

    /// One of a varied crowd, most of them friendly.
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        let [warmth, spite, playfulness, vanity] = rng.next_u32().to_le_bytes();
        Self::new(128 + warmth / 2, spite / 2, playfulness, vanity / 2)
    }

    /// Its urge to warn, notify and greet.
    pub const fn warmth(self) -> u8 {
        self.warmth
    }

    /// Its urge to provoke.
    pub const fn spite(self) -> u8 {
        self.spite
    }

    /// Its urge to invite others to play, and to play alone.
    pub const fn playfulness(self) -> u8 {
        self.playfulness
    }

    /// Its urge to show off.
    pub const fn vanity(self) -> u8 {
        self.vanity
    }

    /// The chance out of 255 that it takes an occasion for this kind, with time to spare.
    pub(super) const fn urge(self, kind: Kind) -> u8 {
        match kind {
            Kind::Warning => self.warmth.saturating_mul(2),
            Kind::Notification | Kind::Greeting => self.warmth,
            Kind::Provocation => self.spite,
            Kind::Empathy | Kind::SelfSatisfaction => self.playfulness,
            Kind::ShowingOff => self.vanity,
        }
    }
}
