//! What a detector reports.

use super::Point;

/// A time during which the eyes rested on one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fixation {
    /// The time of its first sample, in microseconds.
    pub start_us: i64,
    /// The time of its last sample so far, in microseconds.
    pub end_us: i64,
    /// The mean of its samples so far.
    pub centre: Point,
    /// Where the eyes are at `end_us`. This is `centre` unless they have glided more than a degree
    /// from it, as they do when they follow something.
    pub latest: Point,
}

impl Fixation {
    /// A fixation that stays at `centre`.
    pub const fn new(start_us: i64, end_us: i64, centre: Point) -> Self {
        Self { start_us, end_us, centre, latest: centre }
    }

    /// From its first sample to its last, in microseconds.
    pub const fn duration_us(&self) -> i64 {
        self.end_us.saturating_sub(self.start_us)
    }
}

/// News of a fixation. Each has one `Start`, any number of `Progress` and one `End`, in that order,
/// and nothing reported is ever taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// It has begun, and has already lasted the minimum duration.
    Start(Fixation),
    /// It has grown.
    Progress(Fixation),
    /// It is over, and this is the whole of it.
    End(Fixation),
}

impl Event {
    /// The fixation as far as it is known.
    pub const fn fixation(&self) -> Fixation {
        match *self {
            Self::Start(fixation) | Self::Progress(fixation) | Self::End(fixation) => fixation,
        }
    }

    /// The whole fixation, if this is its end.
    pub const fn ended(self) -> Option<Fixation> {
        match self {
            Self::End(fixation) => Some(fixation),
            _ => None,
        }
    }
}
