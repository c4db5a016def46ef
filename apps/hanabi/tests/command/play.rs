//! `tacit play`, as far as it needs no browser. The rest is in `play.test.js` and `table.test.js`.

use crate::support::{in_checkout, json, refusal, tacit};
use serde_json::json;

#[test]
fn a_version_1_recording_replays_and_shows_what_gaze_changed() {
    let file = in_checkout("tests/formats/play-recording-v1.jsonl");
    let replay = |flags: &[&str]| json(tacit(&["play", "replay"]).arg(&file).args(flags));
    let same = replay(&[]);
    assert_eq!((&same["agent"], &same["decisions"]), (&json!("outer"), &json!(1)));
    assert_eq!(same["differences"], json!([]));
    assert_eq!(replay(&["--no-gaze"])["differences"][0]["recorded"], json!({ "play": 2 }));
    assert_eq!(replay(&["--agent", "full"])["agent"], "full");
}

#[test]
fn what_cannot_be_read_or_kept_is_refused_before_the_game_starts() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    std::fs::write(&notes, "mine").unwrap();
    let refused = |flag, path: &std::path::Path| {
        refusal(tacit(&["play", "--port", "0", "--no-open", flag]).arg(path))
    };
    assert!(refused("--trust", &notes).contains("notes.txt: not a Tacit file"));
    assert!(refused("--resume", &notes).contains("notes.txt: not a recording"));
    assert!(refused("--record", &notes.join("game.jsonl")).contains("cannot write"));
    assert_eq!(std::fs::read(&notes).unwrap(), b"mine");
}

#[test]
fn a_busy_port_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(refusal(&mut tacit(&["play", "--no-open", "--port", &port])).contains(&port));
}

#[test]
fn a_version_2_recording_that_a_kill_cut_short_replays() {
    let file = in_checkout("tests/formats/play-recording-v2.jsonl");
    let report = json(tacit(&["play", "replay"]).arg(&file));
    assert_eq!((&report["decisions"], &report["same"]), (&json!(1), &json!(1)));
    assert_eq!(report["finished"], false);
    assert_eq!(report["source"], "simulated, then mouse pointer");
}

#[test]
fn a_version_3_recording_of_three_seats_replays() {
    let file = in_checkout("tests/formats/play-recording-v3.jsonl");
    let report = json(tacit(&["play", "replay"]).arg(&file));
    assert_eq!((&report["decisions"], &report["same"]), (&json!(2), &json!(2)));
    let other = json(tacit(&["play", "replay", "--agent", "random"]).arg(&file));
    assert_eq!(other["decisions"], 2);
}

#[test]
fn a_board_is_refused_a_larger_table_before_its_port_is_opened() {
    let args = ["play", "--port", "0", "--no-open", "--players", "3", "--agent", "board:absent"];
    assert!(refusal(&mut tacit(&args)).contains("only at a table of two"));
}
