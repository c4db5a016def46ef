//! Keyword arguments, which arrive as JSON, as the settings that they stand for.

use pyo3::PyResult;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tacit_host::recording::{Geometry, Options, Origin, TimeUnit, Units};
use tacit_host::tacit_core::gaze::{Filter, Method, Settings};

use crate::refusal;

pub fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    // From a value, so that the message does not give a line and column of the JSON.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(refusal)
}

/// A message that names the command's flags, with the keywords in their place.
pub fn in_python(message: &str) -> String {
    let mut words = message.split(" --");
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |text, rest| {
        let end = rest.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(rest.len());
        format!("{text} {}{}", rest[..end].replace('-', "_"), &rest[end..])
    })
}

/// `Some` of what `named` makes of the `value` of a keyword, or an error that lists its `choices`.
pub fn choice<T>(
    keyword: &str,
    value: Option<String>,
    choices: &str,
    named: impl Fn(&str) -> Option<T>,
) -> PyResult<Option<T>> {
    let chosen = |value: String| {
        named(&value).ok_or_else(|| refusal(format!("{keyword} is {value:?}; give {choices}")))
    };
    value.map(chosen).transpose()
}

/// A number from 0 to `most`, in thousandths.
pub fn thousandths(keyword: &str, value: Option<f64>, most: f64, or: u32) -> PyResult<u32> {
    match value {
        None => Ok(or),
        Some(value) if (0.0..=most).contains(&value) => Ok((value * 1e3).round() as u32),
        Some(value) => Err(refusal(format!("{keyword} is {value}; give from 0 to {most}"))),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    screen_px: Option<[f64; 2]>,
    screen_mm: Option<[f64; 2]>,
    distance_mm: Option<f64>,
    time_column: Option<String>,
    x_column: Option<String>,
    y_column: Option<String>,
    pupil_column: Option<String>,
    time_unit: Option<String>,
    rate_hz: Option<f64>,
    units: Option<String>,
    origin: Option<String>,
    y_direction: Option<String>,
    min_confidence: Option<f64>,
    lost_value: Option<f64>,
    recording_column: Option<String>,
    recording: Option<String>,
    trial_column: Option<String>,
    trial: Option<String>,
    stimulus_column: Option<String>,
    skip_bad_rows: bool,
    allow_off_screen: bool,
}

impl Reading {
    pub fn geometry(&self) -> Geometry {
        let whole = |length: f64| length.round() as u32;
        let size = |size: Option<[f64; 2]>| size.map(|sides| sides.map(whole));
        Geometry::new(size(self.screen_px), size(self.screen_mm), self.distance_mm.map(whole))
    }

    pub fn options(self) -> PyResult<Options> {
        let mut options = Options::default();
        options.geometry = self.geometry();
        options.geometry.screen().map_err(refusal)?;
        options.reads_pupil = true;
        options.time_column = self.time_column;
        options.x_column = self.x_column;
        options.y_column = self.y_column;
        options.pupil_column = self.pupil_column;
        options.time_unit =
            choice("time_unit", self.time_unit, "s, ms, us or ns", TimeUnit::named)?;
        options.rate_hz = self.rate_hz;
        let units = "px, fraction, mm, deg, height or psychopy-norm";
        options.units = choice("units", self.units, units, Units::named)?;
        options.origin =
            choice("origin", self.origin, "top-left, centre or bottom-left", |name| match name {
                "top-left" => Some(Origin::TopLeft),
                "centre" | "center" => Some(Origin::Centre),
                "bottom-left" => Some(Origin::BottomLeft),
                _ => None,
            })?;
        options.y_is_up = choice("y_direction", self.y_direction, "down or up", |name| {
            matches!(name, "down" | "up").then_some(name == "up")
        })?;
        options.min_confidence = self.min_confidence;
        options.lost_value = self.lost_value;
        options.recording_column = self.recording_column;
        options.only = self.recording;
        options.trial_column = self.trial_column;
        options.trial = self.trial;
        options.stimulus_column = self.stimulus_column;
        options.skips_bad_rows = self.skip_bad_rows;
        options.allows_off_screen = self.allow_off_screen;
        Ok(options)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Detection {
    method: Option<String>,
    min_duration_ms: Option<f64>,
    max_gap_ms: Option<f64>,
    look_ahead_ms: Option<f64>,
    velocity: Option<f64>,
    dispersion: Option<f64>,
    cutoff_hz: Option<f64>,
}

impl Detection {
    pub fn settings(self) -> PyResult<Settings> {
        let mut it = Settings::DEFAULT;
        let method = choice("method", self.method, "adaptive, ivt or idt", |name| match name {
            "adaptive" => Some(Method::Adaptive),
            "ivt" => Some(Method::Velocity),
            "idt" => Some(Method::Dispersion),
            _ => None,
        })?;
        it.method = method.unwrap_or(it.method);
        if self.velocity.is_some() && it.method != Method::Velocity {
            return Err(refusal("velocity needs method=\"ivt\""));
        } else if self.dispersion.is_some() && it.method != Method::Dispersion {
            return Err(refusal("dispersion needs method=\"idt\""));
        }
        it.min_duration_us =
            thousandths("min_duration_ms", self.min_duration_ms, 1e4, it.min_duration_us)?;
        it.max_gap_us = thousandths("max_gap_ms", self.max_gap_ms, 1e4, it.max_gap_us)?;
        it.look_ahead_us = thousandths("look_ahead_ms", self.look_ahead_ms, 1e4, it.look_ahead_us)?;
        it.velocity_mdeg_per_s =
            thousandths("velocity", self.velocity, 1e4, it.velocity_mdeg_per_s)?;
        it.dispersion_mdeg = thousandths("dispersion", self.dispersion, 360.0, it.dispersion_mdeg)?;
        if let cutoff_mhz @ 1.. = thousandths("cutoff_hz", self.cutoff_hz, 1e4, 0)? {
            it.filter = Filter::OnePole { cutoff_mhz };
        }
        Ok(it)
    }
}
