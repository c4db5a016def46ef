//! The scales of one game.

use core::fmt;

use bytemuck::{Pod, Zeroable};

/// A gap that is not a break spans at most this many steps, which bounds the work of one sample.
pub(super) const MAX_GAP_STEPS: u32 = 64;

/// The scales of a game's movement. Only signatures made with equal settings can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    pub(super) top_speed: f32,
    pub(super) min_speed: f32,
    pub(super) teleport_speed: f32,
    pub(super) step_us: u32,
    pub(super) max_gap_us: u32,
    reserved: [u32; 3],
}

/// Why a setting was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SettingsError {
    /// A speed is not between 1e-12 and 1e12.
    Speed,
    /// The step is not between 1 millisecond and 60 seconds.
    Step,
    /// The longest gap is zero, or more than 64 steps.
    Gap,
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Speed => "a speed must be between 1e-12 and 1e12",
            Self::Step => "the step must be between 1 millisecond and 60 seconds",
            Self::Gap => "the longest gap must be above zero and at most 64 steps",
        })
    }
}

impl core::error::Error for SettingsError {}

fn checked_speed(speed: f32) -> Result<f32, SettingsError> {
    if (1e-12..=1e12).contains(&speed) { Ok(speed) } else { Err(SettingsError::Speed) }
}

impl Settings {
    /// Settings for a game whose players reach `top_speed`, in its own units a second.
    ///
    /// Steps are 0.1 s. Below 2.2% of top speed a step has no heading; above three times top
    /// speed it is a teleport. A gap of more than 0.15 s is a break.
    pub fn new(top_speed: f32) -> Result<Self, SettingsError> {
        Ok(Self {
            top_speed: checked_speed(top_speed)?,
            min_speed: top_speed * 0.022,
            teleport_speed: top_speed * 3.0,
            step_us: 100_000,
            max_gap_us: 150_000,
            reserved: [0; 3],
        })
    }

    /// Sets the speed below which a step has no heading.
    pub fn with_min_speed(self, speed: f32) -> Result<Self, SettingsError> {
        Ok(Self { min_speed: checked_speed(speed)?, ..self })
    }

    /// Sets the speed above which a move is a teleport, and so a break.
    pub fn with_teleport_speed(self, speed: f32) -> Result<Self, SettingsError> {
        Ok(Self { teleport_speed: checked_speed(speed)?, ..self })
    }

    /// Sets the step in microseconds, and the longest gap to one and a half steps.
    pub fn with_step_us(self, step_us: u32) -> Result<Self, SettingsError> {
        if !(1_000..=60_000_000).contains(&step_us) {
            return Err(SettingsError::Step);
        }
        Ok(Self { step_us, max_gap_us: step_us + step_us / 2, ..self })
    }

    /// Sets the longest time between samples, in microseconds, that is not a break.
    pub fn with_max_gap_us(self, max_gap_us: u32) -> Result<Self, SettingsError> {
        if !(1..=self.step_us.saturating_mul(MAX_GAP_STEPS)).contains(&max_gap_us) {
            return Err(SettingsError::Gap);
        }
        Ok(Self { max_gap_us, ..self })
    }

    /// The top speed.
    pub const fn top_speed(&self) -> f32 {
        self.top_speed
    }

    /// The speed below which a step has no heading.
    pub const fn min_speed(&self) -> f32 {
        self.min_speed
    }

    /// The step in microseconds.
    pub const fn step_us(&self) -> u32 {
        self.step_us
    }
}
