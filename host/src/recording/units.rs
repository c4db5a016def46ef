//! The units of a file's times and positions.

use tacit_core::gaze::{Point, Screen};

/// The unit of a time column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeUnit {
    /// Seconds.
    Seconds,
    /// Milliseconds.
    Milliseconds,
    /// Microseconds.
    Microseconds,
    /// Nanoseconds.
    Nanoseconds,
}

impl TimeUnit {
    /// The unit with this name or symbol, such as `ms`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match tacit_files::column_key(name).as_str() {
            "s" | "sec" | "secs" | "second" | "seconds" => Self::Seconds,
            "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => Self::Milliseconds,
            "us" | "usec" | "micros" | "microsecond" | "microseconds" => Self::Microseconds,
            "ns" | "nsec" | "nanos" | "nanosecond" | "nanoseconds" => Self::Nanoseconds,
            _ => return None,
        })
    }

    /// The one unit in which `step` between samples is a rate from 4 to 4000 Hz.
    pub(super) fn of_step(step: f64) -> Self {
        match step {
            ..0.249 => Self::Seconds,
            ..249.0 => Self::Milliseconds,
            ..249e3 => Self::Microseconds,
            _ => Self::Nanoseconds,
        }
    }

    /// The power of ten that makes it microseconds.
    pub(super) fn digits(self) -> i32 {
        match self {
            Self::Seconds => 6,
            Self::Milliseconds => 3,
            Self::Microseconds => 0,
            Self::Nanoseconds => -3,
        }
    }
}

/// The unit of a file's positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Units {
    /// Pixels from the top left.
    Pixels,
    /// Fractions of the screen from the top left.
    Fractions,
    /// Millimetres from the top left.
    Millimetres,
    /// Degrees of visual angle, right and down from the middle.
    Degrees,
}

impl Units {
    /// The unit with this name or symbol, such as `px`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match tacit_files::column_key(name).as_str() {
            "px" | "pix" | "pixel" | "pixels" => Self::Pixels,
            "norm" | "normalized" | "normalised" | "frac" | "fraction" | "fractions" => {
                Self::Fractions
            }
            "mm" | "millimetres" | "millimeters" => Self::Millimetres,
            "deg" | "degree" | "degrees" | "dva" => Self::Degrees,
            _ => return None,
        })
    }
}

/// How a file's numbers lie on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axes {
    pub(super) units: Units,
    /// The place of 0, 0, in fractions of the screen.
    pub(super) origin: [f64; 2],
    /// How many of `units` one of the file's numbers is, negative if it runs left or up.
    pub(super) direction: [f64; 2],
}

impl Axes {
    pub(super) const FRACTIONS_UPWARDS: Self =
        Self { units: Units::Fractions, origin: [0.0, 1.0], direction: [1.0, -1.0] };

    pub(super) fn of(units: Units) -> Self {
        let origin = if units == Units::Degrees { [0.5; 2] } else { [0.0; 2] };
        Self { units, origin, direction: [1.0; 2] }
    }

    pub(super) fn on(self, screen: Screen) -> Mapping {
        let [width, height] = match self.units {
            Units::Pixels => screen.size_px().map(f64::from),
            Units::Fractions => [1.0; 2],
            Units::Millimetres => screen.size_mm().map(f64::from),
            Units::Degrees => screen.size_deg().into(),
        };
        Mapping {
            origin: self.origin,
            size: [width / self.direction[0], height / self.direction[1]],
        }
    }
}

/// [`Axes`] on a known screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mapping {
    origin: [f64; 2],
    size: [f64; 2],
}

impl Mapping {
    #[inline]
    pub(super) fn point(&self, [x, y]: [f64; 2]) -> Option<Point> {
        Point::from_fractions(self.origin[0] + x / self.size[0], self.origin[1] + y / self.size[1])
    }
}

/// A sample in microseconds and the file's own axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct RawSample {
    pub(super) time_us: i64,
    pub(super) place: Option<[f64; 2]>,
}

/// The mean of both eyes, or the one that was seen.
#[inline]
pub(super) fn mean_of_eyes(left: Option<[f64; 2]>, right: Option<[f64; 2]>) -> Option<[f64; 2]> {
    match (left, right) {
        (Some(a), Some(b)) => Some([a[0].midpoint(b[0]), a[1].midpoint(b[1])]),
        _ => left.or(right),
    }
}
