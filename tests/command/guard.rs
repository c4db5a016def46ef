//! No command replaces what cannot be made again, and each replaces its own earlier result.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{in_checkout, refusal, stdout, tacit};

/// Quick commands that end in the flag for a file to write, in a folder from [`inputs`]. Each `#`
/// is a digit that changes the result.
const RESULTS: &[&str] = &[
    "believe bot --count 1 --seconds # --out",
    "believe check --humans people bots --update --baseline-file",
    "believe report --humans people bots --seed # --out",
    "believe tune --humans people --waypoint-bot --trials # --out",
    "gaze dwell gaze --regions regions --tolerance-deg # --out",
    "gaze dwell gaze --regions regions --json --out",
    "gaze dwell gaze --regions regions --transitions --out",
    "gaze fixations gaze --out",
    "gaze intent looks-# --out",
    "gaze intent looks-# --json --out",
    "gaze fixations gaze --json --out",
    "gaze fixations gaze --regions regions --out",
    "gaze measures gaze --regions regions --window-ms 0..2#0 --out",
    "gaze measures gaze --json --quality",
    "gaze plot gaze --screen-px 80x6# --out",
    "hanabi sim --agents random --games # --out",
    "hunt export --out",
    "hunt train --history 0 --episodes # --out",
    "hunt watch --seed # --out",
    "study report --db study --no-csv --out",
    "town compile town --out",
    "town run --citizens # --days 1 --out",
    "town run --citizens # --days 1 --trace-seconds 9 --traces",
    "tree compile --town --out",
    "tree draw tree-#.xml --out",
];

/// The same, for files that look like somebody's originals.
const ORIGINALS: [&str; 7] = [
    "gaze convert gaze --out",
    "hanabi replay games --out",
    "town new --citizens 2 --out",
    "town trees --out",
    "gaze record --source file:gaze,speed=max --out",
    "study new open-judging --out",
    "study demo --db",
];

fn run(folder: &TempDir, line: &str) -> Command {
    let mut command = tacit(&line.split(' ').collect::<Vec<_>>());
    command.current_dir(folder);
    command
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(in_checkout("tests/formats").join(name)).unwrap()
}

/// The stored game, as if people had played it.
fn game_of_people() -> String {
    String::from_utf8(stored("hanab-live-v3.json")).unwrap().replacen(" 0\"", "\"", 1)
}

fn inputs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let rows: String = (0..40).map(|tick| format!("{},40,30\n", tick * 10)).collect();
    put("gaze", format!("t_ms,x_px,y_px\n{rows}").as_bytes());
    put("regions", b"name,x,y,width,height\ndoor,0,0,80,60\n");
    for options in 1..=2 {
        let looks = format!("person,trial,options,option,start_ms,end_ms\nann,1,{options},0,0,9\n");
        put(&format!("looks-{options}"), looks.as_bytes());
    }
    put("games", game_of_people().as_bytes());
    put("study", &stored("study-v1.db"));
    for (number, leaf) in [(1, "AlwaysSuccess"), (2, "AlwaysFailure")] {
        let tree = format!("<BehaviorTree ID='T'><Sequence><{leaf}/></Sequence></BehaviorTree>");
        put(
            &format!("tree-{number}.xml"),
            format!("<root BTCPP_format='4'>{tree}</root>").as_bytes(),
        );
    }
    for line in [
        "believe bot --set styled --as-humans --count 4 --seconds 30 --out people",
        "believe bot --count 2 --seconds 30 --out bots",
        "town new --citizens 2 --out town",
    ] {
        stdout(&mut run(&folder, line));
    }
    folder
}

fn is_refused_and_kept(command: &mut Command, path: &Path, bytes: &[u8]) -> bool {
    fs::write(path, bytes).unwrap();
    refusal(command).contains("--force") && fs::read(path).unwrap() == bytes
}

#[test]
fn every_writer_keeps_a_study_and_a_recording() {
    let (folder, kept) = (inputs(), [stored("gaze-v1.csv"), stored("study-v1.db")]);
    for line in RESULTS.iter().copied().chain(ORIGINALS) {
        // The stored study is a demonstration, which another may replace.
        for bytes in &kept[..if line.starts_with("study demo") { 1 } else { 2 }] {
            let mut command = run(&folder, &format!("{} kept", line.replace('#', "1")));
            assert!(
                is_refused_and_kept(&mut command, &folder.path().join("kept"), bytes),
                "{line}"
            );
        }
    }
}

#[test]
fn only_a_recognisable_result_is_replaced() {
    let folder = inputs();
    let bots = fs::read_to_string(folder.path().join("bots")).unwrap();
    let texts = [
        "my notes\n",
        &game_of_people(),
        "Recording timestamp\tGaze point X\tGaze point Y\n0\t1\t1\n",
        "start_ms,end_ms,x,y,my label\n0,1,2,3,door\n",
        "trace,subject,kind,t,x,y,z,yaw\nrun-1,Ann,human,0,0,0,0,0\n",
        &format!("{bots}run-1,Ann,human,0,0,0,0,0\n"),
        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>",
        "<!doctype html>\n<title>My page</title>",
    ];
    let files = [
        "believe-baseline-v1.json",
        "hunt-run-v1.hunt",
        "play-recording-v1.jsonl",
        "signature-v1.bin",
        "study-plan-v1.toml",
        "town-run-v1.run",
        "town-v1.toml",
        "trust-v1.bin",
        "trust-v2.bin",
    ];
    // A run holds its town as a game would save it, after its own header and a length.
    let save = stored("town-run-v1.run").split_off(32);
    assert!(save.starts_with(b"TCITTOWN"));
    let screenshot = fs::read(in_checkout("docs/images/godot.png")).unwrap();
    let (path, line) = (folder.path().join("kept"), "gaze fixations gaze --out kept");
    for bytes in texts.map(Vec::from).into_iter().chain(files.map(stored)).chain([screenshot, save])
    {
        let start = String::from_utf8_lossy(&bytes[..9]);
        assert!(is_refused_and_kept(&mut run(&folder, line), &path, &bytes), "{start}");
    }
}

#[test]
fn force_replaces_anything_and_a_second_run_needs_none() {
    let folder = inputs();
    let by_name = [("gaze plot", "out.png"), ("tree draw", "out.txt")]
        .map(|(name, out)| (*RESULTS.iter().find(|line| line.starts_with(name)).unwrap(), out));
    let lines = RESULTS.iter().chain(&ORIGINALS[..4]).map(|&line| (line, "out"));
    for (line, name) in lines.chain(by_name) {
        let path = folder.path().join(name);
        fs::write(&path, "my notes").unwrap();
        stdout(&mut run(&folder, &format!("{} {name} --force", line.replace('#', "1"))));
        assert_ne!(fs::read(&path).unwrap(), b"my notes", "{line}");
        stdout(&mut run(&folder, &format!("{} {name}", line.replace('#', "2"))));
    }
}

#[test]
fn a_file_in_a_folder_of_results_is_guarded_too() {
    let folder = tempfile::tempdir().unwrap();
    for (line, name) in [
        ("man --out .", "tacit-gaze.1"),
        ("hunt experiment 2 --episodes 10 --seeds 1 --size 7 --out .", "experiment-2-results.md"),
    ] {
        let path = folder.path().join(name);
        assert!(is_refused_and_kept(&mut run(&folder, line), &path, b"my notes"), "{line}");
        stdout(run(&folder, line).arg("--force"));
        stdout(&mut run(&folder, line));
    }
}
