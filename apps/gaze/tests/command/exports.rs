//! Real exports of real trackers, through the command.

use std::fs;
use std::path::Path;

use crate::support::{in_checkout, json, json_lines, shared, stdout, tacit};
use assert_cmd::Command;
use serde_json::{Value, json};

/// Each file's format, samples, valid samples, repeated times, first and last millisecond, rate
/// and width in pixels, as counted independently. A width of 0 is not in the file.
type Counted = (&'static str, &'static str, [u64; 3], [f64; 2], f64, u64);

#[rustfmt::skip]
const EXPORTS: [Counted; 12] = [
    ("tobii_studio2_decimal_comma.tsv", "tobii-studio", [693, 693, 0], [2.0, 13815.0], 50.0, 1280),
    ("tobii_studio2_preamble_no_gaze.tsv", "tobii-studio", [8, 0, 0], [606995.0, 607111.0], 60.0, 1280),
    ("tobii_prosdk_4c_dump.csv", "tobii-sdk", [453, 452, 0], [491999.899, 497018.511], 90.0, 0),
    ("tobii_tx300_sdk.tsv", "tobii-sdk", [434, 425, 0], [2598385.135, 2599828.236], 300.0, 0),
    ("eyelink_mono_250.asc", "eyelink-asc", [914, 914, 0], [5885949.0, 5896117.0], 250.0, 1024),
    ("eyelink_bino_500.asc", "eyelink-asc", [1745, 1745, 0], [6185399.0, 6195771.0], 500.0, 1024),
    ("eyelink_mono_2000_repeated_times.asc", "eyelink-asc", [7510, 7510, 3755], [8258957.0, 8268549.0], 2000.0, 1024),
    ("eyelink_mono_remote_250.asc", "eyelink-asc", [3596, 3596, 0], [12976172.0, 12993272.0], 250.0, 1024),
    ("eyelink_bino_1000_blink.asc", "eyelink-asc", [368, 288, 0], [1408660.0, 1409027.0], 1000.0, 1920),
    ("eyelink_mono_2000_float_times.asc", "eyelink-asc", [16, 16, 0], [2154556.5, 2339291.0], 2000.0, 1280),
    ("copyleft/gazepoint_all_gaze.csv", "gazepoint", [1030, 1000, 0], [0.0, 16905.35], 60.0, 0),
    ("copyleft/pupil_gaze_positions.csv", "pupil-core", [733, 656, 0], [1216218.711, 1219323.482], 240.0, 0),
];

fn gaze(verb: &str, file: &Path) -> Command {
    let mut command = tacit(&["gaze", verb]);
    command.arg(file);
    command
}

fn number(value: &Value, field: &str) -> f64 {
    value[field].as_f64().unwrap()
}

#[test]
fn every_export_gives_its_counts_whatever_its_name() {
    let Some(folder) = shared("data/gaze-exports") else { return };
    for (name, format, counts, span, rate, width) in EXPORTS {
        let info = json(tacit(&["gaze", "info", "-"]).pipe_stdin(folder.join(name)).unwrap());
        assert_eq!(info["format"], format, "{name}");
        assert_eq!(
            ["samples", "valid", "repeated_times"].map(|field| &info[field]),
            counts.map(Value::from).each_ref(),
            "{name}"
        );
        assert_eq!(["first_ms", "last_ms"].map(|field| number(&info, field)), span, "{name}");
        assert!((number(&info, "rate_hz") / rate - 1.0).abs() < 0.02, "{name}: {info}");
        assert_eq!(info["screen_px"][0].as_u64().unwrap_or(0), width, "{name}");
    }
}

#[test]
fn fixations_lie_where_the_gaze_does_and_survive_conversion() {
    let Some(folder) = shared("data/gaze-exports") else { return };
    let converted = tempfile::NamedTempFile::new().unwrap();
    for (name, _, [_, valid, _], ..) in EXPORTS {
        let file = folder.join(name);
        let (samples, fixations) =
            (json_lines(&mut gaze("convert", &file)), json_lines(&mut gaze("fixations", &file)));
        assert_eq!(fixations.is_empty(), valid < 100, "{name}");
        for fixation in &fixations {
            let span = number(fixation, "start_ms")..=number(fixation, "end_ms");
            for axis in ["x", "y"] {
                let within = samples.iter().filter(|sample| span.contains(&number(sample, "t_ms")));
                let places: Vec<f64> = within.filter_map(|sample| sample[axis].as_f64()).collect();
                let mean = places.iter().sum::<f64>() / places.len() as f64;
                assert!(
                    (number(fixation, axis) - mean).abs() < 3.0,
                    "{name}: {fixation} and {mean}"
                );
            }
        }
        gaze("convert", &file).args(["--force", "--out"]).arg(converted.path()).assert().success();
        assert_eq!(json_lines(&mut gaze("fixations", converted.path())), fixations, "{name}");
    }
}

#[test]
fn fixations_agree_with_eyelinks_own() {
    let Some(file) = shared("data/gaze-exports/eyelink_mono_250.asc") else { return };
    let found = json_lines(&mut gaze("fixations", &file));
    let text = fs::read_to_string(&file).unwrap();
    let theirs = text.lines().filter(|line| line.starts_with("EFIX"));
    let theirs =
        theirs.map(|line| line.split_whitespace().flat_map(str::parse).collect::<Vec<f64>>());
    let long: Vec<_> = theirs.filter(|fields| fields[2] > 100.0).collect();
    assert!(long.len() >= 4);
    for fields in long {
        let middle = fields[0].midpoint(fields[1]);
        let ours = found.iter().find(|ours| number(ours, "end_ms") >= middle).unwrap();
        assert!(
            (number(ours, "x") - fields[3]).hypot(number(ours, "y") - fields[4]) < 15.0,
            "{fields:?}"
        );
    }
}

#[test]
fn version_1_of_tacits_csv_opens_and_is_written_the_same() {
    let file = in_checkout("tests/formats/gaze-v1.csv");
    let info = json(&mut gaze("info", &file));
    assert_eq!(
        [&info["format"], &info["screen_mm"], &info["backward_times"]],
        [&json!("tacit"), &json!([376, 301]), &json!(0)]
    );
    assert_eq!(
        info["recordings"][1],
        json!({ "name": "P02", "samples": 1, "valid": 1, "screen_px": [1280, 1024] })
    );
    assert_eq!(stdout(&mut gaze("convert", &file)), fs::read_to_string(&file).unwrap());
}
