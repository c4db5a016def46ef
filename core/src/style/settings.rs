//! The parameters of a style.

use core::fmt;
use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

/// One number that shapes a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Parameter {
    /// The seconds before a new wish has any effect.
    Reaction = 0,
    /// The fastest turn, in degrees a second; 0 for no limit.
    TurnRate = 1,
    /// The seconds in which a turn covers about two thirds of what is left of it.
    TurnEase = 2,
    /// The same for a change of speed.
    SpeedEase = 3,
    /// The usual error of heading, in degrees.
    Wobble = 4,
    /// The mean seconds for which one error is held.
    WobbleTime = 5,
    /// The largest share of the wanted speed that is lost to an uneven pace.
    SpeedWobble = 6,
    /// Pauses for each minute of moving.
    Pauses = 7,
    /// The mean seconds of a pause.
    PauseTime = 8,
    /// Glances for each minute of looking ahead.
    Glances = 9,
    /// The usual size of a glance, in degrees.
    GlanceAngle = 10,
    /// The mean seconds of a glance.
    GlanceTime = 11,
}

/// Room for the parameters of later releases.
const SLOTS: usize = 16;

impl Parameter {
    /// Every parameter, in the order of their codes. Later releases may add more.
    pub const ALL: &'static [Self] = &[
        Self::Reaction,
        Self::TurnRate,
        Self::TurnEase,
        Self::SpeedEase,
        Self::Wobble,
        Self::WobbleTime,
        Self::SpeedWobble,
        Self::Pauses,
        Self::PauseTime,
        Self::Glances,
        Self::GlanceAngle,
        Self::GlanceTime,
    ];

    /// Its name, its default and its largest value.
    const fn definition(self) -> (&'static str, f32, f32) {
        match self {
            Self::Reaction => ("reaction", 0.2, 5.0),
            Self::TurnRate => ("turn_rate", 360.0, 10_000.0),
            Self::TurnEase => ("turn_ease", 0.12, 10.0),
            Self::SpeedEase => ("speed_ease", 0.2, 10.0),
            Self::Wobble => ("wobble", 6.0, 180.0),
            Self::WobbleTime => ("wobble_time", 0.8, 60.0),
            Self::SpeedWobble => ("speed_wobble", 0.15, 1.0),
            Self::Pauses => ("pauses", 3.0, 600.0),
            Self::PauseTime => ("pause_time", 0.7, 60.0),
            Self::Glances => ("glances", 8.0, 600.0),
            Self::GlanceAngle => ("glance_angle", 50.0, 180.0),
            Self::GlanceTime => ("glance_time", 0.6, 60.0),
        }
    }

    /// Its name in lower case, such as `turn_rate`.
    pub const fn name(self) -> &'static str {
        self.definition().0
    }

    /// The values that it may take. At 0 it has no effect.
    pub const fn range(self) -> RangeInclusive<f32> {
        0.0..=self.definition().2
    }

    /// The parameter for which `parameter as u8` is `code`.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    /// The parameter with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|parameter| parameter.name() == name)
    }
}

/// A value was outside the range of its parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct OutOfRange {
    /// The parameter that was being set.
    pub parameter: Parameter,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be from 0 to {}", self.parameter.name(), self.parameter.range().end())
    }
}

impl core::error::Error for OutOfRange {}

/// A value for each [`Parameter`]. Any number of characters can share one.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Settings([f32; SLOTS]);

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    /// A mild style for someone on foot. It is a starting point, fitted to no recording.
    pub const DEFAULT: Self = {
        let (mut values, mut slot) = ([0.0; SLOTS], 0);
        while slot < Parameter::ALL.len() {
            values[slot] = Parameter::ALL[slot].definition().1;
            slot += 1;
        }
        Self(values)
    };

    /// No style at all: the movement is the wish.
    pub const PLAIN: Self = Self([0.0; SLOTS]);

    /// These settings with one value changed.
    pub fn with(mut self, parameter: Parameter, value: f32) -> Result<Self, OutOfRange> {
        if !parameter.range().contains(&value) {
            return Err(OutOfRange { parameter });
        }
        self.0[parameter as usize] = value;
        Ok(self)
    }

    /// The value of a parameter.
    pub fn get(&self, parameter: Parameter) -> f32 {
        // Settings that were loaded as bytes may hold anything.
        let value = self.0[parameter as usize];
        if parameter.range().contains(&value) { value } else { 0.0 }
    }
}
