//! BIDS eye tracking: a table with no header, described by JSON files beside and above it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tacit_files::{Header, Lines, Table, TextError};

use crate::recording::metadata::Metadata;
use crate::recording::table::{Eye, Layout};
use crate::recording::units::Axes;
use crate::recording::{Format, Geometry, Options, TimeUnit, Units};

const MAX_SIDECAR_BYTES: u64 = 16 << 20;
/// The data folder, the session's, the subject's and the data set's.
const LEVELS: usize = 4;

/// The merged JSON that describes the file, if it is a BIDS table.
pub fn description(lines: &mut Lines) -> Result<Option<Value>, TextError> {
    if !matches!(lines.peek()?, [b'0'..=b'9' | b'-', ..]) {
        return Ok(None);
    }
    let name = lines.path().file_name().unwrap_or_default().to_string_lossy();
    let Some((stem, _)) = name.rsplit_once(".tsv") else {
        return Ok(None);
    };
    let (entities, suffix) = stem.rsplit_once('_').unwrap_or(("", stem));
    let mut description = inherited(lines.path(), entities, suffix)?;
    if !description.contains_key("Columns") {
        let problem = format!(
            "this BIDS table has no header; put {stem}.json, which lists its Columns, beside it"
        );
        return if suffix == "physio" {
            Err(TextError::new(lines.path(), None, problem))
        } else {
            Ok(None)
        };
    }
    if let Some(screen) =
        inherited(lines.path(), entities, "events")?.remove("StimulusPresentation")
    {
        description.entry("StimulusPresentation").or_insert(screen);
    }
    Ok(Some(description.into()))
}

pub fn open(
    lines: Lines,
    description: &Value,
    options: &Options,
) -> Result<(Table, Layout, Metadata), TextError> {
    let names = description["Columns"].as_array().into_iter().flatten();
    let header = Header::new(names.map(|name| name.as_str().unwrap_or_default()));
    let x = options.x_column.as_deref().unwrap_or("x_coordinate");
    let y = options.y_column.as_deref().unwrap_or("y_coordinate");
    let time = options.time_column.as_deref().unwrap_or("timestamp");
    let (Some(time), Some(eye)) = (header.find(&[time]), Eye::find(&header, x, y)) else {
        let columns = header.summary();
        let problem = format!(
            "its JSON lists the Columns {columns}, and eye tracking needs {time}, {x} and {y}"
        );
        return Err(TextError::new(lines.path(), None, problem));
    };
    let unit_of = |column: usize| description[&header.names()[column]]["Units"].as_str();
    let screen = &description["StimulusPresentation"];
    let axes = axes(unit_of(eye.x), &screen["ScreenOrigin"]);
    let time = (time, unit_of(time).and_then(TimeUnit::named));
    let mut layout = Layout { axes, ..Layout::new(Format::Bids, time, eye, None) };
    let system = description["SampleCoordinateSystem"].as_str();
    layout.note = system
        .filter(|&system| system != "gaze-on-screen")
        .map(|_| "the positions are not gaze on a screen");

    let number =
        |value: &Value, scale: f64| value.as_f64().map(|number| (number * scale).round() as u32);
    let pair = |value: &Value, scale| Some([number(&value[0], scale)?, number(&value[1], scale)?]);
    let mut metadata = Metadata::new(Format::Bids, options);
    metadata.rate_hz = description["SamplingFrequency"].as_f64().filter(|&rate| rate > 0.0);
    metadata.edit_context().geometry = Geometry::new(
        pair(&screen["ScreenResolution"], 1.0),
        pair(&screen["ScreenSize"], 1e3),
        number(&screen["ScreenDistance"], 1e3)
            .or_else(|| number(&screen["ScreenDistance"][2], 1e3)),
    );
    Ok((Table::without_header(lines, header, b'\t'), layout, metadata))
}

fn axes(unit: Option<&str>, origin: &Value) -> Option<Axes> {
    let (units, size) = match unit {
        Some("m") => (Units::Millimetres, 1e3),
        Some("cm") => (Units::Millimetres, 10.0),
        Some("rad") => (Units::Degrees, 1f64.to_degrees()),
        Some("°") => (Units::Degrees, 1.0),
        None if origin.is_array() => (Units::Pixels, 1.0),
        unit => (Units::named(unit?)?, 1.0),
    };
    let mut axes = Axes { direction: [size; 2], ..Axes::of(units) };
    if let Some(words) = origin.as_array().filter(|_| units != Units::Degrees) {
        let has = |word: &str| words.iter().any(|found| found == word);
        for (axis, [near, far]) in [["left", "right"], ["top", "bottom"]].into_iter().enumerate() {
            (axes.origin[axis], axes.direction[axis]) = match (has(near), has(far)) {
                (true, _) => (0.0, size),
                (_, true) => (1.0, -size),
                _ => (0.5, size),
            };
        }
    }
    Some(axes)
}

/// The keys of every JSON file that applies to `path`, the nearer and more exact ones winning.
fn inherited(path: &Path, entities: &str, suffix: &str) -> Result<Map<String, Value>, TextError> {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let applies = |file: &PathBuf| {
        let stem = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
        let mut parts = stem.into_iter().flat_map(|stem| stem.rsplit('_'));
        parts.next() == Some(suffix)
            && parts.all(|part| entities.split('_').any(|ours| ours == part))
    };
    let mut merged = Map::new();
    for folder in path.ancestors().skip(1).take(LEVELS) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(applies).collect();
        files.sort_by(|a, b| b.as_os_str().len().cmp(&a.as_os_str().len()).then(a.cmp(b)));
        for file in files {
            for (key, value) in read_json(&file, &path)? {
                merged.entry(key).or_insert(value);
            }
        }
        if folder.join("dataset_description.json").exists() {
            break;
        }
    }
    Ok(merged)
}

fn read_json(file: &Path, table: &Path) -> Result<Map<String, Value>, TextError> {
    let text = tacit_files::read_text(file, MAX_SIDECAR_BYTES)
        .map_err(|error| TextError::new(table, None, error))?;
    serde_json::from_str(&text).map_err(|error| {
        TextError::new(file, None, format_args!("not a JSON object: {error}; correct it"))
    })
}
