//! A table of looks at options.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::gaze::Moment;
use tacit_files::Lines;
use tacit_fuzz::accepted;
use tacit_gaze::decisions;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let lines = Lines::from_reader("looks.csv", Cursor::new(input.to_vec()));
    for decision in accepted(lines.and_then(decisions::read)).unwrap_or_default() {
        for moment in [Moment::Live, Moment::Choosing] {
            assert!((decision.chances(moment).iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
});
