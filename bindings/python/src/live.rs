//! A live tracker.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use tacit_host::recording::Geometry;
use tacit_host::source::{self, Device, Discovery, Event, Purpose, Settings};
use tacit_host::tacit_core::gaze::Screen;

use crate::options::{Reading, in_python, parse};
use crate::refusal;
use crate::samples::{Array, Columns, describe};

/// A file that is played at full speed never runs dry, so a read stops here.
const MAX_BATCH: usize = 1 << 16;

#[derive(Deserialize)]
struct BackEnds {
    tobii_library: Option<PathBuf>,
    tobii_licence: Option<PathBuf>,
    gazepoint_address: Option<String>,
}

fn settings(keywords: &str) -> PyResult<Settings> {
    let (given, mut settings) = (parse::<BackEnds>(keywords)?, Settings::default());
    (settings.tobii_library, settings.tobii_licence) = (given.tobii_library, given.tobii_licence);
    settings.gazepoint_address = given.gazepoint_address.unwrap_or(settings.gazepoint_address);
    Ok(settings)
}

fn device(it: &Device) -> Value {
    json!({ "source": it.source, "name": it.name, "serial_number": it.serial_number, "rate_hz": it.rate_hz })
}

/// JSON of the trackers that answer in these places, or in the usual ones.
#[pyfunction]
pub fn trackers(py: Python<'_>, mut places: Vec<String>, keywords: &str) -> PyResult<String> {
    if places.is_empty() {
        places.extend(Discovery::USUAL_PLACES.iter().map(|&place| place.into()));
    }
    let settings = settings(keywords)?;
    let found = py.detach(|| source::discover(&places, &settings));
    Ok(Value::from_iter(found.devices.iter().map(device)).to_string())
}

#[pyclass]
pub struct Source {
    /// `None` once closed. The lock is only to let Python's threads share the object.
    source: Mutex<Option<source::Source>>,
    given: Geometry,
    screen: Screen,
}

#[pymethods]
impl Source {
    #[new]
    fn new(py: Python<'_>, name: &str, keywords: &str) -> PyResult<Self> {
        let (settings, given) = (settings(keywords)?, parse::<Reading>(keywords)?.geometry());
        let screen = given.screen().map_err(refusal)?;
        // A script can do anything with its arrays, so it is taken to store them.
        let source = py.detach(|| source::Source::open(name, Purpose::Store, &settings));
        Ok(Self { source: Mutex::new(Some(source.map_err(refusal)?)), given, screen })
    }

    /// The samples that have come, waiting for a first one for up to `seconds`. Any other news
    /// ends the batch, and is given as JSON with the count of samples that were dropped.
    fn read<'py>(&mut self, py: Python<'py>, seconds: f64) -> PyResult<([Array<'py>; 4], String)> {
        let source = self.source.get_mut().ok().and_then(Option::as_mut);
        let source = source.ok_or_else(|| refusal("the source is closed"))?;
        let deadline = Instant::now() + Duration::try_from_secs_f64(seconds).map_err(refusal)?;
        let (mut columns, screen) = (Columns::default(), self.screen);
        let other = py.detach(|| {
            while columns.rows() < MAX_BATCH {
                let left = deadline.saturating_duration_since(Instant::now());
                match source.receive(if columns.rows() == 0 { left } else { Duration::ZERO })? {
                    Event::Sample(sample) => columns.push(sample, screen, None),
                    other => return Some(other),
                }
            }
            None
        });
        let dropped = source.counts().dropped;
        let (kind, about) = match other {
            Some(Event::Connected(it)) => {
                self.screen = self.given.or(it.geometry()).screen().map_err(refusal)?;
                ("connected", json!([device(&it), describe(self.screen)]))
            }
            Some(Event::Waiting(problem)) => ("waiting", in_python(&problem.to_string()).into()),
            Some(Event::Notice(problem)) => ("notice", in_python(&problem.to_string()).into()),
            Some(Event::Failed(problem)) => ("failed", in_python(&problem.to_string()).into()),
            Some(Event::Ended) => ("ended", Value::Null),
            _ => ("", Value::Null),
        };
        Ok((columns.into_arrays(py), json!([kind, about, dropped]).to_string()))
    }

    fn close(&mut self, py: Python<'_>) {
        let source = self.source.get_mut().ok().and_then(Option::take);
        py.detach(|| drop(source));
    }
}
