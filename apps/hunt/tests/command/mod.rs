//! `tacit hunt`, end to end, on boards small enough to learn in moments.

use std::fs;
use std::path::Path;

use crate::support::{in_checkout, json, refusal, stdout, tacit};
use assert_cmd::Command;
use serde_json::Value;
use tacit_core::hunt::Policy;
use tempfile::{TempDir, tempdir};

const SMALL: &str = "--size 5 --view 3";

/// `tacit hunt` with the words of `line`, in `folder`.
fn hunt(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = tacit(&["hunt"]);
    command.args(line.split_whitespace()).current_dir(folder);
    command
}

/// A folder that holds `run`, trained with these flags, and what training printed.
fn trained(flags: &str) -> (TempDir, Value) {
    let folder = tempdir().unwrap();
    let report = json(&mut hunt(&folder, &format!("train {SMALL} {flags} --out run")));
    (folder, report)
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn a_pair_learns_and_its_export_plays_the_same() {
    let (folder, report) = trained("--episodes 20000");
    assert!(number(&report["success_rate"]) >= 0.98 && number(&report["mean_turns"]) < 10.0);
    assert!(number(&report["turns"]) > 20_000.0 && number(&report["seconds"]) > 0.0);
    assert_eq!(report["talk_rate"], 0.0);

    let export = json(&mut hunt(&folder, "export run --out policy"));
    let bytes = read(&folder, "policy");
    assert_eq!(export["bytes"], Policy::open(&bytes).unwrap().rules().policy_len());
    let eval = |file| json(&mut hunt(&folder, &format!("eval {file} --episodes 1000")));
    assert_eq!(eval("run"), eval("policy"));
    assert!(number(&eval("policy")["success_rate"]) >= 0.98);
}

#[test]
fn a_seed_fixes_the_bytes_even_across_a_resume() {
    let flags = "--history 1 --memory 2 --talk --escaping";
    let (whole, report) = trained(&format!("{flags} --seed 4 --episodes 3000"));
    let (other, _) = trained(&format!("{flags} --seed 5 --episodes 3000"));
    let (halves, _) = trained(&format!("{flags} --seed 4 --episodes 1111"));
    assert!(
        refusal(&mut hunt(&halves, "train --resume run --out run")).contains("already played 1111")
    );
    stdout(&mut hunt(&halves, "train --resume run --episodes 3000 --out run"));
    assert!(read(&whole, "run") == read(&halves, "run"));
    assert!(read(&whole, "run") != read(&other, "run"));
    assert!(number(&report["talk_rate"]) > 0.0);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_what_was_learned() {
    use std::process::{Command, Stdio};

    let folder = tempdir().unwrap();
    let line = format!("hunt train {SMALL} --episodes 1000000000000 --out run --json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
    command
        .args(line.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The handler's thread shows that the signal will be caught.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before the signal");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && report["interrupted"] == true);
    assert!(String::from_utf8_lossy(&output.stderr).contains("--resume run"));

    let goal = report["episodes"].as_u64().unwrap() + 100;
    stdout(&mut hunt(&folder, &format!("train --resume run --episodes {goal} --out run")));
    assert!(read(&folder, "run") == read(&trained(&format!("--episodes {goal}")).0, "run"));
}

#[test]
fn scrambling_costs_nothing_without_a_history() {
    let (folder, _) = trained("--episodes 5000");
    let eval = |flag| json(&mut hunt(&folder, &format!("eval run --episodes 500 {flag}")));
    assert_eq!(eval(""), eval("--scramble-history"));
    let found = json(&mut hunt(&folder, "explain run --episodes 500"));
    for (scramble, loss) in [("scrambled", "success_lost"), ("borrowed", "turns_lost")] {
        assert_eq!(found[scramble][loss]["ci95"], serde_json::json!([0.0, 0.0]));
    }
}

#[test]
fn the_built_in_pair_signals_and_listens() {
    let folder = tempdir().unwrap();
    let found = json(&mut hunt(&folder, "explain --episodes 500"));
    // The pair's moves say little about whether the target is seen (0.025 bits), so the bound is
    // set against hunters that move at random. They say much more about where it is.
    let random = json(&mut hunt(&folder, "explain --episodes 500 --epsilon 1"));
    assert!(number(&found["bits"]) > 0.02 && number(&random["bits"]) < 0.001);
    assert!(number(&found["hunters"][0]["place_bits"]) > 0.5);
    // 40,000 episodes give 0.525, and 500 alone would give 0.72.
    assert!(number(&found["hunters"][0]["place_bits"]) < 0.55);
    assert!(number(&random["hunters"][0]["place_bits"]) < 0.1);
    assert!(number(&found["borrowed"]["turns_lost"]["ci95"][0]) > 1.0);
    assert!(stdout(&mut hunt(&folder, "explain --episodes 200")).contains("are listened to"));

    stdout(&mut hunt(&folder, "export --history 2 --shared --out policy"));
    let turns = |flag| {
        number(
            &json(&mut hunt(&folder, &format!("eval policy --episodes 500 {flag}")))["mean_turns"],
        )
    };
    assert!(turns("--scramble-history") > turns("") + 1.0);
}

#[test]
fn an_episode_is_printed_and_saved_as_an_animation() {
    let folder = tempdir().unwrap();
    let episode = json(&mut hunt(&folder, "watch --out episode.svg"));
    assert_eq!(episode["out"], "episode.svg");
    let turns = episode["turns"].as_u64().unwrap() as usize;
    assert!(stdout(&mut hunt(&folder, "watch")).contains(&format!("turn {turns}: caught")));

    let svg = String::from_utf8(read(&folder, "episode.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let second_hunter = document.descendants().rfind(|node| node.has_tag_name("animateTransform"));
    let drawn = second_hunter.unwrap().attribute("values").unwrap().split(';').take(turns + 1);
    let played = episode["frames"].as_array().unwrap().iter().map(|frame| &frame["hunters"][1]);
    assert!(drawn.eq(played.map(|cell| format!("{} {}", cell["x"], cell["y"]))));
}

#[test]
fn experiments_give_curves_and_verdicts_whatever_the_threads() {
    let folder = tempdir().unwrap();
    for (experiment, charts) in [(1, &["success", "turns"][..]), (2, &["talk"])] {
        let line =
            format!("experiment {experiment} {SMALL} --episodes 200 --seeds 2 --out results");
        let results = json(&mut hunt(&folder, &format!("{line} --threads 1")));
        assert_eq!(results, json(&mut hunt(&folder, &format!("{line} --threads 3"))));
        assert!(
            results["claims"].as_array().unwrap().iter().all(|claim| claim["verdict"].is_string())
        );
        assert_eq!(results["out"], "results");
        let talk = number(&results["conditions"][1]["talk_rate"]["mean"]);
        assert_eq!(talk > 0.0, experiment == 2);

        let text = |name: &str| {
            String::from_utf8(read(&folder, &format!("results/experiment-{experiment}-{name}")))
                .unwrap()
        };
        assert_eq!(text("curves.csv").lines().count(), 1 + 2 * 2 * 50);
        assert!(text("results.md").contains("Published claim"));
        for chart in charts {
            roxmltree::Document::parse(&text(&format!("{chart}.svg"))).unwrap();
        }
    }
}

#[test]
fn damaged_and_foreign_files_are_refused_by_name() {
    let (folder, _) = trained("--episodes 100");
    stdout(&mut hunt(&folder, "export run --out policy"));
    for whole in [read(&folder, "run"), read(&folder, "policy")] {
        let mut altered = whole.clone();
        altered[whole.len() / 2] ^= 1;
        let cases = [
            (&whole[..whole.len() - 1], "truncated"),
            (&altered[..], "altered"),
            (&[&whole[..], b"x"].concat(), "extra bytes"),
            (b"", "truncated"),
            (b"t,x,y\n", "not a Tacit file"),
        ];
        for (bytes, cause) in cases {
            fs::write(folder.path().join("bad.hunt"), bytes).unwrap();
            let message = refusal(&mut hunt(&folder, "eval bad.hunt"));
            assert!(message.contains("bad.hunt") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let (folder, _) = trained("--episodes 100");
    let before = read(&folder, "run");
    stdout(&mut hunt(&folder, "export run --out policy"));
    for (line, reason) in [
        ("eval policy --history 2", "policy: made for other rules: its history is 0, not 2"),
        ("train --resume run --talk --out run", "made for other rules: its talk"),
        ("train --resume run --seed 9 --episodes 200 --out run", "its own seed"),
        ("train --resume policy --out run", "exported policy"),
        ("train --history 9 --out run", "798 GiB"),
        ("train --history 4000000000 --memory 4000000000 --out run", "GiB"),
        ("train --out nowhere/run", "folder does not exist"),
        ("watch missing", "cannot read"),
    ] {
        let message = refusal(&mut hunt(&folder, line));
        assert!(message.contains(reason), "{line}: {message}");
    }
    for line in ["eval run --epsilon nan", "eval run --episodes 0", "eval", "experiment 3", "train"]
    {
        hunt(&folder, line).assert().code(2);
    }
    for (line, reason) in [
        ("train --size 5 --out run", "--view is 7, and must be odd"),
        ("experiment 1 --turn-limit 0", "--turn-limit is 0, and must be from 1"),
        ("export run --out ./run", "would be lost"),
        ("watch --out episode.gif", "end --out in .svg"),
    ] {
        let output = hunt(&folder, line).assert().code(2).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{line}");
    }
    assert!(read(&folder, "run") == before);
}

#[test]
fn files_of_the_first_format_still_open() {
    let (formats, folder) = (in_checkout("tests/formats"), tempdir().unwrap());
    for file in ["hunt-run-v1.hunt", "hunt-policy-v1.policy"] {
        let result = json(&mut hunt(&formats, &format!("eval {file} {SMALL} --episodes 500")));
        assert!(number(&result["success_rate"]) >= 0.98 && number(&result["mean_turns"]) < 10.0);
    }
    let mut resume = hunt(&formats, "train --resume hunt-run-v1.hunt --episodes 21000 --out");
    assert!(number(&json(resume.arg(folder.path().join("run")))["mean_turns"]) < 10.0);
}

#[test]
fn the_pages_partner_is_measured_without_a_file_and_no_interval_claims_certainty() {
    let folder = tempdir().unwrap();
    let result = json(&mut hunt(&folder, "eval --people --episodes 100"));
    let mower = &result["people"][0];
    assert_eq!(number(&mower["success_rate"]), 1.0, "{result}");
    // Wilson's interval for 100 of 100 starts at 100 / (100 + 1.96²).
    let [low, high] = [0, 1].map(|end| number(&mower["success_rate_ci95"][end]));
    assert!((low - 0.963).abs() < 1e-4 && high == 1.0, "{mower}");
    assert!(refusal(&mut hunt(&folder, "eval --people --history 1")).contains("page's partner"));
}

#[test]
fn a_run_with_people_resumes_with_them_and_is_tested_on_strangers() {
    let (folder, report) = trained("--people --history 1 --episodes 30000");
    assert!(report["people"] == true && report["rules"]["shared"] == true);
    let stored = in_checkout("tests/formats/hunt-run-v2.hunt");
    let line = format!("train {SMALL} --people --history 1 --episodes 100 --out half");
    json(&mut hunt(&folder, &line));
    json(&mut hunt(&folder, "train --resume half --episodes 30000 --out half"));
    assert!(read(&folder, "half") == read(&folder, "run"));
    assert!(
        json(hunt(&folder, "train --episodes 200 --out old --resume").arg(stored))["people"]
            == true
    );

    let result = json(&mut hunt(&folder, "eval run --people --episodes 200"));
    let people = result["people"].as_array().unwrap();
    assert!(
        people.len() == 5 && people.iter().all(|it| number(&it["success_rate"]) > 0.9),
        "{result}"
    );
    let (folder, _) = trained("--episodes 10");
    let line = "train --resume run --people --episodes 20 --out run";
    assert!(refusal(&mut hunt(&folder, line)).contains("its own kind"));
}
