//! What a classifier reports.

use super::Point;

/// What the eyes are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum EyeMovementKind {
    /// They rest on one place.
    Fixation,
    /// They jump to another.
    Saccade,
    /// They follow something that moves.
    Pursuit,
    /// They close for up to a second. This includes the false movement as the lids close and open.
    Blink,
}

impl EyeMovementKind {
    /// `fixation`, `saccade`, `pursuit` or `blink`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fixation => "fixation",
            Self::Saccade => "saccade",
            Self::Pursuit => "pursuit",
            Self::Blink => "blink",
        }
    }
}

/// A fixation, a saccade, a pursuit or a blink. No two share a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EyeMovement {
    /// Which of the four it is.
    pub kind: EyeMovementKind,
    /// The time of its first sample, in microseconds.
    pub start_us: i64,
    /// The time of its last sample, in microseconds.
    pub end_us: i64,
    /// Where the eyes set out from. For a fixation this is its centre, and a blink has no place.
    pub from: Option<Point>,
    /// Where they arrived. For a fixation this is its centre too.
    pub to: Option<Point>,
    /// The angle between `from` and `to`, in thousandths of a degree.
    pub amplitude_mdeg: u32,
    /// The highest speed of a saccade or a pursuit, in thousandths of a degree a second; else 0.
    pub peak_mdeg_per_s: u32,
}

impl EyeMovement {
    /// From its first sample to its last, in microseconds.
    pub const fn duration_us(&self) -> i64 {
        self.end_us.saturating_sub(self.start_us)
    }
}
