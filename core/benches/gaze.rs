//! The speed of the gaze pipeline on simulated samples, beside a plain `f32` I-VT. With the
//! argument `events`, that of the classifier of eye movements.

#[path = "../tests/support/timing.rs"]
mod timing;
#[path = "../src/gaze/tests/viewer.rs"]
mod viewer;

use std::hint::black_box;

use tacit_core::gaze::{
    Classifier, Detector, Dwell, Filter, Method, Point, Rect, Region, Sample, Screen, Settings,
    Smoother,
};
use timing::best_seconds;
use viewer::Viewer;

const SAMPLES: usize = 250_000;
const ROUNDS: usize = 30;

/// Millions of samples in a second of processor time, in the best round.
fn speed(samples: &[Sample], run: impl Fn(&[Sample]) -> usize) -> f64 {
    samples.len() as f64 / best_seconds(ROUNDS, || run(black_box(samples))) / 1e6
}

/// The least that could be called a detector: one threshold on the step between samples.
fn plain_velocity(samples: &[Sample]) -> usize {
    let is_slow = |pair: &[Sample]| {
        let (a, b) = pair[0].point.zip(pair[1].point)?;
        let moved =
            ((b.x - a.x) as f32 * 46.8).hypot((b.y - a.y) as f32 * 26.4) / Point::ONE as f32;
        Some(moved * 1e6 < 30.0 * (pair[1].time_us - pair[0].time_us) as f32)
    };
    samples.windows(2).filter(|pair| is_slow(pair) == Some(true)).count()
}

fn detect(samples: &[Sample], method: Method) -> usize {
    let mut settings = Settings::DEFAULT;
    settings.method = method;
    let mut detector = Detector::new(Screen::DESK, settings);
    samples.iter().map(|&sample| detector.push(sample).map(black_box).count()).sum()
}

fn pipeline(samples: &[Sample]) -> usize {
    let mut settings = Settings::DEFAULT;
    settings.filter = Filter::OneEuro { min_cutoff_mhz: 1_000, beta_mhz: 10_000 };
    let mut detector = Detector::new(Screen::DESK, settings);
    let mut dwell = Dwell::new(Screen::DESK, Dwell::USUAL_TOLERANCE_MDEG);
    let mut regions: [Region; 50] = std::array::from_fn(|index| {
        let rect =
            Rect::from_fractions((index % 10) as f64 / 10.0, (index / 10) as f64 / 5.0, 0.08, 0.16);
        Region::new(index as u32, rect.unwrap())
    });
    let mut looks = 0;
    for &sample in samples {
        looks +=
            detector.push(sample).filter_map(|event| dwell.update(event, &mut regions)).count();
    }
    looks
}

fn classify(samples: &[Sample]) -> usize {
    let mut classifier = Classifier::new(Screen::DESK);
    samples.iter().map(|&sample| classifier.push(sample).map(black_box).count()).sum()
}

fn viewing(rate: i64, noise: f64) -> Vec<Sample> {
    let point = |[x, y]: [f64; 2]| Point::from_fractions(x, y);
    let sample = |(time_us, place): (i64, Option<_>)| Sample::new(time_us, place.and_then(point));
    Viewer::new(rate, noise, true).take(SAMPLES).map(sample).collect()
}

fn events() {
    println!("A classifier is {} bytes at any rate.", size_of::<Classifier>());
    println!("Millions of simulated samples a second, on one core:");
    println!("rate  noise  classifier  fixation detector  plain f32 threshold");
    for (rate, noise) in [(30, 0.3), (60, 0.5), (120, 0.2), (500, 0.03), (2000, 0.03)] {
        let samples = viewing(rate, noise);
        let [classifier, detector, plain] =
            [classify, |it: &_| detect(it, Method::Adaptive), plain_velocity]
                .map(|run| speed(&samples, run));
        println!("{rate:4} {noise:5}° {classifier:10.1} {detector:18.1} {plain:20.1}");
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "events") {
        return events();
    }
    let [detector, dwell, region] =
        [size_of::<Detector>(), size_of::<Dwell>(), size_of::<Region>()];
    println!("State at any rate: detector {detector} bytes, dwell {dwell}, each region {region}.");
    println!("A sample is {} bytes and a smoother {}.", size_of::<Sample>(), size_of::<Smoother>());
    println!("Millions of simulated samples a second, on one core:");
    println!(
        "rate  noise  adaptive   I-VT   I-DT  1-euro+adaptive+50 regions  plain f32 threshold"
    );
    for (rate, noise) in [(60, 0.5), (120, 0.2), (500, 0.03), (2000, 0.03)] {
        let samples = viewing(rate, noise);
        let [adaptive, velocity, dispersion] =
            [Method::Adaptive, Method::Velocity, Method::Dispersion]
                .map(|method| speed(&samples, |samples| detect(samples, method)));
        let (whole, plain) = (speed(&samples, pipeline), speed(&samples, plain_velocity));
        println!(
            "{rate:4} {noise:5}° {adaptive:9.1} {velocity:6.1} {dispersion:6.1} {whole:27.1} {plain:20.1}"
        );
    }
}
