//! Checks the way that a file is being read against its samples.

use tacit_core::gaze::{Point, Screen};

use super::metadata::{Evidence, Metadata};
use super::{Format, Units};

/// Fewer samples than this contradict nothing.
pub(super) const MIN_SAMPLES: u64 = 20;
/// Gaze on a screen is no further than this from its middle.
pub(super) const MAX_DEGREES: f64 = 45.0;
/// Gaze this near the screen counts as on it.
const MARGIN: i32 = Point::ONE / 50;
/// Gaze measured from the middle has a negative x or y far more often than this.
const MAX_NEGATIVE_SHARE: f64 = 0.15;

const AXIS_FLAGS: &str = "--origin centre if 0, 0 is the middle of the screen, --y-direction up if y \
                          grows upwards, and --units if they are in another unit (height for \
                          PsychoPy's, deg, mm, fraction)";

/// Counts where the gaze has fallen.
#[derive(Default)]
pub(super) struct Coverage {
    seen: u64,
    off_screen: u64,
    /// Left of the screen or above it.
    negative: u64,
    lower_half: u64,
    /// With numbers small enough to be degrees.
    small: u64,
}

impl Coverage {
    #[inline]
    pub(super) fn add(&mut self, place: [f64; 2], point: Point) {
        self.seen += 1;
        // A negative coordinate wraps round to a large one, so one test passes all on the screen.
        if (point.x as u32).max(point.y as u32) > Point::ONE as u32 {
            let (low, high) = (point.x.min(point.y), point.x.max(point.y));
            self.off_screen += u64::from(low < -MARGIN || high > Point::ONE + MARGIN);
            self.negative += u64::from(low < 0);
        }
        self.lower_half += u64::from(point.y > Point::ONE / 2);
        if place[0].abs() <= MAX_DEGREES && place[1].abs() <= MAX_DEGREES {
            self.small += 1;
        }
    }

    /// Why the positions cannot be what they were taken for, and the flags that would mend that.
    pub(super) fn contradiction(&self, metadata: &Metadata, screen: Screen) -> Option<String> {
        if self.seen < MIN_SAMPLES {
            return None;
        }
        let share = |count: u64| count as f64 / self.seen as f64;
        let (axes, [width, height]) = (metadata.axes, screen.size_px());
        let reading = format!(
            "read as {} from the {} of a {width}x{height} screen",
            axes.units.name(),
            axes.origin_name()
        );
        let looks_centred = metadata.evidence == Evidence::Assumed
            && axes.origin == [0.0; 2]
            && share(self.negative) > MAX_NEGATIVE_SHARE
            && self.lower_half * 4 < self.negative;
        let is_stated_screen = metadata.context().geometry.size_px == Some(screen.size_px());
        let is_certain = metadata.evidence == Evidence::Format
            && (axes.units != Units::Pixels
                || is_stated_screen
                || metadata.format == Format::Tacit);
        if metadata.doubts_pixels && share(self.small) > 0.95 {
            Some(format!(
                "the positions have no unit, and {reading} they stay within {MAX_DEGREES} px of 0, 0; \
                 give --units deg if they are degrees, with --y-direction up if y grows upwards, or \
                 --units px"
            ))
        } else if looks_centred {
            Some(format!(
                "{:.0}% of the gaze is left of the screen or above it, {reading}; give {AXIS_FLAGS}; \
                 give --lost-value if one number marks a loss, or --origin top-left if this is right",
                100.0 * share(self.negative)
            ))
        } else if share(self.off_screen) > 0.5 && !is_certain {
            Some(format!(
                "{:.0}% of the gaze is off the screen, {reading}; give --screen-px if the screen is \
                 another, {AXIS_FLAGS}; give --allow-off-screen if this is right",
                100.0 * share(self.off_screen)
            ))
        } else {
            None
        }
    }
}

/// Whether `time`, which is over `max_step` from the stamp `before` it, stands alone out of order.
/// A sample between two pauses is in order, and the first after a reset clock is not alone.
pub(super) fn is_stray(before: i64, time: i64, after: Option<i64>, max_step: u64) -> bool {
    after.is_none_or(|after| time.abs_diff(after) > max_step && !(before..after).contains(&time))
}
