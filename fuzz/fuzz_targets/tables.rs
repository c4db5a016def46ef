//! Any text as lines, as a table of numbers, and as a table of regions.

#![no_main]

use std::io::{self, Cursor, Read};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::gaze::{Detector, Point, Sample, Screen, Settings};
use tacit_files::{Lines, Table, TextError, excerpt, read_text};
use tacit_fuzz::{Scratch, accepted};
use tacit_host::recording::Areas;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let whole = accepted(rows(Cursor::new(input.to_vec())));
    assert_eq!(whole, accepted(rows(Trickle(Cursor::new(input.to_vec())))));

    let scratch = Scratch::default();
    let path = scratch.file("regions.csv", input);
    assert!(accepted(read_text(&path, 1 << 20)).is_none_or(|text| !text.contains('\r')));
    if let Some(areas) = accepted(Areas::read(&path)) {
        look_at(&areas);
    }
});

/// Hands over three bytes at a time, so that line endings and characters are cut in two.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(3).read(buffer)
    }
}

/// The line and the cells of each row of the first table that has two columns.
fn rows(stream: impl Read + Send + 'static) -> Result<Vec<(u64, Vec<String>)>, TextError> {
    let lines = Lines::from_reader("table.csv", stream)?;
    let (mut table, width) = Table::find(lines, "two columns", |header| {
        Some(header.names().len()).filter(|&width| width > 1)
    })?;
    let previewed = table.preview()?.next_row()?.map(|row| row.line());
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        for column in 0..width.min(8) {
            let number = accepted(row.number(column)).flatten();
            assert!(number.is_none_or(f64::is_finite));
            if let (Some(number), Some(Some(scaled))) = (number, accepted(row.scaled(column, 3))) {
                let error = (number * 1e3 - scaled as f64).abs();
                assert!(error <= 0.501 + number.abs() * 1e-9, "{number} became {scaled}");
            }
        }
        rows.push((
            row.line(),
            (0..width.min(8)).map(|column| excerpt(row.bytes(column))).collect(),
        ));
    }
    assert!(previewed.is_none_or(|line| line == rows[0].0));
    Ok(rows)
}

fn look_at(areas: &Areas) {
    let mut tally = areas.tally(Screen::DESK, 500);
    let mut detector = Detector::new(Screen::DESK, Settings::DEFAULT);
    for tick in 0..80 {
        let along = Point::ONE / 5 * (1 + tick / 20);
        let sample = Sample::seen(i64::from(tick) * 10_000, Point::new(along, along));
        detector.push(sample).for_each(|event| tally.add(event));
    }
    assert!(tally.transitions().all(|(from, to, _)| from != to));
    assert!(tally.regions().all(|(name, _)| !name.is_empty()));
}
