//! Each format, on small files written from its description.

mod checks;
mod exports;
mod scripts;
mod tables;
mod trials;

use std::io::Cursor;

use super::*;

/// A sample as milliseconds and pixels.
type Seen = (f64, Option<(f64, f64)>);

fn tabs(text: &str) -> String {
    text.replace('|', "\t")
}

fn opened_with(text: &str, options: &Options) -> Result<Recording, Error> {
    read("gaze.csv", Cursor::new(text.to_owned()), options)
}

fn opened(text: &str) -> Recording {
    opened_with(text, &Options::default()).unwrap()
}

fn drain(recording: &mut Recording) -> Result<Vec<Seen>, Error> {
    let mut all = Vec::new();
    while let Some(sample) = recording.next().transpose()? {
        let tenths = |(x, y): (f64, f64)| ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
        let pixels = sample.point.map(|point| tenths(recording.screen().pixels_of(point)));
        all.push((sample.time_us as f64 / 1e3, pixels));
    }
    Ok(all)
}

#[track_caller]
fn assert_reads(text: &str, format: Format, expected: &[Seen]) -> Recording {
    let mut recording = opened(text);
    assert_eq!(
        (recording.format(), &drain(&mut recording).unwrap()[..]),
        (format, expected),
        "{text}"
    );
    recording
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let read =
        opened_with(text, &Options::default()).and_then(|mut recording| drain(&mut recording));
    let message = read.unwrap_err().to_string();
    assert!(message.starts_with("gaze.csv") && message.contains(expected), "{message}");
}
