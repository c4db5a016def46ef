//! Replays of Hanabi.

use std::fs;

use serde_json::json;

use super::served::{Served, all_reach, plan, status};
use crate::support::{stdout, tacit};

#[test]
fn a_replay_shows_both_hands_and_no_names_for_as_long_as_the_plan_says() {
    let folder = tempfile::tempdir().unwrap();
    stdout(tacit(&["study", "new", "hanabi-replays"]).current_dir(&folder));
    let games = fs::read_to_string(folder.path().join("agents-games.jsonl")).unwrap();
    let rest = r#"matches = { game = "clips", seconds = 600, think_seconds = 60 }
        clips = [
          { name = "a", player = "people", games = "g.jsonl", seat = 1 },
          { name = "b", player = "tacit", games = "g.jsonl" },
        ]
        sessions = [{ people = 1, rounds = [[{ people = [1], against = ["a"] }], [{ people = [1], against = ["b"] }]] }]"#;
    let served = Served::start(&plan("participants = 1", rest), &[("g.jsonl", &games)]);
    let [page] = served.pages();
    page.consent();
    all_reach(&[&page], "match");
    let clip = page.get("clip").unwrap();
    assert!(games.contains("tacit") && !clip.to_string().contains("tacit"));
    let frames = clip["frames"].as_array().unwrap();
    assert_eq!(frames.len(), 11);
    assert!(frames[1]["text"].as_str().unwrap().starts_with("Their partner "));
    assert!(frames[2]["text"].as_str().unwrap().starts_with("The player "));
    let game: serde_json::Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
    for (at, dealt) in game["deck"].as_array().unwrap()[..10].iter().enumerate() {
        let shown = &frames[0]["position"][["yours", "theirs"][at / 5]][at % 5]["card"];
        assert_eq!(*shown, json!({ "suit": dealt["suitIndex"], "rank": dealt["rank"] }));
    }
    assert_eq!(status(page.post("watched", json!({ "round": 1 }))), 425);
}
