//! The size of the screen and its distance from the eyes.

use core::fmt;

use super::Point;

const MAX_PIXELS: u32 = 1_000_000;
const MAX_MM: u32 = 1_000_000;

/// A screen's geometry, which relates a [`Point`] to pixels and to degrees of visual angle.
///
/// Degrees are those at the middle of the screen, applied evenly across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked"))]
pub struct Screen {
    size_px: [u32; 2],
    size_mm: [u32; 2],
    distance_mm: u32,
}

impl Screen {
    /// A common desk set-up: 1920 × 1080 pixels on a 24-inch screen, 650 mm away.
    pub const DESK: Self = Self { size_px: [1920, 1080], size_mm: [531, 299], distance_mm: 650 };

    /// A screen from its `[width, height]` in pixels and in millimetres, and the eyes' distance.
    pub fn new(
        size_px: [u32; 2],
        size_mm: [u32; 2],
        distance_mm: u32,
    ) -> Result<Self, ScreenError> {
        let length = |mm: &u32| (1..=MAX_MM).contains(mm);
        if !size_px.iter().all(|px| (1..=MAX_PIXELS).contains(px)) {
            Err(ScreenError::Pixels)
        } else if !size_mm.iter().all(length) || !length(&distance_mm) {
            Err(ScreenError::Length)
        } else if size_mm.iter().any(|&mm| mm * 100 < distance_mm || mm > distance_mm * 10) {
            Err(ScreenError::Proportion)
        } else {
            Ok(Self { size_px, size_mm, distance_mm })
        }
    }

    /// Width and height in pixels.
    pub const fn size_px(self) -> [u32; 2] {
        self.size_px
    }

    /// Width and height in millimetres.
    pub const fn size_mm(self) -> [u32; 2] {
        self.size_mm
    }

    /// From the eyes to the screen, in millimetres.
    pub const fn distance_mm(self) -> u32 {
        self.distance_mm
    }

    /// The point at these pixels from the top left. `None` unless both are finite.
    pub fn point_at(self, x_px: f64, y_px: f64) -> Option<Point> {
        Point::from_fractions(x_px / f64::from(self.size_px[0]), y_px / f64::from(self.size_px[1]))
    }

    /// The pixels of `point` from the top left.
    pub fn pixels_of(self, point: Point) -> (f64, f64) {
        let (x, y) = point.to_fractions();
        (x * f64::from(self.size_px[0]), y * f64::from(self.size_px[1]))
    }

    /// The degrees of visual angle that the width and the height stand for.
    pub fn size_deg(self) -> (f64, f64) {
        let degrees = |mm| (f64::from(mm) / f64::from(self.distance_mm)).to_degrees();
        (degrees(self.size_mm[0]), degrees(self.size_mm[1]))
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self::DESK
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    size_px: [u32; 2],
    size_mm: [u32; 2],
    distance_mm: u32,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Screen {
    type Error = ScreenError;

    fn try_from(screen: Unchecked) -> Result<Self, ScreenError> {
        Self::new(screen.size_px, screen.size_mm, screen.distance_mm)
    }
}

/// Why a geometry was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ScreenError {
    /// A side has no pixels, or more than a million.
    Pixels,
    /// A side or the distance is zero, or more than a kilometre.
    Length,
    /// A side is under a hundredth of the distance, or over ten times it.
    Proportion,
}

impl fmt::Display for ScreenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pixels => "each side of the screen must have from 1 to 1,000,000 pixels",
            Self::Length => "the screen's sides and distance must be from 1 to 1,000,000 mm",
            Self::Proportion => {
                "each side of the screen must be from a hundredth of the viewing distance to ten \
                 times it; check that all are in millimetres"
            }
        })
    }
}

impl core::error::Error for ScreenError {}
