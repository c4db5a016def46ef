//! `tacit hanabi`, end to end.

#[cfg(target_os = "linux")]
mod full_disk;
mod play;

use std::fs;
use std::path::Path;

use crate::support::{in_checkout, json, json_lines, refusal, shared, stdout, tacit};
use serde_json::Value;
use tacit_core::hanabi::gaze::{Cue, Trust};

const GAME: &str = "tests/formats/hanab-live-v3.json";

fn sim(args: &str) -> assert_cmd::Command {
    let mut command = tacit(&["hanabi", "sim"]);
    command.args(args.split(' '));
    command
}

fn on_file(verb: &str, path: &Path) -> assert_cmd::Command {
    let mut command = tacit(&["hanabi", verb]);
    command.arg(path);
    command
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn every_recorded_game_replays_to_its_index() {
    let Some(folder) = shared("data/hanabi") else { return };
    let games = json_lines(&mut on_file("replay", &folder.join("games.jsonl")));
    let mut index = csv::Reader::from_path(folder.join("index.csv")).unwrap();
    let rows: Vec<_> = index.records().map(Result::unwrap).collect();
    assert_eq!((games.len(), rows.len()), (200, 200));
    for (game, row) in games.iter().zip(&rows) {
        let fields = ["turns", "score", "score_zero_rule", "strikes", "clue_tokens", "end"];
        let found = fields.map(|field| game[field].to_string().replace('"', ""));
        assert!(row.iter().skip(3).eq(&found), "{game} against {row:?}");
    }
}

#[test]
fn review_counts_the_human_clues_and_fulls_answers() {
    let Some(games) = shared("data/hanabi/games.jsonl") else { return };
    let full = json(on_file("review", &games).args(["--agent", "full"]));
    assert_eq!(full["clues"], 2_800);
    assert!((number(&full["right_per_clue"]) - 0.70).abs() < 0.02, "{full}");
    assert!((number(&full["precision"]) - 0.87).abs() < 0.02, "{full}");
    let outer = json(on_file("review", &games).args(["--agent", "outer"]));
    assert!(outer["wrong"] == 0 && number(&outer["right"]) > 500.0, "{outer}");
}

/// These games are among those that it was fitted to. The fitter tests it on others.
#[test]
fn novice_in_integers_foretells_people_as_the_fitted_model_does() {
    let Some(games) = shared("data/hanabi/games.jsonl") else { return };
    let run = json(on_file("review", &games).args(["--agent", "novice", "--seat", "1"]));
    assert!(number(&run["same_moves"]) / number(&run["moves"]) > 0.6, "{run}");
}

#[test]
fn natural_gaze_is_read_at_every_size_of_table_and_takes_no_telling() {
    for agents in ["tacit,novice", "tacit,novice,full", "tacit,outer,novice,novice,tacit"] {
        let run = json(&mut sim(&format!("--agents {agents} --gaze natural --games 10")));
        assert!(run["gaze"] == "natural" && run["simulated_gaze"] == true, "{run}");
        assert_ne!(run["trust"]["play"], f64::from(Trust::FRESH.percent(Cue::Play)) / 100.0);
    }
    let refused = sim("--gaze natural --telling 0.5").assert().code(2);
    refused.stderr(predicates::str::contains("--telling needs"));
}

#[test]
fn simulated_games_replay_to_the_same_scores_and_are_written_back_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let [games, copy] = ["games.jsonl", "copy.jsonl"].map(|name| folder.path().join(name));
    let run = json(sim("--agents tacit,full,outer --games 25 --out").arg(&games));
    let replayed = json_lines(on_file("replay", &games).arg("--out").arg(&copy));
    let mean = |field| replayed.iter().map(|game| number(&game[field])).sum::<f64>() / 25.0;
    assert_eq!(mean("score"), number(&run["mean_cards_played"]));
    assert_eq!(mean("score_zero_rule"), number(&run["mean_score"]));
    assert_eq!(run["histogram"].as_array().unwrap().iter().map(number).sum::<f64>(), 25.0);
    assert_eq!(replayed[0]["out"], copy.to_str().unwrap());
    assert_eq!(fs::read(games).unwrap(), fs::read(copy).unwrap());
}

#[test]
fn a_seed_fixes_a_run_whatever_the_threads() {
    let run = |more: &str| {
        let mut run =
            json(&mut sim(&format!("--agents tacit,outer --gaze honest --games 30 {more}")));
        run["games_per_second"].take();
        run
    };
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--seed 1")["histogram"], run("--seed 2")["histogram"]);
}

#[test]
fn every_seating_is_dealt_the_same_decks() {
    let folder = tempfile::tempdir().unwrap();
    let decks = ["full", "outer --players 4 --gaze noise"].map(|agents| {
        let path = folder.path().join("games.jsonl");
        stdout(sim(&format!("--games 12 --agents {agents} --out")).arg(&path));
        let deck = |line| serde_json::from_str::<Value>(line).unwrap()["deck"].take();
        fs::read_to_string(&path).unwrap().lines().map(deck).collect::<Vec<_>>()
    });
    assert_eq!(decks[0], decks[1]);
    assert_ne!(decks[0][0], decks[0][10]);
}

#[test]
fn a_matrix_has_each_pairing_as_it_scores_alone() {
    let cells = json_lines(&mut sim("--matrix --agents outer,full --games 20"));
    assert_eq!((cells.len(), &cells[2]["agents"]), (4, &serde_json::json!(["full", "outer"])));
    let alone = json(&mut sim("--agents full,outer --games 20"));
    assert_eq!(cells[2]["histogram"], alone["histogram"]);
    let cell = format!("{:.2}", number(&alone["mean_cards_played"]));
    assert!(stdout(&mut sim("--matrix --agents outer,full --games 20")).contains(&cell));
}

/// A small sample of `scripts/bench hanabi-gaze`, so each bound is widened by two standard errors.
#[test]
fn honest_gaze_helps_and_other_gaze_does_no_harm() {
    for agents in ["outer,intentional", "full,outer", "tacit,intentional"] {
        for (gaze, least) in [("honest", 1.0), ("noise", -0.3), ("misleading", -0.3)] {
            let flags = format!("--agents {agents} --baseline {agents} --gaze {gaze} --games 100");
            let run = json(&mut sim(&flags));
            assert_eq!(run["simulated_gaze"], true);
            for (mean, sem) in [("mean_score", "sem"), ("mean_cards_played", "sem_cards_played")] {
                let [gain, error] = [mean, sem].map(|field| number(&run["gain"][field]));
                assert!(gain + 2.0 * error >= least && gain > least - 0.7, "{run}");
            }
            assert_eq!(number(&run["trust"]["play"]) > 0.5, gaze == "honest", "{run}");
        }
    }
}

#[test]
fn a_search_takes_a_seat_and_gaze_and_its_seed_fixes_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    let games = [("search:full", 1), ("search:full", 2), ("full", 1)].map(|(agent, threads)| {
        let path = folder.path().join("game.json");
        let budget = if agent == "full" { "" } else { " --rollouts 200" };
        let flags = format!("--agents {agent},outer{budget} --gaze honest --threads {threads}");
        assert_eq!(
            json(sim(&flags).args(["--games", "1", "--out"]).arg(&path))["agents"][0],
            agent
        );
        serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap()["actions"].take()
    });
    assert_eq!(games[0], games[1]);
    assert_ne!(games[0], games[2]);
}

#[test]
fn flags_that_make_no_sense_are_bad_usage() {
    for (flags, wanted) in [
        ("--agents tacit,clever", "no agent `clever`"),
        ("--agents full,full,full,full,full,full", "2 to 5"),
        ("--agents full,full --players 3", "2 agents for 3 players"),
        ("--games 0", "--games"),
        ("--threads 0", "--threads"),
        ("--agents search:search:full", "search:AGENT"),
        ("--rollouts 9", "search:expert"),
        ("--telling 0.5", "needs --gaze"),
        ("--gaze honest --telling NaN", "from 0 to 1"),
    ] {
        sim(flags).assert().code(2).stderr(predicates::str::contains(wanted));
    }
}

#[test]
fn one_bad_game_is_named_and_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mixed.jsonl");
    let good = fs::read_to_string(in_checkout(GAME)).unwrap();
    let mut late: Value = serde_json::from_str(&good).unwrap();
    let actions = late["actions"].as_array_mut().unwrap();
    actions.push(actions[0].clone());
    let turn = actions.len();
    let text = format!("{good}{late}\n{}\n{good}", &good[..99]);
    fs::write(&path, &text).unwrap();

    let output = on_file("replay", &path).arg("--json").assert().code(1).get_output().clone();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 2);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(&format!("mixed.jsonl, line 2, game 2: turn {turn} ")), "{message}");
    assert!(
        message.contains("after the end") && message.contains("line 3, game 3: not valid JSON")
    );

    on_file("review", &path).assert().code(1).stdout(predicates::str::contains("games: 2"));
    on_file("replay", &path).arg("--out").arg(&path).assert().code(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn review_leaves_out_clues_to_other_seats() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("three.json");
    stdout(sim("--agents tacit --players 3 --games 1 --out").arg(&path));
    let game: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let (_, before_the_end) = game["actions"].as_array().unwrap().split_last().unwrap();
    let from_seat_1 = before_the_end.iter().skip(1).step_by(3);
    let clues = from_seat_1.filter(|action| number(&action["type"]) >= 2.0);
    let [to_agent, to_other] =
        [0, 2].map(|to| clues.clone().filter(|it| it["target"] == to).count());
    assert!(to_agent > 0 && to_other > 0);
    assert_eq!(json(&mut on_file("review", &path))["clues"], to_agent);
}

#[test]
fn review_finds_an_agents_own_moves_in_its_seat_and_not_in_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    stdout(sim("--agents outer,tacit --games 1 --out").arg(&path));
    let in_seat = |seat| json(on_file("review", &path).args(["--agent", "tacit", "--seat", seat]));
    let (own, other) = (in_seat("1"), in_seat("0"));
    assert!(number(&own["moves"]) > 10.0 && own["same_moves"] == own["moves"], "{own}");
    assert!(number(&other["same_moves"]) < number(&other["moves"]), "{other}");
    assert!(refusal(on_file("review", &path).args(["--seat", "2"])).contains("has 2 players"));
}

/// The stored game, cut to so many actions.
fn game_after(turns: usize) -> Value {
    let mut game: Value = serde_json::from_slice(&fs::read(in_checkout(GAME)).unwrap()).unwrap();
    game["actions"].as_array_mut().unwrap().truncate(turns);
    game
}

#[test]
fn a_game_that_timed_out_says_so_and_scores_0() {
    let mut game = game_after(12);
    let timeout = serde_json::json!({"type": 4, "target": 1, "value": 3});
    game["actions"].as_array_mut().unwrap().push(timeout);
    let replay = || on_file("replay", Path::new("-"));
    let report = json(replay().write_stdin(game.to_string()));
    assert!(number(&report["score"]) > 0.0 && report["score_zero_rule"] == 0, "{report}");
    assert!(report["end"] == "stopped" && report["stop_reason"] == "timeout", "{report}");
    assert!(stdout(replay().write_stdin(game.to_string())).contains("timed out"));
}

#[test]
fn a_game_without_moves_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.jsonl");
    let export = |games: String| {
        on_file("replay", Path::new("-")).arg("--out").arg(&out).write_stdin(games).assert()
    };
    export(game_after(0).to_string()).code(1).stderr(predicates::str::contains("no moves"));
    assert!(!out.exists());
    let both = export(format!("{}\n{}", game_after(0), game_after(3)));
    both.success().stderr(predicates::str::contains("game 1 has no moves"));
    assert_eq!(json(&mut on_file("replay", &out))["turns"], 3);
}

#[test]
fn a_missing_or_empty_file_is_refused_by_name() {
    assert!(refusal(&mut on_file("replay", Path::new("nowhere.json"))).contains("nowhere.json"));
    assert!(refusal(on_file("review", Path::new("-")).write_stdin("\n")).contains("is empty"));
    let past_the_end = refusal(on_file("replay", &in_checkout(GAME)).args(["--game", "2"]));
    assert!(past_the_end.contains("has no game 2"));
}

#[test]
fn show_gives_every_turn_and_lets_no_name_drive_the_terminal() {
    let game = fs::read_to_string(in_checkout(GAME)).unwrap().replace("full 0", "\\u001b[2J");
    let replay = || {
        let mut command = on_file("replay", Path::new("-"));
        command.write_stdin(game.clone());
        command
    };
    let shown = stdout(replay().arg("--show"));
    assert_eq!(json(&mut replay())["turns"], shown.matches("\nTurn ").count());
    assert!(shown.contains("[2J") && !shown.contains('\u{1b}'));
}

#[test]
fn the_first_stored_trust_still_opens() {
    let trust = Trust::from_bytes(&fs::read(in_checkout("tests/formats/trust-v1.bin")).unwrap());
    let trust = trust.unwrap();
    assert!(trust.percent(Cue::Play) > 90 && trust.percent(Cue::Torn) == 0);
    let old = fs::read(in_checkout("tests/formats/trust-v1.bin")).unwrap();
    assert_eq!(trust.to_bytes()[24..], [&old[24..], &[0; 24]].concat());
    let through_serde = serde_json::to_value(trust).unwrap().as_array().unwrap()[..6].into();
    assert_eq!(serde_json::from_value::<Trust>(through_serde).unwrap(), trust);
}

#[test]
fn stored_trust_keeps_the_record_of_a_cue_that_is_not_known_yet() {
    let bytes = fs::read(in_checkout("tests/formats/trust-v2.bin")).unwrap();
    let trust = Trust::from_bytes(&bytes).unwrap();
    assert!(trust.percent(Cue::Play) > 90 && (45..=55).contains(&trust.percent(Cue::Focus)));
    assert!(bytes.ends_with(&[100, 0, 44, 1]) && trust.to_bytes() == bytes[..]);
}
