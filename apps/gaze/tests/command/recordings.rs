//! The commands on recordings, on small simulated files.

use std::fs;

use crate::support::{in_checkout, json, json_lines, refusal, shared, stdout, tacit};
use assert_cmd::Command;
use serde_json::json;
use tacit_core::gaze::{Filter, Point, Sample, Smoother};
use tempfile::TempDir;

/// A folder with `looks.csv`: at 100 Hz, half a second each on the left, the right and the left.
fn folder() -> TempDir {
    let row = |tick: usize| format!("{},{},500\n", tick * 10, [800, 1000, 800][tick / 50]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("looks.csv"),
        format!("t_ms,x,y\n{}", (0..150).map(row).collect::<String>()),
    )
    .unwrap();
    folder
}

fn gaze(folder: &TempDir, args: &str) -> Command {
    let mut command = tacit(&["gaze"]);
    command.args(args.split(' ')).current_dir(folder);
    command
}

fn stderr(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap()
}

#[test]
fn fixations_are_a_csv_in_the_files_own_time_and_pixels() {
    let folder = folder();
    assert_eq!(
        stdout(&mut gaze(&folder, "fixations looks.csv --method idt")),
        "start_ms,end_ms,x,y\n0.0,490.0,800.0,500.0\n500.0,990.0,1000.0,500.0\n1000.0,1490.0,800.0,500.0\n"
    );
    for flags in ["--method adaptive", "--method ivt", "--min-duration-ms 0", "--filter one-euro"] {
        let found = json_lines(&mut gaze(&folder, &format!("fixations looks.csv {flags}")));
        let tens: Vec<_> =
            found.iter().map(|found| (found["x"].as_f64().unwrap() / 10.0).round()).collect();
        assert_eq!(tens, [80.0, 100.0, 80.0], "{flags}");
    }
    assert!(json_lines(&mut gaze(&folder, "fixations looks.csv --min-duration-ms 600")).is_empty());
}

#[test]
fn events_give_each_kind_its_own_columns_and_stay_within_their_trial() {
    let folder = folder();
    // At 100 Hz: a rest, a jump of 400 pixels, a rest and a blink; then 400 pixels a second.
    let row = |tick: usize| match tick {
        ..50 => format!("{},400,500,still\n", tick * 10),
        85..100 => format!("{},,,still\n", tick * 10),
        50..85 => format!("{},800,500,still\n", tick * 10),
        _ => format!("{},{},500,moving\n", tick * 10, tick * 4),
    };
    let rows: String = (0..300).map(row).collect();
    fs::write(folder.path().join("all.csv"), format!("t_ms,x,y,trial\n{rows}")).unwrap();
    let table = stdout(&mut gaze(&folder, "events all.csv"));
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(lines[0], "kind,start_ms,end_ms,x,y,to_x,to_y,amplitude_deg,peak_deg_s,trial");
    assert_eq!(lines[1], "fixation,0.0,480.0,400.0,500.0,,,,,still");
    assert!(lines[2].starts_with("saccade,490.0,500.0,400.0,500.0,800.0,500.0,9.75,"), "{table}");
    assert_eq!(lines[4], "blink,840.0,990.0,,,,,,,still");
    assert!(
        lines[5].starts_with("pursuit,1000.0,2990.0,") && lines[5].ends_with(",moving"),
        "{table}"
    );
    assert_eq!(lines.len(), 6);
    for _ in 0..2 {
        gaze(&folder, "events all.csv --json --out found.json").assert().success();
    }
}

#[test]
fn an_assumed_screen_is_told_and_a_given_one_is_used() {
    let folder = folder();
    let told = stderr(&mut gaze(&folder, "fixations looks.csv"));
    assert!(
        told.contains("assuming a common desk set-up (--screen-px 1920x1080 --screen-mm 531x299")
    );
    // From so far away, the saccades are too small to be any.
    let far = "fixations looks.csv --screen-px 1920x1080 --screen-mm 531x299 --distance-mm 20000";
    assert_eq!(
        (stderr(&mut gaze(&folder, far)), json_lines(&mut gaze(&folder, far)).len()),
        (String::new(), 1)
    );
}

#[test]
fn faulty_times_are_counted_and_never_fatal() {
    let (folder, text) = (folder(), "t_ms,x,y\n0,1,1\n10,1,1\n10,,\n5,1,1\n15,1,1\n");
    let info = json(gaze(&folder, "info -").write_stdin(text));
    let fields = ["format", "samples", "valid", "repeated_times", "backward_times"];
    assert_eq!(json!(fields.map(|field| &info[field])), json!(["csv", 5, 4, 1, 1]));
    let told = stderr(gaze(&folder, "fixations -").write_stdin(text));
    assert!(told.contains("repeated times: 1, times that step back: 1"), "{told}");
}

#[test]
fn the_next_recordings_clock_is_no_step_back() {
    let text = "subject,t_ms,x,y\na,0,1,1\na,10,1,1\nb,0,1,1\nb,10,1,1\n";
    for line in ["info -", "convert -", "convert - --json", "fixations -"] {
        let told = stderr(gaze(&folder(), line).write_stdin(text));
        assert!(!told.contains("step back"), "{line}: {told}");
    }
}

#[test]
fn bad_input_is_refused_by_line_and_leaves_an_old_result_alone() {
    let folder = folder();
    let kept = folder.path().join("kept.csv");
    fs::write(&kept, "old").unwrap();
    for (text, expected) in [
        ("", "bad.csv, line 1: the file is empty"),
        ("t_ms,x\n1,2\n", "bad.csv, line 1: the columns are \"t_ms\", \"x\""),
        ("t_ms,x,y\n1,2,3\n2,2,up\n", "bad.csv, line 3: column \"y\" has \"up\""),
    ] {
        fs::write(folder.path().join("bad.csv"), text).unwrap();
        for verb in ["fixations", "convert"] {
            let message =
                refusal(&mut gaze(&folder, &format!("{verb} bad.csv --out kept.csv --force")));
            assert!(message.contains(expected), "{message}");
        }
    }
    assert_eq!(fs::read_to_string(kept).unwrap(), "old");
    assert!(refusal(&mut gaze(&folder, "info absent.csv")).contains("absent.csv: cannot read it"));
}

#[test]
fn senseless_flags_are_bad_usage() {
    let folder = folder();
    for args in [
        "fixations looks.csv --screen-px 0x100",
        "fixations looks.csv --screen-mm 1x1",
        "fixations looks.csv --distance-mm NaN",
        "fixations looks.csv --min-duration-ms 1e99",
        "fixations looks.csv --velocity 40",
        "convert looks.csv --out ./looks.csv",
        "plot looks.csv --out a.pdf",
        "plot looks.csv --out a.svg --from-ms 5 --to-ms 1",
    ] {
        gaze(&folder, args).assert().code(2);
    }
}

#[test]
fn dwell_follows_a_region_that_moves_and_keeps_its_name_as_text() {
    let folder = folder();
    let regions = "name;x;y;width;height;from_ms\n=card;750;450;100;100;0\n=card;0;0;0;0;1250\n\"deck, top\";950;450;100;100;\n";
    fs::write(folder.path().join("regions.csv"), regions).unwrap();
    let dwell = "dwell looks.csv --regions regions.csv --method idt";
    assert_eq!(
        stdout(&mut gaze(&folder, dwell)),
        "region,time_ms,visits,transitions\n'=card,730,2,1\n\"deck, top\",490,1,1\n"
    );
    let pairs = json_lines(gaze(&folder, dwell).arg("--transitions"));
    assert_eq!(pairs[0], json!({ "from": "=card", "to": "deck, top", "count": 1 }));
    fs::write(folder.path().join("regions.csv"), "name,x,y,w,h\na,0,0,-1,1\n").unwrap();
    assert!(refusal(&mut gaze(&folder, dwell)).contains("regions.csv, line 2: column \"w\""));
}

#[test]
fn a_doubtful_result_says_what_to_check() {
    let folder = folder();
    let told = |flags: &str| stderr(&mut gaze(&folder, &format!("fixations looks.csv {flags}")));
    assert!(told("--look-ahead-ms 0").contains("give --look-ahead-ms 14 or more"));
    assert!(told("--min-duration-ms 900").contains("no fixation was found"));
    let enough = "fixations looks.csv --look-ahead-ms 14";
    assert_eq!(json_lines(&mut gaze(&folder, enough)).len(), 3);
    assert_eq!(stderr(&mut gaze(&folder, enough)).lines().count(), 1, "only the screen is noted");
}

#[test]
fn dwell_gives_zeros_for_a_recording_with_no_fixations() {
    let folder = folder();
    let seen: String = (0..50).map(|tick| format!("a,{},800,500\n", tick * 10)).collect();
    fs::write(folder.path().join("two.csv"), format!("subject,t_ms,x,y\n{seen}b,0,,\n")).unwrap();
    fs::write(folder.path().join("regions.csv"), "name,x,y,w,h\ncard,750,450,100,100\n").unwrap();
    assert_eq!(
        stdout(&mut gaze(&folder, "dwell two.csv --regions regions.csv --method idt")),
        "region,time_ms,visits,transitions,recording\ncard,490,1,0,a\ncard,0,0,0,b\n"
    );
}

#[test]
fn a_scan_path_is_drawn_over_a_screenshot_of_its_size() {
    let folder = folder();
    gaze(&folder, "plot looks.csv --screen-px 1100x600 --out heat.png").assert().success();
    let drawn = json(&mut gaze(
        &folder,
        "plot looks.csv --kind path --background heat.png --from-ms 600 --out path.svg",
    ));
    assert_eq!(drawn["fixations"], 2);
    let svg = fs::read_to_string(folder.path().join("path.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let all = |tag, name| -> Vec<_> {
        document
            .descendants()
            .filter(|node| node.tag_name().name() == tag)
            .flat_map(|node| node.attribute(name))
            .collect()
    };
    assert_eq!(
        (all("image", "width"), all("circle", "cx")),
        (vec!["1100"], vec!["1000.0", "800.0"])
    );
    assert!(
        refusal(&mut gaze(&folder, "plot looks.csv --background looks.csv --out a.svg"))
            .contains("not a PNG")
    );
}

#[test]
fn the_commands_in_the_docs_run() {
    let folder = folder();
    let put = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    put("gaze.csv", &fs::read_to_string(folder.path().join("looks.csv")).unwrap());
    put(
        "export.tsv",
        "Recording timestamp\tParticipant name\tGaze point X\tGaze point Y\n0\tP01\t1\t2\n",
    );
    put("log.txt", "clock across down\n0 1 2\n");
    put("psychopy.csv", "time,gaze_x,gaze_y\n0,-560,240\n");
    put("rows.txt", "0 7 7 100 200\n10 7 7 100 200\n20 7 7 100 200\n");
    gaze(&folder, "plot gaze.csv --screen-px 1100x600 --out level.png").assert().success();
    let docs = ["docs/gaze.md", "docs/gaze-files.md", "docs/gaze-measures.md"]
        .map(|page| fs::read_to_string(in_checkout(page)).unwrap())
        .concat();
    let docs = docs.replace("\\\n    ", "").replace("data/*.asc", "gaze.csv --stimulus dog");
    let regions = &docs[docs.find("stimulus,name,x,y").unwrap()..];
    put("stimuli.csv", regions.split("```").next().unwrap());
    let regions = &docs[docs.find("\nname,x,y").unwrap()..];
    put("regions.csv", regions.split("```").next().unwrap());
    let commands: Vec<_> =
        docs.lines().filter_map(|line| line.strip_prefix("tacit gaze ")).collect();
    assert!(commands.len() >= 8);
    for command in commands {
        gaze(&folder, command).assert().success();
    }
}

#[test]
fn the_one_euro_filter_matches_its_authors() {
    let Some(file) = shared("data/one-euro/ground_truth.csv") else { return };
    let mut smoother = Smoother::new(Filter::OneEuro { min_cutoff_mhz: 1_000, beta_mhz: 100 });
    let rows: Vec<(f64, f64, f64)> =
        csv::Reader::from_path(file).unwrap().deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 1200);
    for (seconds, noisy, expected) in rows {
        let sample =
            Sample::new((seconds * 1e6).round() as i64, Point::from_fractions(noisy, -noisy));
        let (x, y) = smoother.push(sample).point.unwrap().to_fractions();
        assert!(
            (x - expected).abs() < 1e-4 && (y + expected).abs() < 1e-4,
            "{x} for {expected} at {seconds} s"
        );
    }
}
