//! Holes in a log. Those that people's logs have too, such as the wait after a death, are breaks.
//! Any other is time in which the character was not seen to move, and counts as standing still.

use super::trace::OUT_OF_CONTEXT;
use super::{Trace, quantile};

/// A shorter hole is only a few lost samples.
const MIN_GAP_US: f64 = 1e6;
/// A hole this short is a break even if the humans' logs have none.
const ALWAYS_ALLOWED_US: f64 = 5e6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// The index of the last point before it.
    pub after: usize,
    pub length_us: f64,
}

/// How much may be missing from a log.
#[derive(Clone, Copy, Debug)]
pub(super) struct GapLimits {
    max_length_us: f64,
    /// Of the whole time.
    max_share: f64,
}

impl GapLimits {
    /// Well above what nine humans in ten stay within.
    pub fn of(humans: &[Trace]) -> Self {
        let longest = |one| gaps(one).iter().map(|gap| gap.length_us).fold(0.0, f64::max);
        let length_us = quantile(humans.iter().map(longest), 0.9).unwrap_or(0.0);
        let share = quantile(humans.iter().map(|one| share(one, &gaps(one))), 0.9).unwrap_or(0.0);
        Self { max_length_us: ALWAYS_ALLOWED_US.max(2.0 * length_us), max_share: share + 0.25 }
    }

    /// The gaps that count as standing still: the long ones, or all if too much is missing.
    pub fn exceeded_by(&self, trace: &Trace) -> Vec<Gap> {
        let mut gaps = gaps(trace);
        if share(trace, &gaps) <= self.max_share {
            gaps.retain(|gap| gap.length_us > self.max_length_us);
        }
        gaps
    }
}

/// Each time without a position, whether its rows are missing or empty.
fn gaps(trace: &Trace) -> Vec<Gap> {
    let (points, mut gaps) = (&trace.points, Vec::new());
    let min_us = MIN_GAP_US.max(4.0 * trace.interval_us.unwrap_or(0.0));
    let mut last_seen: Option<usize> = None;
    for (index, point) in points.iter().enumerate() {
        if point.is_known() || point.context == OUT_OF_CONTEXT || index + 1 == points.len() {
            gaps.extend(last_seen.and_then(|after| {
                let length_us = point.time_us as f64 - points[after].time_us as f64;
                (length_us > min_us).then_some(Gap { after, length_us })
            }));
            last_seen = point.is_known().then_some(index);
        }
    }
    gaps
}

fn share(trace: &Trace, gaps: &[Gap]) -> f64 {
    let missing_us: f64 = gaps.iter().map(|gap| gap.length_us).sum();
    missing_us / (missing_us + trace.logged_us()).max(1.0)
}
