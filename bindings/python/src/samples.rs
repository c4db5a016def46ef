//! Samples as columns, and the reading of a file into them.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use serde_json::{Value, json};
use tacit_host::recording::{self, Summary};
use tacit_host::tacit_core::gaze::{Point, Sample, Screen};

use crate::options::{Reading, in_python, parse};
use crate::refusal;

pub type Array<'py> = Bound<'py, PyArray1<f64>>;

/// `t_ms`, `x`, `y` and `pupil`.
#[derive(Default)]
pub struct Columns([Vec<f64>; 4]);

impl Columns {
    pub fn push(&mut self, sample: Sample, screen: Screen, pupil: Option<f64>) {
        let (x, y) = sample.point.map_or((f64::NAN, f64::NAN), |point| pixels(point, screen));
        let row = [sample.time_us as f64 / 1e3, x, y, pupil.unwrap_or(f64::NAN)];
        self.0.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    }

    pub fn rows(&self) -> usize {
        self.0[0].len()
    }

    pub fn into_arrays(self, py: Python<'_>) -> [Array<'_>; 4] {
        self.0.map(|column| column.into_pyarray(py))
    }
}

/// The file's own 504.5, where the core's fixed point would give 504.4998.
fn pixels(point: Point, screen: Screen) -> (f64, f64) {
    let (x, y) = screen.pixels_of(point);
    let short = (rounded(x), rounded(y));
    if screen.point_at(short.0, short.1) == Some(point) { short } else { (x, y) }
}

/// To two decimals, as the command prints places and angles.
pub fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub fn describe(screen: Screen) -> Value {
    json!([screen.size_px(), screen.size_mm(), screen.distance_mm()])
}

/// The whole screen that some keywords give, as JSON.
#[pyfunction]
pub fn screen(keywords: &str) -> PyResult<String> {
    Ok(describe(parse::<Reading>(keywords)?.geometry().screen().map_err(refusal)?).to_string())
}

/// A file's samples, and JSON that describes it and its segments.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    keywords: &str,
) -> PyResult<([Array<'py>; 4], String)> {
    let options = parse::<Reading>(keywords)?.options()?;
    let read = || {
        let mut file = recording::open_with(path, &options)?;
        let (mut columns, mut summary, mut segments) =
            (Columns::default(), Summary::default(), Vec::new());
        let assumption = file.assumption();
        while let Some(sample) = file.next().transpose()? {
            if file.segment() > segments.len() as u64 {
                let labels = file.labels();
                summary.begin_segment(&file);
                segments.push(json!({
                    "first": columns.rows(),
                    "recording": labels.recording,
                    "trial": labels.trial,
                    "stimulus": labels.stimulus,
                    "screen": describe(file.screen()),
                    "interleaved": file.check_not_interleaved().err().map(|it| in_python(&it.to_string())),
                }));
            }
            summary.add(sample);
            columns.push(sample, file.screen(), file.pupil());
        }
        let notes = assumption.into_iter().chain(file.remarks(&summary));
        let about = json!({
            "format": file.format().name(),
            "rate_hz": file.stated_rate_hz().or(summary.rate_hz()),
            "pupil_unit": file.pupil_unit(),
            "notes": notes.map(|note| in_python(&note)).collect::<Vec<_>>(),
            "segments": segments,
        });
        Ok::<_, recording::Error>((columns, about))
    };
    let (columns, about) = py.detach(read).map_err(refusal)?;
    Ok((columns.into_arrays(py), about.to_string()))
}
