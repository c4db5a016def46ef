//! What a source reports.

use std::fmt;

use tacit_core::gaze::Sample;
use tacit_files::printable;

use super::Problem;
use crate::recording::Geometry;

/// A sample, or a change in the state of a source. Events come in the order they happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// One reading. A tracker's times are microseconds since the source was opened, and always
    /// rise, across reconnections too. A file keeps its own times.
    Sample(Sample),
    /// Samples from this device follow. It comes again after [`Event::Waiting`], and when the
    /// device's screen has changed.
    Connected(Device),
    /// No samples come just now: the tracker has not been found, is lost, or is silent. The
    /// source keeps trying.
    Waiting(Problem),
    /// The user should know this, though samples may go on.
    Notice(Problem),
    /// The file has been played to its end.
    Ended,
    /// The source has stopped for good.
    Failed(Problem),
}

/// A tracker, as far as it describes itself.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// The name that opens it as a source.
    pub source: String,
    /// Its model, for people to read.
    pub name: String,
    /// Its serial number.
    pub serial_number: Option<String>,
    /// The samples a second that it claims.
    pub rate_hz: Option<f64>,
    /// The width and height of its screen in millimetres.
    pub screen_mm: Option<[u32; 2]>,
    /// The width and height of its screen in pixels.
    pub screen_px: Option<[u32; 2]>,
    /// From the eyes to the screen, in millimetres.
    pub distance_mm: Option<u32>,
}

impl Device {
    /// What it knows of its screen. [`Geometry::screen`] assumes the rest.
    pub fn geometry(&self) -> Geometry {
        Geometry::new(self.screen_px, self.screen_mm, self.distance_mm)
    }

    pub(super) fn new(source: impl AsRef<str>, name: &str, serial_number: &str) -> Self {
        let [source, name, serial_number] =
            [source.as_ref(), name, serial_number].map(|text| printable(text.trim()));
        let serial_number = Some(serial_number).filter(|text| !text.is_empty());
        Self { source, name, serial_number, ..Self::default() }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.source)
    }
}

/// A width and a height in whole units, unless either is zero or absurd.
pub(super) fn size(sides: [f64; 2]) -> Option<[u32; 2]> {
    let real = sides.iter().all(|side| (1.0..=1e6).contains(side));
    real.then(|| sides.map(|side| side.round() as u32))
}

/// A sampling rate, unless it is zero or absurd.
pub(super) fn rate(hz: f64) -> Option<f64> {
    (1.0..=1e6).contains(&hz).then_some(hz)
}

/// Running totals of a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Samples read from the tracker, the dropped ones too.
    pub samples: u64,
    /// Samples thrown away because the queue was full. The oldest go first.
    pub dropped: u64,
    /// Lines, frames and reports that could not be understood.
    pub garbled: u64,
}
