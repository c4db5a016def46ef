//! The speed of signatures and styles on one core, in CPU time.

#[path = "../tests/support/timing.rs"]
mod timing;

use std::hint::black_box;

use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::signature::{Feature, Recorder, Sample, Settings, Signature, Tally, emd};
use tacit_core::style::{self, Style, Wish};
use timing::best_seconds;

/// The least CPU time of five runs, in nanoseconds for each of `count` items.
fn nanoseconds(count: usize, work: impl FnMut()) -> f64 {
    best_seconds(5, work) * 1e9 / count as f64
}

/// A styled walk, as `(time, [x, y, facing])`.
fn walk(seed: u64, frame_us: u64, frames: u64) -> Vec<(u64, [f32; 3])> {
    let (mut style, settings) = (Style::default(), style::Settings::default());
    let (mut rng, mut x, mut y) = (Xoshiro128PlusPlus::seed_from_u64(seed), 0.0, 0.0);
    let seconds = frame_us as f32 * 1e-6;
    let frame = |time_us: u64| {
        let wish = Wish::new((time_us / 1_700_000 * 97 % 360) as f32, 5.0);
        let movement = style.update(seconds, wish, &settings, &mut rng);
        let [east, north] = movement.velocity();
        (x, y) = (x + east * seconds, y + north * seconds);
        (time_us, [x, y, movement.facing_degrees])
    };
    (0..frames).map(|n| n * frame_us).map(frame).collect()
}

fn record(walk: &[(u64, [f32; 3])]) -> Signature {
    let mut recorder = Recorder::new(Settings::new(6.0).expect("a speed in range"));
    let mut tally = Tally::default();
    for &(time_us, [x, y, facing]) in walk {
        recorder.add(Sample::new(time_us, x, y).facing(facing), black_box(&mut tally));
    }
    tally.signature()
}

/// Millions of distances a second, over all pairs, and their mean.
fn all_pairs<T>(name: &str, items: &[T], distance: impl Fn(&T, &T) -> Option<f64>) {
    let (pairs, mut sum) = (items.len().pow(2), 0.0);
    let each = nanoseconds(pairs, || {
        let row = |a| black_box(items).iter().filter_map(|b| distance(a, b)).sum::<f64>();
        sum = items.iter().map(row).sum();
    });
    println!("{name}: {:.1} million a second (mean {:.5})", 1e3 / each, sum / pairs as f64);
}

fn main() {
    let signatures: Vec<_> = (0..1_000).map(|seed| record(&walk(seed, 100_000, 600))).collect();
    let shares =
        |one: &Signature| one.values(Feature::Aim).into_iter().flatten().map(f64::from).collect();
    let histograms: Vec<Vec<f64>> = signatures.iter().map(shares).collect();
    for (name, feature) in [("circular EMD", Feature::Aim), ("linear EMD", Feature::Speed)] {
        all_pairs(name, &signatures, |a, b| a.distance(b, black_box(feature)).map(f64::from));
    }
    all_pairs("baseline, circular EMD by selection", &histograms, |a, b| emd::circular(a, b));

    for (rate, frame_us) in [(10, 100_000), (60, 16_667)] {
        for frames in [10_000, 1_000_000] {
            let walk = walk(1, frame_us, frames);
            let each = nanoseconds(walk.len(), || _ = black_box(record(&walk)));
            println!("add a sample at {rate} Hz, {frames} samples: {each:.1} ns");
        }
    }
    let each = nanoseconds(1_000_000, || _ = black_box(walk(1, 16_667, 1_000_000)));
    println!("update a style and move: {each:.1} ns");
    println!(
        "bytes at any length: recorder {}, tally {}, signature {}, style {}",
        size_of::<Recorder>(),
        size_of::<Tally>(),
        size_of::<Signature>(),
        size_of::<Style>()
    );
}
