//! Tests of the whole pipeline, on simulated gaze.

mod bunching;
mod classifying;
mod detecting;
mod dwelling;
mod filtering;
mod offsets;
mod viewer;

use std::vec::Vec;

use super::*;
use viewer::Viewer;

const METHODS: [Method; 3] = [Method::Adaptive, Method::Velocity, Method::Dispersion];

fn at(x: f64, y: f64) -> Point {
    Point::from_fractions(x, y).unwrap()
}

fn degrees_between(a: Point, b: Point) -> f64 {
    let ((ax, ay), (bx, by), size) = (a.to_fractions(), b.to_fractions(), Screen::DESK.size_deg());
    ((ax - bx) * size.0).hypot((ay - by) * size.1)
}

/// Every event, with the time of the sample that brought it.
fn events(samples: impl IntoIterator<Item = Sample>, settings: Settings) -> Vec<(i64, Event)> {
    let (mut detector, mut found, mut now) = (Detector::new(Screen::DESK, settings), Vec::new(), 0);
    for sample in samples {
        now = sample.time_us;
        found.extend(detector.push(sample).map(|event| (now, event)));
    }
    found.extend(detector.flush().map(|event| (now, event)));
    found
}

fn fixations(samples: impl IntoIterator<Item = Sample>, settings: Settings) -> Vec<Fixation> {
    events(samples, settings).into_iter().filter_map(|(_, event)| event.ended()).collect()
}

/// Samples at 100 Hz from `from_ms` to `to_ms`, both included.
fn still(from_ms: i64, to_ms: i64, point: Option<Point>) -> impl Iterator<Item = Sample> + Clone {
    (from_ms..=to_ms).step_by(10).map(move |ms| Sample::new(ms * 1000, point))
}

fn viewing(viewer: Viewer, seconds: i64) -> Vec<Sample> {
    let samples = viewer.take_while(|(time_us, _)| *time_us < seconds * 1_000_000);
    samples.map(|(time_us, place)| Sample::new(time_us, place.map(|[x, y]| at(x, y)))).collect()
}
