//! Made-up files in the shapes of real ones, each of which was once misread.

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::support::{in_checkout, json, json_lines, refusal, stdout, tacit};

/// The fixations that most of the files hold.
const THREE: [[f64; 2]; 3] = [[400.0, 300.0], [1400.0, 700.0], [960.0, 540.0]];

fn gaze(line: &str) -> Command {
    let mut command = tacit(&["gaze"]);
    command.args(line.split(' ')).current_dir(in_checkout("apps/gaze/tests/cases"));
    command
}

/// These fields of each row that a command prints.
fn fields(command: &mut Command, names: &[&str]) -> Value {
    let fields = |row: Value| names.iter().map(|name| row[name].clone()).collect::<Value>();
    json_lines(command).into_iter().map(fields).collect()
}

#[track_caller]
fn assert_fixations(line: &str, expected: &[[f64; 2]]) {
    let found = fields(&mut gaze(&format!("fixations {line}")), &["x", "y"]);
    let found: Vec<[f64; 2]> = serde_json::from_value(found).unwrap();
    let is_near = |(a, b): (&[f64; 2], &[f64; 2])| (a[0] - b[0]).hypot(a[1] - b[1]) < 5.0;
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?}");
}

#[track_caller]
fn assert_stops(line: &str, words: &[&str]) {
    let message = refusal(&mut gaze(line));
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    gaze(line).assert().stdout("");
}

#[test]
fn each_export_is_recognised_and_its_lost_eyes_are_left_out() {
    for (file, expected) in [
        ("pygaze-tobii.tsv", json!(["pygaze", 90, 60])),
        ("eyetribe.tsv", json!(["eyetribe", 90, 90])),
        ("smi.txt", json!(["smi", 30, 30])),
        ("eprime.gazedata", json!(["e-prime", 180, 180])),
        ("sample-report.tsv", json!(["eyelink-report", 200, 200])),
        ("neon-blink.csv", json!(["pupil-neon", 160, 116])),
        ("confidence.csv", json!(["csv", 60, 30])),
    ] {
        assert_eq!(
            fields(&mut gaze(&format!("info {file}")), &["format", "samples", "valid"])[0],
            expected
        );
    }
    assert_fixations("pygaze-tobii.tsv", &[THREE[1]; 2]);
    assert_fixations("eyetribe.tsv", &THREE);
    assert_fixations("neon-blink.csv", &[[800.0, 600.0]; 2]);
    assert_fixations("confidence.csv", &THREE[..1]);
    assert_fixations("confidence.csv --min-confidence 0", &THREE[..2]);
    assert_eq!(
        fields(&mut gaze("info smi.txt"), &["screen_px", "screen_mm", "distance_mm", "rate_hz"])[0],
        json!([[1280, 1024], [376, 301], 600, 60.0])
    );
}

#[test]
fn bunched_stamps_give_what_even_ones_do() {
    for file in ["even-stamps.csv", "paired-stamps.csv", "coarse-seconds.csv"] {
        assert_fixations(file, &THREE);
        let rate_hz = json(&mut gaze(&format!("info {file}")))["rate_hz"].as_f64().unwrap();
        assert!(rate_hz > 115.0 && rate_hz < 250.0, "{file}: {rate_hz}");
    }
}

#[test]
fn e_prime_keeps_its_fine_clock_with_or_without_flags() {
    for flags in ["", " --x-column XGazePosLeftEye --y-column YGazePosLeftEye"] {
        assert_eq!(
            json(&mut gaze(&format!("info eprime.gazedata{flags}")))["columns"][0],
            "TETTime"
        );
        assert_eq!(json_lines(&mut gaze(&format!("fixations eprime.gazedata{flags}"))).len(), 3);
    }
    assert_stops("fixations eprime.gazedata --time-column TimestampSec", &["--time-column"]);
}

#[test]
fn info_shows_the_columns_units_and_origin() {
    let line = "info height-units.csv --units height";
    assert_eq!(
        fields(&mut gaze(line), &["columns", "time_unit", "units", "origin", "y_direction"])[0],
        json!([["time", "gaze_x", "gaze_y"], "s", "height", "centre", "up"])
    );
    let shown = stdout(&mut gaze(line));
    assert!(
        shown.contains("time (time in s), gaze_x (x)") && shown.contains("centre, y up"),
        "{shown}"
    );
}

#[test]
fn positions_from_the_middle_stop_until_the_flags_place_them() {
    for (file, flags) in [
        ("centre-origin.csv", "--origin centre"),
        ("centre-origin-y-up.csv", "--origin centre --y-direction up"),
        ("height-units.csv", "--units height"),
    ] {
        for verb in ["info", "fixations", "convert", "dwell --regions regions.csv"] {
            assert_stops(&format!("{verb} {file}"), &["--origin", "--y-direction", "--units"]);
        }
        assert_stops(&format!("live --source file:{file},speed=max --json"), &["gaze convert"]);
        assert_fixations(&format!("{file} {flags}"), &THREE);
    }
    assert_stops("fixations height-units.csv --origin centre", &["--units height"]);
    assert_stops("fixations plain.csv --screen-px 640x480", &["--screen-px", "--allow-off-screen"]);
    assert_fixations("plain.csv --screen-px 640x480 --allow-off-screen", &THREE);
}

#[test]
fn no_fixation_spans_two_trials_or_people() {
    for (file, expected) in [
        ("trials-one-clock.csv", json!([["P1", "1"], ["P1", "2"]])),
        ("trials.asc", json!([[null, "1"], [null, "2"]])),
        ("sample-report.tsv", json!([["s1", "1"], ["s2", "1"]])),
    ] {
        let labels = |command: &mut Command| fields(command, &["recording", "trial"]);
        assert_eq!(labels(&mut gaze(&format!("fixations {file}"))), expected);
        let converted = stdout(&mut gaze(&format!("convert {file}")));
        assert_eq!(labels(gaze("fixations -").write_stdin(converted)), expected);

        let played = stdout(&mut gaze(&format!("live --source file:{file},speed=max --json")));
        assert_eq!(played.matches(r#""event":"fixation""#).count(), 2, "{played}");
    }
    assert!(stdout(&mut gaze("fixations trials.asc")).starts_with("start_ms,end_ms,x,y,trial\n"));
    assert_eq!(fields(&mut gaze("fixations trials.asc --trial 2"), &["trial"]), json!([["2"]]));
}

#[test]
fn dwell_gives_a_block_for_each_person_and_trial() {
    let rows = json_lines(&mut gaze("dwell people-and-trials.csv --regions regions.csv"));
    let visited = rows.iter().filter(|row| row["visits"] == 1);
    let labels: Vec<_> = visited.map(|row| json!([row["recording"], row["trial"]])).collect();
    assert_eq!(json!(labels), json!([["P1", "1"], ["P1", "2"], ["P2", "1"], ["P2", "2"]]));
    assert!(rows.len() == 16 && rows.iter().all(|row| row["transitions"] == 0));
}

#[test]
fn a_scan_path_draws_no_line_between_trials() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("path.svg");
    gaze("plot people-and-trials.csv --kind path --out").arg(&out).assert().success();
    let svg = std::fs::read_to_string(out).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let route = document.descendants().find_map(|node| node.attribute("d")).unwrap();
    assert_eq!((route.matches('M').count(), route.matches('L').count()), (4, 0));
}

#[test]
fn what_is_not_gaze_on_a_screen_is_refused() {
    assert_stops("fixations face-tracker.csv", &["the x column is missing"]);
    assert_stops("fixations jspsych.json", &["it is JSON"]);
}

#[test]
fn a_rate_stands_in_for_the_times() {
    assert_stops("fixations no-time.csv", &["--rate-hz"]);
    assert_fixations("no-time.csv --rate-hz 60", &THREE);
    assert_eq!(json(&mut gaze("info no-time.csv --rate-hz 60"))["last_ms"], 1483.333);
}

#[test]
fn a_bad_row_stops_the_reading_unless_such_rows_are_skipped() {
    for (file, line, expected) in
        [("totals-row.csv", "line 92", [90, 1]), ("garbled-row.tsv", "line 32", [59, 2])]
    {
        assert_stops(&format!("fixations {file}"), &[line, "--skip-bad-rows"]);
        let info = json(&mut gaze(&format!("info {file} --skip-bad-rows")));
        assert_eq!(json!([info["samples"], info["skipped_rows"]]), json!(expected));
        assert_eq!(info["recordings"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_flag_that_can_do_nothing_is_refused() {
    for line in [
        "fixations trials.asc --recording-column subject",
        "fixations trials.asc --time-unit s",
        "fixations trials.asc --units deg",
        "fixations trials.asc --x-column 2 --y-column 3",
        "fixations plain.csv --trial 1",
        "fixations plain.csv --recording P1",
        "fixations plain.csv --min-confidence 0.5",
        "fixations eyetribe.tsv --time-column timestamp --time-unit s",
        "dwell plain.csv --regions regions.csv --stimulus img1",
    ] {
        assert_stops(line, &["can do nothing"]);
    }
    gaze("fixations plain.csv --rate-hz 60 --time-unit s").assert().code(2);
    gaze("plot plain.csv --kind path --blur 2 --out never.svg").assert().code(2);
}

#[test]
fn regions_in_other_units_stop_or_are_placed() {
    assert_stops("dwell plain.csv --regions regions-thousands.csv", &["line 3", "thousands"]);
    let line = "dwell plain.csv --regions regions-fractions.csv";
    assert_stops(line, &["line 2", "--region-units fraction"]);
    let found = fields(gaze(line).args(["--region-units", "fraction"]), &["region", "visits"]);
    assert_eq!(found, json!([["a", 1], ["b", 1]]));
    assert_stops("dwell plain.csv --regions regions.csv --region-units fraction", &["units px"]);
}

#[test]
fn each_stimulus_has_its_own_regions() {
    let line = "dwell - --regions regions-per-stimulus.csv";
    let row = |tick: u32| format!("{},img{}.png,{},400,300\n", tick / 50, 1 + tick / 50, tick * 10);
    let text = format!("trial,stimulus,t_ms,x,y\n{}", (0..100).map(row).collect::<String>());
    assert_eq!(
        fields(gaze(line).write_stdin(text), &["trial", "stimulus", "region", "visits"]),
        json!([["0", "img1.png", "face", 1], ["1", "img2.png", "face", 0]])
    );
    let line = "dwell plain.csv --regions regions-per-stimulus.csv";
    assert_stops(line, &["--stimulus-column", "--stimulus"]);
    let found = fields(gaze(line).args(["--stimulus", "img2"]), &["stimulus", "visits"]);
    assert_eq!(found, json!([["img2", 1]]));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "a\u{1b}[2J\u{9b}b");
    let regions = folder.path().join("regions.csv");
    std::fs::write(&regions, format!("name,x,y,w,h\n{name},0,0,900,900\n")).unwrap();
    let rows: String =
        (0..50).map(|tick| format!("{name},{name},{},400,300\n", tick * 10)).collect();
    let dwell = format!("dwell - --regions {}", regions.display());
    for line in ["info -", "fixations -", "convert -", &dwell] {
        for json in [&[][..], &["--json"]] {
            let text = format!("subject,trial,t_ms,x\u{1b},y\n{rows}");
            let shown = stdout(gaze(line).args(json).write_stdin(text));
            assert!(shown.contains("[2J") && !shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
        }
    }
}

#[test]
fn version_2_of_tacits_csv_opens_and_is_written_the_same() {
    let file = in_checkout("tests/formats/gaze-v2.csv");
    let found = fields(gaze("convert").arg(&file), &["t_ms", "recording", "trial", "stimulus"]);
    assert_eq!(found[3], json!([0.0, "P01", "2", "cat.png"]));
    assert_eq!(stdout(gaze("convert").arg(&file)), std::fs::read_to_string(file).unwrap());
}
