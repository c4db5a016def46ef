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
    /// .NET's and Unity's ticks of 100 ns.
    Ticks,
}

impl TimeUnit {
    /// The unit with this name or symbol, such as `ms`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match tacit_files::column_key(name).as_str() {
            "s" | "sec" | "secs" | "second" | "seconds" => Self::Seconds,
            "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => Self::Milliseconds,
            "us" | "usec" | "micros" | "microsecond" | "microseconds" => Self::Microseconds,
            "ns" | "nsec" | "nanos" | "nanosecond" | "nanoseconds" => Self::Nanoseconds,
            "dotnetticks" => Self::Ticks,
            _ => return None,
        })
    }

    /// Its symbol, such as `ms`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Milliseconds => "ms",
            Self::Microseconds => "us",
            Self::Nanoseconds => "ns",
            Self::Ticks => "dotnet-ticks",
        }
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
            Self::Ticks => -1,
        }
    }

    pub(super) fn micros(self) -> f64 {
        10f64.powi(self.digits())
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
    /// PsychoPy's `height`: heights of the screen, right and up from the middle.
    Heights,
    /// PsychoPy's `norm`: from -1 to 1 on each axis, right and up from the middle.
    HalfScreens,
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
            "height" | "heights" => Self::Heights,
            "psychopynorm" => Self::HalfScreens,
            _ => return None,
        })
    }

    /// Its short name, such as `px`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pixels => "px",
            Self::Fractions => "fraction",
            Self::Millimetres => "mm",
            Self::Degrees => "deg",
            Self::Heights => "height",
            Self::HalfScreens => "psychopy-norm",
        }
    }

    const fn is_psychopy(self) -> bool {
        matches!(self, Self::Heights | Self::HalfScreens)
    }
}

/// Where a file's positions are 0, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The screen's top left corner.
    TopLeft,
    /// Its middle.
    Centre,
    /// Its bottom left corner.
    BottomLeft,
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
    pub(super) fn of(units: Units) -> Self {
        let is_centred = units == Units::Degrees || units.is_psychopy();
        let axes = Self { units, origin: [0.0; 2], direction: [1.0; 2] };
        axes.with(is_centred.then_some(Origin::Centre), None)
    }

    /// Moves the origin and turns y. Whichever is not given follows the other: y runs into the
    /// screen from a corner.
    pub(super) fn with(mut self, origin: Option<Origin>, y_is_up: Option<bool>) -> Self {
        let mut is_up = self.y_is_up();
        if let Some(origin) = origin {
            (self.origin, is_up) = match origin {
                Origin::TopLeft => ([0.0, 0.0], false),
                Origin::Centre => ([0.5, 0.5], self.units.is_psychopy()),
                Origin::BottomLeft => ([0.0, 1.0], true),
            };
            self.direction[0] = self.direction[0].abs();
        } else if let Some(up) = y_is_up.filter(|_| !self.is_centred()) {
            self.origin[1] = f64::from(up);
        }
        let sign = if y_is_up.unwrap_or(is_up) { -1.0 } else { 1.0 };
        self.direction[1] = self.direction[1].copysign(sign);
        self
    }

    pub(super) fn is_centred(self) -> bool {
        self.origin[1] == 0.5
    }

    pub(super) fn y_is_up(self) -> bool {
        self.direction[1] < 0.0
    }

    pub(super) fn origin_name(self) -> &'static str {
        const NAMES: [[&str; 3]; 3] = [
            ["top-left", "top", "top-right"],
            ["left", "centre", "right"],
            ["bottom-left", "bottom", "bottom-right"],
        ];
        let [column, row] = self.origin.map(|fraction| (fraction * 2.0) as usize);
        NAMES[row][column]
    }

    pub(super) fn on(self, screen: Screen) -> Mapping {
        let size_px = screen.size_px().map(f64::from);
        let [width, height] = match self.units {
            Units::Pixels => size_px,
            Units::Heights => [size_px[0] / size_px[1], 1.0],
            Units::HalfScreens => [2.0; 2],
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
    pub(super) line: u64,
    pub(super) time_us: i64,
    pub(super) place: Option<[f64; 2]>,
    /// The size of the pupil, or 0 if it is not known.
    pub(super) pupil: f64,
}

/// The mean of both eyes, or the one that was seen.
#[inline]
pub(super) fn mean_of_eyes(left: Option<[f64; 2]>, right: Option<[f64; 2]>) -> Option<[f64; 2]> {
    match (left, right) {
        (Some(a), Some(b)) => Some([a[0].midpoint(b[0]), a[1].midpoint(b[1])]),
        _ => left.or(right),
    }
}

/// The mean of both pupils, or the one that was measured. Trackers mark the other with 0 or less.
#[inline]
pub(super) fn mean_of_pupils(left: f64, right: f64) -> f64 {
    if left > 0.0 && right > 0.0 { left.midpoint(right) } else { left.max(right).max(0.0) }
}
