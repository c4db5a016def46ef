//! How fast characters move.

use super::{Trace, quantile};

/// The speed over each step or so of a trace, leaving out breaks.
pub(super) fn speeds(trace: &Trace, step_us: f64) -> Vec<f64> {
    let (mut speeds, mut from) = (Vec::new(), 0);
    for (index, point) in trace.points.iter().enumerate() {
        let start = trace.points[from];
        let gap_us = point.time_us as f64 - start.time_us as f64;
        if (0.0..0.95 * step_us).contains(&gap_us) {
            continue;
        }
        let length = f64::from(point.x - start.x).hypot(f64::from(point.y - start.y));
        if (0.0..2.0 * step_us).contains(&gap_us) && length.is_finite() {
            speeds.push(length * 1e6 / gap_us);
        }
        from = index;
    }
    speeds
}

/// What the faster humans reach now and then. Teleports are too rare to move it.
pub(super) fn top_speed(humans: &[Trace], step_us: f64) -> Option<f64> {
    let top =
        |trace| quantile(speeds(trace, step_us).into_iter().filter(|&speed| speed > 0.0), 0.98);
    quantile(humans.iter().filter_map(top), 0.75)
}
