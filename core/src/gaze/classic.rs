//! I-VT and I-DT, after Salvucci and Goldberg (2000), applied to reading 0 of a window.

use super::angle::{self, Angle};
use super::window::Window;

const VELOCITY_WINDOW_US: i32 = 20_000;

/// Whether the eyes move slower than the threshold, between the ends of a window around this
/// reading. To bridge a loss, the window reaches back across it.
pub(super) fn is_slow(window: &Window, across_loss: bool, step: i32, mdeg_per_s: u32) -> bool {
    let reach = VELOCITY_WINDOW_US / 2 + step / 4;
    let (mut from, mut to) = (0, 0);
    while from > -window.behind && window.time(from - 1) >= -reach {
        from -= 1;
    }
    while to + 1 < window.ahead && window.time(to + 1) <= reach {
        to += 1;
    }
    // A slow tracker has no other reading in the window, so a neighbour serves.
    if (from == to || (from == 0 && across_loss)) && window.behind > 0 {
        from = -1;
    } else if from == to && window.ahead > 1 {
        to = 1;
    }
    let elapsed = i64::from(window.time(to) - window.time(from)).clamp(0, 1_000_000);
    let allowed = (angle::from_mdeg(mdeg_per_s) * elapsed / 1_000_000).min(1 << 30);
    (window.place(to) - window.place(from)).squared() <= allowed * allowed
}

/// The smallest upright rectangle around some readings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    min: Angle,
    max: Angle,
}

impl Bounds {
    pub(super) const fn at(place: Angle) -> Self {
        Self { min: place, max: place }
    }

    /// Grows to hold `place`, and says whether width plus height is still within the threshold.
    pub(super) fn admit(&mut self, place: Angle, threshold_mdeg: u32) -> bool {
        self.min = Angle { x: self.min.x.min(place.x), y: self.min.y.min(place.y) };
        self.max = Angle { x: self.max.x.max(place.x), y: self.max.y.max(place.y) };
        let size = self.max - self.min;
        i64::from(size.x + size.y) <= angle::from_mdeg(threshold_mdeg)
    }
}
