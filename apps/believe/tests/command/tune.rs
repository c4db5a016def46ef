//! Tuning a program.

use assert_cmd::Command;

use super::scene::{Scene, number};
use crate::support::{json, refusal};

/// A search over a game that is a shell script. Its `$1` is the speed, and `$2` the file to write.
fn tune(scene: &Scene, first_line: &str, flags: &str) -> Command {
    let tacit = env!("CARGO_BIN_EXE_tacit");
    let game = format!(
        r#"exec '{tacit}' believe bot --set "styled,speed=$1" --count 2 --seconds 30 --out "$2""#
    );
    scene.write("game.sh", first_line, [game]);
    let mut command = scene.believe("tune", flags);
    command.args(["--command", "sh game.sh {speed} {out}"]);
    command
}

#[test]
fn the_search_finds_the_humans_speed_on_any_number_of_threads() {
    let scene = Scene::new();
    let flags =
        |threads| format!("--param speed=1..9@2 --trials 25 --out best.json --threads {threads}");
    let mut tuned = json(&mut tune(&scene, "", &flags(1)));
    assert!((number(&tuned["parameters"]["speed"]) - 5.0).abs() < 0.5, "{}", tuned["params"]);
    assert!(
        number(&tuned["validation"]["distance"]) < number(&tuned["validation"]["start_distance"])
    );
    assert_eq!(json(&mut tune(&scene, "", &flags(3))), tuned);
    assert_eq!(tuned.as_object_mut().unwrap().remove("out").unwrap(), "best.json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&scene.read("best.json")).unwrap(), tuned);
}

#[test]
fn a_crash_a_hang_or_rubbish_costs_one_trial() {
    let scene = Scene::new();
    let moods =
        r#"case $1 in 1) exit 3;; 2) sleep 600;; 3) echo rubbish >"$2"; exit;; 4) exit;; esac"#;
    let tuned = json(&mut tune(
        &scene,
        moods,
        "--param speed=1..12:int@1 --trials 13 --timeout 5 --threads 2",
    ));
    assert_eq!((number(&tuned["failed"]), number(&tuned["parameters"]["speed"])), (5.0, 5.0));
    for cause in ["failed", "time limit", "header", "wrote no file"] {
        let mut failures = tuned["trials"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|trial| trial["failure"].as_str());
        assert!(failures.any(|failure| failure.contains(cause)), "{cause}");
    }
}

#[test]
fn a_first_trial_that_stands_still_does_not_set_the_length() {
    let still = r#"[ $1 = 1 ] && { printf 't,x,y\n0,0,0\n0.1,0,0\n' >"$2"; exit; }"#;
    let tuned = json(&mut tune(&Scene::new(), still, "--param speed=3..7@1 --trials 4"));
    assert_eq!((number(&tuned["failed"]), number(&tuned["seconds"])), (1.0, 30.0));
}

#[test]
fn ctrl_c_keeps_the_best_so_far_and_blames_no_trial() {
    let interrupt = "[ $1 = 5 ] || { kill -INT $PPID; sleep 600; }";
    let scene = Scene::new();
    let ended = tune(&scene, interrupt, "--param speed=1..9@5 --threads 1").assert().success();
    let output = ended.get_output();
    assert!(output.stdout.starts_with(b"speed=5\n"));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("failed"));
}

#[test]
fn a_search_that_cannot_work_ends_soon_with_the_reason() {
    let scene = Scene::new();
    let broken = refusal(&mut tune(
        &scene,
        "echo no licence >&2; exit 1",
        "--param speed=1..9 --trials 9999",
    ));
    assert!(broken.contains("all 49 trials failed") && broken.contains("no licence"), "{broken}");
    assert!(refusal(&mut tune(&scene, "", "--param pace=1..9")).contains("{speed}"));
    assert!(
        refusal(&mut tune(&scene, "", "--param speed=1..9 --param a=0..1"))
            .contains("never uses {a}")
    );
    assert!(
        refusal(&mut scene.believe("tune", "--param a=0..1 --command ./absent-{a}"))
            .contains("cannot start")
    );
    tune(&scene, "", "--param speed=9..1").assert().code(2);
}
