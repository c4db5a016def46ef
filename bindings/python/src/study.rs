//! The tables of many files.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;
use tacit_host::measures::{Key, Plan, RegionRow, Study, TrialRow};
use tacit_host::recording::{self, Areas, Units};

use crate::options::{Detection, Reading, choice, in_python, parse, thousandths};
use crate::refusal;

#[derive(Deserialize)]
struct Asked {
    region_units: Option<String>,
    stimulus: Option<String>,
    tolerance_deg: Option<f64>,
    window_ms: Option<[Option<f64>; 2]>,
}

/// JSON of both tables, the notes, and why any file was left out.
#[pyfunction]
pub fn measures(
    py: Python<'_>,
    files: Vec<PathBuf>,
    regions: Option<PathBuf>,
    keywords: &str,
) -> PyResult<String> {
    let asked: Asked = parse(keywords)?;
    let units = choice("region_units", asked.region_units, "px or fraction", Units::named)?;
    let areas = regions.map(|path| Areas::read_in(path, units)).transpose().map_err(refusal)?;
    let mut plan = Plan::default();
    plan.areas = areas.as_ref();
    let owners = "one that the table of regions has";
    plan.stimulus =
        choice("stimulus", asked.stimulus, owners, |name| areas.as_ref()?.owner_named(name))?;
    plan.settings = parse::<Detection>(keywords)?.settings()?;
    plan.tolerance_mdeg = thousandths("tolerance_deg", asked.tolerance_deg, 180.0, 0)?;
    let [from, to] =
        asked.window_ms.unwrap_or_default().map(|ms| ms.map(|ms| (ms * 1e3).round() as i64));
    let (from, to) = (from.unwrap_or(0), to.unwrap_or(i64::MAX));
    if !(0..to).contains(&from) {
        return Err(refusal("give window_ms an earlier and a later time from the trial's start"));
    }
    plan.window_us = from..=to;
    let options = plan.options(parse::<Reading>(keywords)?.options()?);

    let (mut study, mut failures) = (Study::default(), Vec::new());
    for file in files {
        match py.detach(|| plan.measure(recording::open_with(&file, &options)?)) {
            Ok(measures) => study.add(&file, measures),
            Err(error) => failures.push(in_python(&error.to_string())),
        }
        py.check_signals()?;
    }
    let notes: Vec<_> = study.notes(&plan).iter().map(|note| in_python(note)).collect();
    let [of_regions, of_trials] =
        [RegionRow::COLUMNS, TrialRow::COLUMNS].map(|it| [Key::COLUMNS, it].concat());
    let tables = json!([[of_regions, study.regions], [of_trials, study.trials], notes, failures]);
    Ok(tables.to_string())
}
