//! Baselines.

use tacit_believe::Baseline;

use super::scene::{HEADER, Row, Scene, changed, rows};
use crate::support::{in_checkout, json, refusal};

const CHECK: &str = "bots.csv --baseline-file base.json";

/// Six traces of one subject.
fn write_guard(scene: &Scene, set: &str, seed: u64, change: fn(&mut Row)) {
    let rows = changed(&rows("night", set, 6, 40.0, seed), change);
    let line = |row: &Row| row.line("bot").replacen(&format!(",{}", row.trace), ",guard", 1);
    scene.write("bots.csv", HEADER, rows.iter().map(line));
}

fn with_baseline() -> Scene {
    let scene = Scene::new();
    write_guard(&scene, "styled,glances=2", 1, |_| {});
    assert!(refusal(&mut scene.believe("check", CHECK)).contains("--update"));
    let stored = json(&mut scene.believe("check", &format!("{CHECK} --update --seconds 30")));
    assert_eq!(stored["out"], "base.json");
    scene
}

#[test]
fn another_night_passes_and_a_worse_bot_fails() {
    let scene = with_baseline();
    let stored = scene.read("base.json");
    for (set, seed) in [("styled,glances=2", 1), ("styled,glances=2", 2), ("styled", 3)] {
        write_guard(&scene, set, seed, |_| {});
        let verdict = json(&mut scene.believe("check", CHECK));
        assert!(verdict["passed"] == true && verdict["seconds"] == 30.0, "{verdict}");
    }
    write_guard(&scene, "plain", 1, |_| {});
    let failed = scene.believe("check", CHECK).assert().code(1);
    assert!(String::from_utf8_lossy(&failed.get_output().stdout).contains("guard: WORSE"));
    scene.believe("check", &format!("{CHECK} --tolerance 50")).assert().success();
    assert_eq!(scene.read("base.json"), stored);
}

#[test]
fn a_failure_that_rests_on_one_trace_says_so() {
    let scene = Scene::new();
    scene.write_bots(&rows("b", "styled", 2, 40.0, 1));
    scene.believe("check", &format!("{CHECK} --update")).assert().success();
    scene.write_bots(&rows("b", "plain", 2, 40.0, 1));
    assert!(refusal(&mut scene.believe("check", CHECK)).contains("worse by chance"));
}

#[test]
fn a_bot_cannot_pass_by_giving_less_to_measure() {
    let scene = with_baseline();
    let changes: [fn(&mut Row); 2] = [|row| (row.x, row.y) = (0.0, 0.0), |row| row.yaw = f64::NAN];
    for change in changes {
        write_guard(&scene, "styled", 1, change);
        assert!(refusal(&mut scene.believe("check", CHECK)).contains("no longer be compared"));
    }
}

#[test]
fn a_baseline_that_does_not_apply_is_refused() {
    let scene = with_baseline();
    scene.believe("check", &format!("{CHECK} --seconds 20")).assert().code(2);
    let stored = scene.read("base.json");
    scene.write_humans(&rows("h", "styled", 12, 40.0, 8));
    assert!(refusal(&mut scene.believe("check", CHECK)).contains("not those that the baseline"));
    let cases = [
        (stored.replace("\"version\": 2", "\"version\": 3"), "upgrade Tacit"),
        (stored[..stored.len() / 2].into(), "not a usable baseline"),
        (stored.replace("turn:", "spin:"), "not a signature"),
        ("[]".into(), "its kind"),
    ];
    for (text, cause) in cases {
        scene.write("base.json", &text, []);
        let message = refusal(&mut scene.believe("check", CHECK));
        assert!(message.contains("base.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn every_format_still_opens() {
    for name in ["believe-baseline-v1.json", "believe-baseline-v2.json"] {
        let baseline = Baseline::read(&in_checkout("tests/formats").join(name)).unwrap();
        let options = baseline.options().unwrap();
        assert_eq!((options.seconds, options.blend.features().count()), (Some(60.0), 12));
    }
}

#[test]
fn a_baseline_that_was_measured_another_way_asks_for_an_update() {
    let scene = with_baseline();
    let old = std::fs::read_to_string(in_checkout("tests/formats/believe-baseline-v1.json"));
    scene.write("base.json", &old.unwrap(), []);
    let message = refusal(&mut scene.believe("check", CHECK));
    assert!(message.contains("measured another way") && message.contains("--update"), "{message}");
    scene.believe("check", &format!("{CHECK} --update")).assert().success();
    scene.believe("check", CHECK).assert().success();
}
