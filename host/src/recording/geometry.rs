//! What is known of a screen, and what is assumed for the rest.

use tacit_core::gaze::{Screen, ScreenError};

/// As much of a screen's geometry as is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Geometry {
    /// Width and height in pixels.
    pub size_px: Option<[u32; 2]>,
    /// Width and height in millimetres.
    pub size_mm: Option<[u32; 2]>,
    /// From the eyes to the screen, in millimetres.
    pub distance_mm: Option<u32>,
}

impl Geometry {
    /// A geometry of which these parts are known.
    pub const fn new(
        size_px: Option<[u32; 2]>,
        size_mm: Option<[u32; 2]>,
        distance_mm: Option<u32>,
    ) -> Self {
        Self { size_px, size_mm, distance_mm }
    }

    /// A scene camera's picture, as the screen that would fill the same view.
    pub(super) fn of_camera(size_px: [u32; 2], view_deg: [f64; 2]) -> Self {
        let distance = Screen::DESK.distance_mm();
        let size_mm = view_deg.map(|degrees| (degrees.to_radians() * f64::from(distance)) as u32);
        Self::new(Some(size_px), Some(size_mm), Some(distance))
    }

    /// This, with its gaps filled from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            size_px: self.size_px.or(other.size_px),
            size_mm: self.size_mm.or(other.size_mm),
            distance_mm: self.distance_mm.or(other.distance_mm),
        }
    }

    /// A whole screen. What is unknown comes from [`Screen::DESK`]: its pixels, its distance, and
    /// the length of its shorter side, with square pixels.
    pub fn screen(self) -> Result<Screen, ScreenError> {
        let size_px = self.size_px.unwrap_or(Screen::DESK.size_px());
        let shorter_px = f64::from(size_px[0].min(size_px[1]));
        let mm_per_px = f64::from(Screen::DESK.size_mm()[1]) / shorter_px;
        let size_mm = self.size_mm.unwrap_or(size_px.map(|px| (f64::from(px) * mm_per_px) as u32));
        Screen::new(size_px, size_mm, self.distance_mm.unwrap_or(Screen::DESK.distance_mm()))
    }
}

impl From<Screen> for Geometry {
    fn from(screen: Screen) -> Self {
        Self::new(Some(screen.size_px()), Some(screen.size_mm()), Some(screen.distance_mm()))
    }
}

/// Reads a size such as `1280 x 1024`.
pub(super) fn parse_size(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    Some([side(width)?, side(height)?])
}

/// The numbers above 0 in a text such as `33.8x27.1`, `33,8;27,1` or `1280,1024`.
pub(super) fn numbers_in(text: &str) -> Vec<f64> {
    let is_comma_separated = !text.trim().contains(['x', 'X', '×', '\t', ';', '|', ' ']);
    let is_gap = |c: char| !(c.is_ascii_digit() || c == '.' || (c == ',' && !is_comma_separated));
    let words = text.split(is_gap).map(|word| word.trim_matches(',').as_bytes());
    words.filter_map(tacit_files::parse_number).filter(|&number| number > 0.0).collect()
}
