//! The look-and-click check, which finds where the page's window lies in a tracker's coordinates.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use tacit_core::gaze::{Point, Rect, Sample, Screen};

use super::messages::{Area, Update, Window};

const TARGETS: usize = 5;
/// The eyes rest on a target for at least this long before the hand clicks it.
const REST: Duration = Duration::from_millis(250);
const MAX_RECENT_SAMPLES: usize = 1_000;
const MIN_SAMPLES: usize = 3;
/// Beyond this error, neighbouring cards start to be confused.
const POOR_DEG: f64 = 1.5;
/// A window outside these fractions of the screen means that the eyes did not follow the targets.
const PLAUSIBLE_SIZE: std::ops::Range<f64> = 0.1..4.0;

/// Along one axis, from a fraction of the window to a fraction of the tracker's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Axis {
    size: f64,
    start: f64,
}

/// Where a window lies. Neither moving, zooming nor scaling can turn it, so the axes stay apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mapping([Axis; 2]);

#[derive(Clone, Copy)]
struct Pair {
    target: [f64; 2],
    gaze: [f64; 2],
}

impl Mapping {
    /// For the pointer, which is already in the window's coordinates.
    pub const SAME: Self = Self([Axis { size: 1.0, start: 0.0 }; 2]);

    /// By least squares.
    fn fit(pairs: &[Pair]) -> Self {
        Self([0, 1].map(|axis| {
            let mean = |of: &dyn Fn(f64, f64) -> f64| {
                let sum: f64 =
                    pairs.iter().map(|pair| of(pair.target[axis], pair.gaze[axis])).sum();
                sum / pairs.len() as f64
            };
            let (target, gaze) = (mean(&|target, _| target), mean(&|_, gaze| gaze));
            let size = mean(&|t, g| (t - target) * (g - gaze)) / mean(&|t, _| (t - target).powi(2));
            Axis { size, start: gaze - size * target }
        }))
    }

    fn point(&self, at: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.0[axis].start + self.0[axis].size * at[axis])
    }

    pub fn on_screen(&self, at: [f64; 2]) -> Option<Point> {
        let [x, y] = self.point(at);
        Point::from_fractions(x, y)
    }

    pub fn rect(&self, [left, top, width, height]: Area) -> Rect {
        let [left, top] = self.point([left, top]);
        Rect::from_fractions(left, top, width * self.0[0].size, height * self.0[1].size)
            .unwrap_or(Rect::EMPTY)
    }
}

/// The result of a check.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    pub(super) mapping: Mapping,
    pub(super) window: Window,
    /// The mean miss at a target that was left out of the fit, in degrees of visual angle.
    pub error_deg: f64,
    /// The same in the page's pixels.
    pub error_px: f64,
}

impl Calibration {
    pub(super) fn is_poor(&self) -> bool {
        self.error_deg > POOR_DEG
    }

    fn new(pairs: &[Pair], window: Window, screen: Screen) -> Option<Self> {
        let mapping = Mapping::fit(pairs);
        let misses = (0..pairs.len()).map(|held| {
            let others = [&pairs[..held], &pairs[held + 1..]].concat();
            let (expected, gaze) =
                (Mapping::fit(&others).point(pairs[held].target), pairs[held].gaze);
            [gaze[0] - expected[0], gaze[1] - expected[1]]
        });
        let mean_miss = |(across, down): (f64, f64)| {
            misses.clone().map(|[x, y]| (x * across).hypot(y * down)).sum::<f64>()
                / pairs.len() as f64
        };
        let error_deg = mean_miss(screen.size_deg());
        let error_px = mean_miss((window[2] / mapping.0[0].size, window[3] / mapping.0[1].size));
        let plausible = mapping.0.iter().all(|axis| PLAUSIBLE_SIZE.contains(&axis.size));
        (plausible && error_px.is_finite()).then_some(Self { mapping, window, error_deg, error_px })
    }
}

/// A check in progress.
#[derive(Default)]
pub(super) struct Check {
    recent: VecDeque<(Instant, [f64; 2])>,
    pairs: Vec<Pair>,
    window: Window,
    /// A poor result, which is not used unless the person asks for that.
    pub doubtful: Option<Calibration>,
}

impl Check {
    pub fn push(&mut self, sample: Sample, now: Instant) {
        if let Some(point) = sample.point {
            if self.recent.len() == MAX_RECENT_SAMPLES {
                self.recent.pop_front();
            }
            self.recent.push_back((now, point.to_fractions().into()));
        }
    }

    /// Takes a click on target number `step`. The last one gives the result.
    pub fn click(
        &mut self,
        (step, target): (usize, [f64; 2]),
        window: Window,
        screen: Screen,
        now: Instant,
    ) -> Result<Calibration, Update> {
        self.doubtful = None;
        self.pairs.truncate(step);
        if step >= TARGETS || step != self.pairs.len() || (step > 0 && window != self.window) {
            return Err(Update::CheckFailed {
                reason: "The window changed, so the check starts over.",
            });
        }
        self.window = window;
        let reason =
            "The tracker did not see your eyes just then. Look at the ring and click again.";
        let gaze = self.resting_place(now).ok_or(Update::LookMissed { reason })?;
        self.pairs.push(Pair { target, gaze });
        if self.pairs.len() < TARGETS {
            return Err(Update::LookTaken);
        }
        let reason =
            "Your gaze did not follow the rings. Is this the screen that the tracker watches?";
        Calibration::new(&self.pairs, window, screen).ok_or(Update::CheckFailed { reason })
    }

    /// The median, which a blink or the end of a saccade cannot pull.
    fn resting_place(&self, now: Instant) -> Option<[f64; 2]> {
        let resting = self.recent.iter().filter(|(when, _)| now.duration_since(*when) <= REST);
        (resting.clone().count() >= MIN_SAMPLES).then(|| {
            [0, 1].map(|axis| {
                let mut values: Vec<f64> = resting.clone().map(|(_, at)| at[axis]).collect();
                values.sort_by(f64::total_cmp);
                values[values.len() / 2]
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::test_support::seeded;

    const WINDOW: Window = [0.0, 0.0, 1000.0, 600.0, 1.0];
    const PLACES: [[f64; 2]; 5] = [[0.5, 0.5], [0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]];

    fn checked(gaze: impl Fn([f64; 2]) -> [f64; 2]) -> Result<Calibration, Update> {
        let (mut check, mut now) = (Check::default(), Instant::now());
        let clicks = PLACES.into_iter().enumerate().map(|(step, target)| {
            now += Duration::from_secs(1);
            let [x, y] = gaze(target);
            for point in [(x, y), (9.0, 9.0), (x, y), (x, y)] {
                check.push(Sample::new(0, Point::from_fractions(point.0, point.1)), now);
            }
            check.click((step, target), WINDOW, Screen::DESK, now)
        });
        clicks.collect::<Vec<_>>().pop().unwrap()
    }

    #[test]
    fn a_stare_or_closed_eyes_do_not_pass() {
        assert!(matches!(checked(|_| [0.5, 0.5]), Err(Update::CheckFailed { .. })));
        let unseen = Check::default().click((0, PLACES[0]), WINDOW, Screen::DESK, Instant::now());
        assert!(matches!(unseen, Err(Update::LookMissed { .. })));
    }

    #[test]
    fn a_miss_shows_in_the_error() {
        let missed = checked(|at| if at == PLACES[0] { [0.6, 0.5] } else { at }).unwrap();
        // 100 px at the middle, which pulls the fit 36.4 px from each corner that is left out.
        assert!((missed.error_px - 49.1).abs() < 0.1, "{missed:?}");
        assert!((missed.error_deg - 2.3).abs() < 0.1, "{missed:?}");
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn any_place_and_size_of_window_is_found(
            left in -0.2..0.6, top in -0.2..0.6, width in 0.2..1.5, height in 0.2..1.5,
        ) {
            let found = checked(|[x, y]| [left + width * x, top + height * y]).unwrap();
            let [right, bottom] = found.mapping.point([1.0, 1.0]);
            prop_assert!(f64::hypot(right - left - width, bottom - top - height) < 1e-4);
            prop_assert!(found.error_deg < 0.01);
        }
    }
}
