//! `gaze measures`, and the regions of `gaze fixations` and `gaze dwell`.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{json_lines, refusal, stdout, tacit};

const REGIONS: &str = "stimulus,name,x,y,radius,points\ndog,face,300,540,100,\n\
                       cat,=tail,,,,1400 400; 1800 400; 1600 800\n";

/// Two people who see a dog and a cat, for a second each, and look left and then right.
fn study() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for person in ["Ann", "Bo"] {
        let row = |tick: usize| {
            let (stimulus, x) = (["dog", "cat"][tick / 100], [300, 1600][tick / 50 % 2]);
            format!("{person},{},{stimulus}.png,{},{x},540,3.5\n", tick / 100, 5_000 + tick * 10)
        };
        let rows: String = (0..200).map(row).collect();
        let text = format!("participant,trial,image,t_ms,x,y,pupil\n{rows}");
        fs::write(folder.path().join(person), text).unwrap();
    }
    fs::write(folder.path().join("regions"), REGIONS).unwrap();
    folder
}

fn run(folder: &TempDir, line: &str) -> Command {
    let mut command = tacit(&format!("gaze {line}").split(' ').collect::<Vec<_>>());
    command.current_dir(folder);
    command
}

#[test]
fn a_study_has_a_row_for_each_person_trial_and_region_that_its_fixations_add_up_to() {
    let folder = study();
    let rows = json_lines(&mut run(&folder, "measures Ann Bo --regions regions"));
    let keys = |row: &Value| {
        ["file", "recording", "trial", "stimulus", "region"].map(|it| row[it].clone())
    };
    assert_eq!(rows.len(), 4);
    assert_eq!(keys(&rows[0]), ["Ann", "Ann", "0", "dog.png", "face"]);
    assert_eq!(keys(&rows[3]), ["Bo", "Bo", "1", "cat.png", "=tail"]);

    let fixations = json_lines(&mut run(&folder, "fixations Bo --regions regions"));
    let regions: Vec<_> = fixations.iter().map(|it| it["region"].as_str()).collect();
    assert_eq!(regions, [Some("face"), None, None, Some("=tail")]);
    assert_eq!(rows[3]["dwell_ms"], fixations[3]["duration_ms"]);
    assert_eq!(rows[3]["first_fixation_ms"], fixations[3]["start_ms"].as_f64().unwrap() - 6_000.0);
    let dwell = json_lines(&mut run(&folder, "dwell Bo --regions regions"));
    assert_eq!(dwell[1]["time_ms"].as_f64(), rows[3]["dwell_ms"].as_f64());

    let table = stdout(&mut run(&folder, "measures Ann Bo --regions regions --quality trials"));
    assert!(table.lines().nth(2).unwrap().starts_with("Ann,Ann,1,cat.png,1,'=tail,"), "{table}");
    assert_eq!(fs::read_to_string(folder.path().join("trials")).unwrap().lines().count(), 5);
}

#[test]
fn an_unreadable_file_is_reported_and_the_rest_are_done() {
    let folder = study();
    fs::write(folder.path().join("torn"), "t_ms,x,y\n0,1,2\n10,oops,2\n20,1,2\n").unwrap();
    let failure =
        refusal(&mut run(&folder, "measures Ann torn gone Bo --regions regions --out table"));
    for part in ["torn, line 3", "gone: ", "2 of 4 files"] {
        assert!(failure.contains(part), "{failure}");
    }
    let whole = stdout(&mut run(&folder, "measures Ann Bo --regions regions --threads 1"));
    assert_eq!(fs::read_to_string(folder.path().join("table")).unwrap(), whole);

    refusal(&mut run(&folder, "measures torn gone --regions regions --out table"));
    assert_eq!(fs::read_to_string(folder.path().join("table")).unwrap(), whole);
}

#[test]
fn regions_for_another_screen_stop_the_measures() {
    let folder = study();
    fs::write(folder.path().join("wide"), "name,x,y,w,h\nright,1920,0,1920,2160\n").unwrap();
    let failure = refusal(&mut run(&folder, "measures Ann --regions wide"));
    assert!(failure.contains("\"right\" is off the screen of 1920x1080"), "{failure}");
    stdout(&mut run(&folder, "measures Ann --regions wide --allow-off-screen"));
    run(&folder, "dwell Ann --regions wide")
        .assert()
        .success()
        .stderr(predicates::str::contains("another screen"));
}

#[test]
fn flags_that_make_no_sense_are_bad_usage() {
    let folder = study();
    for flags in
        ["--window-ms 900..200", "--window-ms 200", "--stimulus dog", "--out a --quality a"]
    {
        run(&folder, &format!("measures Ann {flags}")).assert().code(2);
    }
    run(&folder, "dwell Ann").assert().code(2);
}
