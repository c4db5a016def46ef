//! `tacit town`, end to end.

use crate::support::manual;

use std::fs;
use std::path::Path;

use crate::support::{in_checkout, json, refusal, stdout, tacit};
use assert_cmd::Command;
use serde_json::Value;

fn town(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = tacit(&["town"]);
    command.args(line.split(' ')).current_dir(folder);
    command
}

/// A run's report, without the figure that depends on the machine or the name of its save.
fn run(folder: impl AsRef<Path>, line: &str) -> Value {
    let mut report = json(&mut town(folder, &format!("run {line}")));
    assert!(report["ns_per_decision"].take().as_f64().unwrap() > 0.0);
    report["out"].take();
    report
}

fn number(report: &Value, field: &str) -> f64 {
    report[field].as_f64().unwrap_or_else(|| panic!("no {field} in {report}"))
}

#[test]
fn the_manuals_first_town_works() {
    let folder = tempfile::tempdir().unwrap();
    manual::run_commands("docs/town.md", folder.path());
    assert_eq!(run(&folder, "first.town --days 1"), run(&folder, "--citizens 60 --days 1"));
}

fn the_manuals_own_town() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("town.toml"), manual::block("docs/town.md", "toml")).unwrap();
    fs::write(folder.path().join("librarian.xml"), manual::block("docs/town.md", "xml")).unwrap();
    folder
}

#[test]
fn the_manuals_own_role_is_explained() {
    let folder = the_manuals_own_town();
    assert!(stdout(&mut town(&folder, "check town.toml")).contains("things lacking: 0"));
    let why = json(&mut town(&folder, "why ada town.toml --at 12:00"));
    assert!(why["doing"].as_str().unwrap().starts_with("read at Library"), "{why}");
    assert_eq!(
        why["path"],
        serde_json::json!(["Citizen", "librarian", "Visit place=library pick=nearest marker=read"])
    );
    let text = stdout(&mut town(&folder, "why Bo town.toml --at 2d03:00 --weather snowy"));
    for part in [
        "Bo, day 2 03:00",
        "+ Time from=22:00",
        "- Threatened",
        "snowy",
        "00:00  sleep at Mill house",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert!(
        refusal(&mut town(&folder, "why Adda town.toml --at 12:00"))
            .contains("did you mean \"Ada\"?")
    );
}

#[test]
fn the_tree_commands_take_a_towns_words_from_its_file() {
    let folder = the_manuals_own_town();
    let tree = |line: &str| {
        let mut command = tacit(&["tree"]);
        command.args(line.split(' ')).current_dir(&folder);
        command
    };
    assert!(refusal(&mut tree("check librarian.xml")).contains("add --town"));
    assert!(refusal(&mut tree("check --town librarian.xml")).contains("in the town's file"));
    let checked = json(&mut tree("check town.toml"));
    assert_eq!(checked["layers"].as_array().unwrap().last().unwrap(), "librarian");
    assert_eq!(json(&mut tree("check --town town.toml librarian.xml")), checked);
    stdout(&mut town(&folder, "compile town.toml --out t.town"));
    assert!(stdout(&mut tree("draw t.town")).contains("Visit place=library"));
}

#[test]
fn a_town_of_nobody_is_refused_but_its_places_can_be_compiled() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty.toml"), "").unwrap();
    let places = "place = [{ name = 'Mill', kind = 'work', at = [0, 0] }]";
    fs::write(folder.path().join("places.toml"), places).unwrap();
    stdout(&mut town(&folder, "compile places.toml --out places.town"));
    for line in [
        "check empty.toml",
        "compile empty.toml --out t.town",
        "check places.toml",
        "run places.town",
    ] {
        assert!(refusal(&mut town(&folder, line)).contains("has no citizens"), "{line}");
    }
}

#[test]
fn no_result_is_written_over_a_tree_that_the_town_includes() {
    let folder = the_manuals_own_town();
    let (outer, inner) = (folder.path().join("librarian.xml"), folder.path().join("inner.xml"));
    fs::rename(&outer, &inner).unwrap();
    fs::write(outer, "<root><include path='inner.xml'/></root>").unwrap();
    for line in [
        "town run town.toml --out",
        "town run town.toml --traces",
        "town compile town.toml --out",
        "tree draw town.toml --out",
    ] {
        tacit(&[]).args(line.split(' ')).arg("inner.xml").current_dir(&folder).assert().code(2);
    }
    assert_eq!(fs::read_to_string(inner).unwrap(), manual::block("docs/town.md", "xml"));
}

#[test]
fn two_weeks_of_a_small_town_are_believable() {
    let report = run(".", "--citizens 40 --days 14 --seed 3");
    assert!(number(&report, "min_sleep_hours") >= 6.0);
    assert!(number(&report, "wet_share") > 0.05 && report["out_in_rain"] == 0);
    assert!((2.5..=3.5).contains(&number(&report, "hunts_per_week")));
    assert!(
        number(&report, "conversations") > 100.0
            && number(&report, "min_hours_between_conversations") >= 18.0
    );
    assert!(report["same_weeks"] == 0 && report["raids"] == 0 && report["simulated"] == true);
    assert!(number(&report["gestures"], "hello") > 100.0);
}

#[test]
fn the_report_notices_a_town_that_is_not_believable() {
    let folder = tempfile::tempdir().unwrap();
    let trees = "<root><BehaviorTree ID='Citizen'><Visit place='square' crowd='true' in_rain='true'/></BehaviorTree></root>";
    fs::write(folder.path().join("dull.xml"), trees).unwrap();
    let text =
        stdout(&mut town(&folder, "new --citizens 3")).replace("seed = 1", "trees = ['dull.xml']");
    fs::write(folder.path().join("town.toml"), text).unwrap();
    let report = run(&folder, "town.toml --days 7");
    assert!(
        report["min_sleep_hours"] == 0.0
            && report["same_weeks"] == 3
            && report["hunts_per_week"] == 0.0
    );
    assert!(number(&report, "out_in_rain") > 0.0);
}

#[test]
fn a_citizen_takes_at_most_320_bytes() {
    let folder = tempfile::tempdir().unwrap();
    stdout(&mut town(&folder, "new --citizens 10000 --out town.toml"));
    assert!(
        number(&json(&mut town(&folder, "compile town.toml --out t.town")), "memory_bytes")
            <= 320.0 * 10_000.0
    );
}

#[test]
fn in_a_raid_citizens_react_within_two_seconds_and_warn_the_rest() {
    let report = run(".", "--citizens 100 --days 1 --raid 12:00 --raid 17:00 --weather pleasant");
    assert!(report["raids"] == 2 && number(&report, "threatened") >= 10.0, "{report}");
    assert!(number(&report, "max_reaction_seconds") <= 2.0);
    assert!(number(&report["gestures"], "danger") > 0.0);
    // More hiding than the threatened alone could account for, at an hour each.
    assert!(
        number(&report["hours_a_day"], "hide") * 100.0 > number(&report, "threatened") * 0.5,
        "{report}"
    );
}

#[test]
fn a_run_that_is_saved_and_loaded_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--citizens 30 --seed 5 --raid 1d18:00 --raid 1d23:50";
    let unbroken = run(&folder, &format!("{flags} --days 3 --out unbroken.run"));
    run(&folder, &format!("{flags} --days 1 --out broken.run"));
    assert_eq!(run(&folder, "broken.run --days 2 --out broken.run"), unbroken);
    assert!(
        fs::read(folder.path().join("broken.run")).unwrap()
            == fs::read(folder.path().join("unbroken.run")).unwrap()
    );
    let on_saved = |args: &[&str]| {
        let mut command = crate::support::tacit(&["town"]);
        command.args(args).arg("broken.run").current_dir(&folder);
        command
    };
    on_saved(&["run", "--raid", "14:30"]).assert().code(2);
    assert!(
        crate::support::refusal(&mut on_saved(&["check"])).contains("broken.run: it is compiled")
    );
    assert_ne!(run(&folder, "--citizens 30 --seed 6 --days 1")["checksum"], unbroken["checksum"]);
}

#[test]
fn traces_are_walks_at_ten_rows_a_second() {
    let folder = tempfile::tempdir().unwrap();
    run(
        &folder,
        "--citizens 30 --days 1 --weather pleasant --traces t.csv --trace-citizens 5 --trace-seconds 400",
    );
    let text = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(text.starts_with("trace,subject,kind,t,x,y,z,yaw\nsimulated-0,citizen-0,bot,0.0,"));
    let numbers = |line: &str| line.split(',').skip(3).map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
    assert_eq!(rows.len(), 5 * 4000);
    let mut strides = 0;
    for two in rows.windows(2).filter(|two| two[1][0] > two[0][0]) {
        let (east, north) = (two[1][1] - two[0][1], two[1][2] - two[0][2]);
        assert!(east.hypot(north) < 0.2, "nobody jumps: {two:?}");
        if east.hypot(north) > 0.09 {
            strides += 1;
            assert!(
                (north.atan2(east) - two[0][4].to_radians()).cos() > 0.999,
                "they face their way: {two:?}"
            );
        }
    }
    assert!(strides > 500, "{strides}");
}

#[test]
fn the_manuals_route_to_a_score_scores_every_citizen() {
    let folder = tempfile::tempdir().unwrap();
    let mut printed = String::new();
    for line in manual::block("docs/town.md", "console").lines() {
        printed =
            stdout(tacit(&[]).args(line.split(' ').skip(2)).arg("--json").current_dir(&folder));
    }
    let distance = |line| serde_json::from_str::<Value>(line).unwrap()["distance"].as_f64();
    assert_eq!(printed.lines().filter_map(distance).count(), 20, "{printed}");
}

#[test]
fn the_check_fails_for_a_citizen_without_a_bed() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(in_checkout("tests/formats/town-v1.toml")).unwrap();
    fs::write(folder.path().join("town.toml"), format!("{text}\n[[citizen]]\nname = 'Zed'\n"))
        .unwrap();
    let wanted = format!("town.toml, line {}: Zed has no bed", text.lines().count() + 3);
    assert!(refusal(&mut town(&folder, "check town.toml")).contains(&wanted));
    assert!(number(&run(&folder, "town.toml --days 2"), "min_sleep_hours") >= 6.0);
}

#[test]
fn files_of_the_first_formats_still_run() {
    for (file, days) in [("town-v1.toml", 1), ("town-v1.town", 1), ("town-run-v1.run", 2)] {
        let report = run(in_checkout("tests/formats"), &format!("{file} --days 1"));
        assert!(
            report["citizens"] == 8
                && report["days"] == days
                && number(&report, "min_sleep_hours") >= 6.0,
            "{report}"
        );
    }
}

#[test]
fn bad_flags_and_files_are_refused_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), "seed = 4").unwrap();
    for line in [
        "run --days 0",
        "run --citizens 0",
        "run --citizens 4294967295",
        "run --days 1 --raid 2d10:00",
        "run mine.toml --citizens 5",
        "run mine.toml --out mine.toml",
        "why 0 --at 25:00",
        "compile mine.toml --out mine.toml",
    ] {
        town(&folder, line).assert().code(2);
    }
    assert!(refusal(&mut town(&folder, "new --out mine.toml")).contains("--force"));
    assert_eq!(fs::read_to_string(folder.path().join("mine.toml")).unwrap(), "seed = 4");

    let mut bytes = fs::read(in_checkout("tests/formats/town-run-v1.run")).unwrap();
    bytes[500] ^= 1;
    fs::write(folder.path().join("damaged.run"), bytes).unwrap();
    assert!(
        refusal(&mut town(&folder, "run damaged.run")).contains("damaged.run: damaged or altered")
    );
}

#[test]
fn a_saved_run_goes_on_under_an_edited_role() {
    let folder = the_manuals_own_town();
    let before = run(&folder, "town.toml --days 1 --out day1.run");
    let edited = manual::block("docs/town.md", "xml").replace("\"read\"", "\"sit\"");
    fs::write(folder.path().join("librarian.xml"), edited).unwrap();
    let doing = |flags: &str| {
        json(&mut town(&folder, &format!("why Ada day1.run --at 2d12:00{flags}")))["doing"].take()
    };
    assert!(doing("").as_str().unwrap().starts_with("read at Library"));
    assert!(doing(" --patch town.toml").as_str().unwrap().starts_with("sit at Library"));
    let after = run(&folder, "day1.run --patch town.toml --days 1 --out day2.run");
    assert!(before.get("patched").is_none() && after["patched"]["roles_lost"] == 0, "{after}");
    assert!(number(&run(&folder, "day2.run --days 1")["hours_a_day"], "sit") > 2.0);

    for line in [
        "town.toml --patch town.toml",
        "--patch town.toml",
        "day1.run --patch town.toml --out town.toml",
    ] {
        town(&folder, &format!("run {line}")).assert().code(2);
    }
    let refused = refusal(&mut town(&folder, "run day1.run --patch day2.run"));
    assert!(refused.contains("--patch day2.run: the wrong kind"), "{refused}");
}

#[test]
fn saves_of_the_first_release_take_a_patch() {
    let folder = tempfile::tempdir().unwrap();
    let tree = "<root><BehaviorTree ID='Leisure'><Do doing='admire'/></BehaviorTree></root>";
    fs::write(folder.path().join("t.xml"), tree).unwrap();
    stdout(tacit(&["tree", "compile", "--town", "t.xml", "--out", "t.tree"]).current_dir(&folder));
    for file in ["town-v1.town", "town-run-v1.run"] {
        fs::copy(in_checkout(&format!("tests/formats/{file}")), folder.path().join(file)).unwrap();
        let admired = |flags: &str| {
            let report = run(&folder, &format!("{file} --days 1{flags}"));
            report["hours_a_day"]["admire"].as_f64().unwrap_or(0.0)
        };
        assert!(admired(" --patch t.tree") > admired("") + 1.0);
    }
}
