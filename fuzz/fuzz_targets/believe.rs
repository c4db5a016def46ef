//! Traces of movement, scored against their own humans. The parts are the traces and a baseline.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_believe::{Baseline, Options, ReadOptions, Scoring, Traces};
use tacit_files::Lines;
use tacit_fuzz::{Scratch, accepted, parts};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    tacit_believe::use_threads(Some(1));
    let [table, baseline] = parts(input);
    score(table, baseline);
});

fn score(table: &[u8], baseline: &[u8]) -> Option<()> {
    let read = |like| {
        let lines = accepted(Lines::from_reader("traces.csv", Cursor::new(table.to_vec())))?;
        accepted(Traces::from_lines(lines, ReadOptions::default(), like))
    };
    let humans = accepted(read(None)?.into_humans())?;
    let traces = read(Some(&humans))?;
    let (baseline, options) = if baseline.is_empty() {
        (None, Options::default())
    } else {
        let baseline = accepted(Baseline::read(&Scratch::default().file("base.json", baseline)))?;
        let options = accepted(baseline.options())?;
        (Some(baseline), options)
    };
    let scoring = accepted(Scoring::new(&humans, &traces, &options))?;
    for distance in scoring.traces.iter().filter_map(|trace| trace.distance()) {
        assert!(distance.is_finite() && distance >= 0.0, "{distance}");
    }
    if let Some(baseline) = baseline {
        accepted(baseline.check(&scoring, 0.1));
    }
    // A report takes many times as long as a score.
    if table.len().is_multiple_of(16) {
        assert!(!tacit_believe::report(&humans, &traces, &scoring, 1).contains("<script>alert"));
    }
    Some(())
}
