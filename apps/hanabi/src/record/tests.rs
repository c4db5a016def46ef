use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde_json::json;
use tacit_core::hanabi::{CardSet, Counts};

use super::*;
use crate::test_support::seeded;

/// A game of random moves, stopped after at most `turns`.
fn any_record(seed: u64, players: u8, first: u8, turns: usize) -> Record {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let names = (0..players).map(|seat| format!("\"{seat}\"\n")).collect();
    let mut record = Record::new(names, first, Deck::shuffled(&mut rng)).unwrap();
    for _ in 0..turns {
        let Some(&action) = record.game().legal_moves().choose(&mut rng) else { break };
        record.push(action).unwrap();
    }
    record
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Record, RecordError> {
    let mut game = serde_json::to_value(any_record(1, 2, 0, 0)).unwrap();
    edit(&mut game);
    Record::from_json(&game.to_string())
}

#[test]
fn each_fault_is_named() {
    let action = |kind, target, value| json!([{"type": kind, "target": target, "value": value}]);
    let cases = [
        ("options", json!({"variant": "Rainbow (6 Suits)"}), "variant \"Rainbow (6 Suits)\""),
        ("options", json!({"oneExtraCard": true}), "option `oneExtraCard`"),
        ("options", json!({"newRule": 1}), "option `newRule`"),
        ("options", json!({"startingPlayer": 2}), "startingPlayer`: must be a seat from 0 to 1"),
        ("characters", json!([{"name": "Fuming"}]), "`characters`"),
        ("players", json!(["a", "b", "c", "d", "e", "f"]), "there are 6"),
        ("players", json!(3), "`players`: invalid type"),
        ("deck", json!([{"suitIndex": 5, "rank": 1}]), "`deck[0]`: `suitIndex`"),
        ("deck", json!([{"suitIndex": 0, "rank": 1}]), "must be 50"),
        ("deck", json!(vec![json!({"suitIndex": 0, "rank": 5}); 50]), "copies of the red 5"),
        ("actions", action(1, 0, 0), "turn 1 (`actions[0]`): a player may not discard at 8"),
        ("actions", action(0, 5, 0), "card 5 of the deck is not in the hand of seat 0"),
        ("actions", action(2, 1, 5), "from 0 to 4, not 5"),
        ("actions", action(3, 0, 1), "to themselves"),
        ("actions", action(3, 257, 1), "no seat 257"),
        ("actions", json!([{"type": 0, "target": 0.5}]), "`actions[0].target`: 0.5 is not a whole"),
        ("actions", action(9, 0, 0), "type is from 0 to 5"),
        ("actions", json!([{"type": 4, "target": 0}, {"type": 0, "target": 0}]), "after the end"),
    ];
    for (field, value, wanted) in cases {
        let message = edited(|game| game[field] = value).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn what_leaves_the_rules_alone_is_accepted_and_written_back_without_the_seed() {
    let record = edited(|game| {
        game["options"] = json!({"variant": "No Variant", "deckPlays": false, "timed": true});
        game["actions"] = json!([{"type": 0, "target": 0}, {"type": 4, "target": 1, "value": 3}]);
        (game["seed"], game["id"], game["notes"]) = (json!("p2v0s1"), json!(7), json!([["f"], []]));
    });
    let record = record.unwrap();
    assert_eq!(record.stop(), Some(Stop::Timeout));
    let written = serde_json::to_value(&record).unwrap();
    assert_eq!((&written["options"], &written["id"]), (&json!({"timed": true}), &json!(7)));
    assert_eq!((&written["notes"][0][0], written.get("seed")), (&json!("f"), None));
    assert_eq!(Record::from_json(&record.to_json()).unwrap(), record);
}

fn with_option(record: &Record, option: &str) -> Result<Record, RecordError> {
    let mut game = serde_json::to_value(record).unwrap();
    game["options"] = json!({ option: true });
    Record::from_json(&game.to_string())
}

/// The first game in which `wanted` holds, when everyone discards all they can.
fn discarding_until(wanted: impl Fn(&Game) -> bool) -> Record {
    let mut record = any_record(1, 2, 0, 0);
    while !wanted(record.game()) {
        let clue = *record.game().legal_moves().last().unwrap();
        record.push(Move::Discard(0)).or_else(|_| record.push(clue)).unwrap();
    }
    record
}

#[test]
fn an_option_that_changed_no_move_is_accepted_and_written_back() {
    let plain = any_record(1, 2, 0, 4);
    for option in ["emptyClues", "deckPlays", "speedrun", "cardCycle", "allOrNothing"] {
        let record = with_option(&plain, option).unwrap();
        assert_eq!(record.game(), plain.game());
        assert!(record.to_json().contains(option));
    }
}

#[test]
fn an_option_that_was_used_is_named_with_its_turn() {
    let opening = *any_record(1, 2, 0, 0).game();
    let absent = (1..=5).find(|&rank| opening.hand(1).iter().all(|card| card.rank() != rank));
    for (option, action) in [
        ("emptyClues", json!({"type": 3, "target": 1, "value": absent.unwrap()})),
        ("deckPlays", json!({"type": 0, "target": 49})),
    ] {
        let edit = |game: &mut Value| {
            (game["options"], game["actions"]) = (json!({ option: true }), json!([action]));
        };
        let message = edited(edit).unwrap_err().to_string();
        assert!(message.starts_with("turn 1") && message.contains(option), "{message}");
    }
    let to_the_end = discarding_until(|game| game.table().is_over());
    assert!(with_option(&to_the_end, "allOrNothing").unwrap_err().to_string().contains("allOr"));
}

#[test]
fn each_way_of_stopping_is_told_apart() {
    use Stop::*;
    let ways = [(4, 3, Timeout), (4, 4, Player), (4, 6, Idle), (4, 8, PerfectScoreLost)];
    for (kind, value, stop) in ways.into_iter().chain([(4, 10, Vote), (5, 0, Vote)]) {
        let action = json!([{"type": kind, "target": 0, "value": value}]);
        assert_eq!(edited(|game| game["actions"] = action).unwrap().stop(), Some(stop));
    }
    let lost = discarding_until(|game| {
        let all_gone = |card| game.table().discarded(card) == Counts::DECK.of(card);
        CardSet::ALL.iter().any(all_gone)
    });
    assert_eq!(lost.stop(), None);
    assert_eq!(with_option(&lost, "speedrun").unwrap().stop(), Some(PerfectScoreLost));
}

#[test]
fn games_are_found_however_they_are_laid_out() {
    let games = [any_record(1, 2, 0, 9), any_record(2, 3, 1, 9)];
    let [pretty, lines] = [serde_json::to_string_pretty, serde_json::to_string::<Record>]
        .map(|write| games.each_ref().map(|game| write(game).unwrap()));
    let unindented = pretty.join("\n").replace("  ", "");
    let listed = serde_json::to_string_pretty(&games).unwrap();
    let fenced = format!("```json\n// two games\n{}\n```", lines.join("\n# next\n"));
    let retyped = lines.concat().replace(":1}", ":1.0}").replace(":2}", ":\"2\"}");
    for text in
        [fenced, retyped, lines.join("\n\n"), lines.concat(), pretty.join("\n"), unindented, listed]
    {
        let found: Vec<_> = games_in(&text).map(|entry| entry.record.unwrap()).collect();
        assert_eq!(found, games);
    }
}

#[test]
fn unclosed_games_by_the_thousand_are_each_refused() {
    let text = "{\"a\":[\n".repeat(3_000);
    assert_eq!(games_in(&text).filter(|entry| entry.record.is_err()).count(), 3_000);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_game_survives_writing_and_reading(seed: u64, players in 2..=5_u8, first in 0..5_u8, turns in 0..40_usize) {
        let record = any_record(seed, players, first % players, turns);
        prop_assert_eq!(Record::from_json(&record.to_json()).unwrap(), record);
    }

    #[test]
    fn a_game_cut_anywhere_hides_no_other(seed: u64, at: prop::sample::Index) {
        let line = any_record(seed, 2, 0, 20).to_json();
        let text = format!("{line}\n{}\n{line}\n", &line[..1 + at.index(line.len() - 1)]);
        let found: Vec<_> = games_in(&text).map(|it| (it.line, it.record.is_ok())).collect();
        prop_assert_eq!(found, [(1, true), (2, false), (3, true)]);
    }
}
