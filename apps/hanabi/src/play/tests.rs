use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_core::gaze::{Point, Rect, Sample};
use tacit_core::hanabi::gaze::{Place, Trust};
use tacit_core::hanabi::{Clue, Move};

use super::*;
use crate::test_support::seeded;

fn standard_layout() -> Layout {
    let board = Rect::new(Point::new(0, 0), Point::new(Point::ONE, Point::ONE));
    Layout { board, places: Place::all().map(|place| (place, place.standard_rect())).collect() }
}

/// A game in which the person mostly clues a random card, after a look at it and at its stack.
fn played(seed: u64, uses_gaze: bool) -> GameSession {
    let setup = Setup { uses_gaze, ..Setup::new(Some("outer".into()), seed) };
    let mut session = GameSession::new(setup, new_partner("outer").ok(), true);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut time_us = 0;
    session.lay_out(standard_layout());
    while !session.game().table().is_over() {
        if let Some(action) = session.think() {
            session.apply(action).unwrap();
            continue;
        }
        let slot = rng.random_range(0..4);
        let suit = session.game().hand(PARTNER)[usize::from(slot)].suit();
        for tick in 0..120 {
            let place = if tick < 70 { Place::AgentCard(slot) } else { Place::Stack(suit) };
            time_us += 16_667;
            let point = (tick != 10).then(|| place.standard_rect().centre());
            session.push(Sample::new(time_us, point), drop);
        }
        let clue = session.apply(Move::Clue { to: PARTNER, clue: Clue::Suit(suit) });
        clue.or_else(|_| session.apply(Move::Discard(0))).unwrap();
    }
    session
}

fn text(session: &GameSession) -> String {
    session.recording().unwrap().to_text()
}

/// For each turn, what the agent would rather have done.
fn objections(session: &GameSession) -> Vec<Option<Move>> {
    let objection = |turn: &Turn| {
        Some(turn.reasoning.as_ref()?.decision.action).filter(|&own| own != turn.event.action())
    };
    session.turns().iter().map(objection).collect()
}

#[test]
fn a_replay_without_gaze_differs_just_where_the_review_says() {
    let mut changed = 0;
    for seed in 0..10 {
        let session = played(seed, true);
        let mut recording = session.recording().unwrap();
        recording.force_gaze(false);
        let blind = objections(&recording.replay(new_partner("outer").ok()).unwrap());
        assert_eq!(blind, session.without_gaze());
        changed += blind.iter().flatten().count();
    }
    assert!(changed >= 5, "gaze changed only {changed} moves");
}

#[test]
fn ignored_gaze_is_measured_but_neither_used_nor_trusted() {
    let session = played(3, false);
    assert_eq!(session.trust(), Trust::FRESH);
    assert!(session.turns().iter().all(|turn| turn.remark.is_none()));
    let looks = &session.turns()[0].looks;
    assert_eq!((looks.samples, looks.valid, looks.dwell.len()), (120, 119, 2));
}

#[test]
fn turning_gaze_off_takes_back_what_was_read_from_it() {
    for seed in 0..10 {
        let session = played(seed, true);
        let mut never = session.recording().unwrap();
        never.force_gaze(false);
        // Gaze is on in each of the person's turns, and goes off just before the agent's.
        let mut switched = session.recording().unwrap();
        let moves = switched.entries.iter().flat_map(|entry| match entry {
            Entry::Move(_) => vec![entry.clone(), Entry::UseGaze(false), Entry::UseGaze(true)],
            _ => vec![entry.clone()],
        });
        switched.entries = moves.collect();
        let [never, switched] =
            [never, switched].map(|it| it.replay(new_partner("outer").ok()).unwrap());
        assert_eq!(objections(&switched), objections(&never));
        assert!(switched.turns().iter().all(|turn| turn.remark.is_none()));
    }
}

#[test]
fn a_recording_that_is_cut_newer_or_illegal_is_refused_by_name() {
    let whole = text(&played(1, true));
    let refusal = |text: &str| {
        let replayed = Recording::parse(text).and_then(|recording| recording.replay(None));
        replayed.err().unwrap().to_string()
    };
    let counted = whole.replace("\"version\":3", "\"version\":1,\"entries\":99999");
    assert!(refusal(&counted).starts_with("cut short"));
    assert!(refusal(&whole.replace("\"version\":3", "\"version\":4")).contains("upgrade"));
    assert!(refusal(&whole.replacen("\"suit\"", "\"discard\"", 1)).starts_with("turn 1:"));
    assert!(refusal(&whole.replacen("\"lost\"", "\"word\"", 1)).starts_with("line 13:"));
    assert!(refusal("t,x,y").starts_with("not a recording"));
}

#[test]
fn a_recording_that_is_cut_anywhere_opens_with_its_whole_lines() {
    let mut session = played(1, true);
    session.set_tracker(session.setup().screen, "unused");
    let mut recording = session.recording().unwrap();
    recording.entries.to_mut().truncate(14);
    let more = [Entry::UseGaze(false), Entry::Sample(Sample::seen(-1, Point::new(-1, -1)))];
    recording.entries.to_mut().extend(more.into_iter().chain([Entry::Move(Deed::Rank(1).into())]));
    let whole = recording.to_text();
    for cut in whole.find('\n').unwrap()..whole.len() {
        let opened = Recording::parse(&whole[..cut]).unwrap();
        let complete = whole[..=cut].matches('\n').count() - 1;
        assert_eq!(opened.entries[..], recording.entries[..complete]);
    }
}

/// Returns the recording that this save began, if any.
fn save(recorder: &mut Recorder, session: &GameSession) -> Option<std::path::PathBuf> {
    let mut begun = None;
    recorder.update(session);
    assert!(recorder.save(|path| begun = Some(path.into())).is_empty());
    begun
}

#[test]
fn a_second_game_with_the_same_seed_gets_a_file_of_its_own() {
    let (folder, mut recorder) = (tempfile::tempdir().unwrap(), Recorder::default());
    recorder.record_to(folder.path()).unwrap();
    let finished = played(1, true);
    let first = save(&mut recorder, &finished).unwrap();
    let mut next = GameSession::new(finished.setup().clone(), None, true);
    next.apply(Move::Play(0)).unwrap();
    let second = save(&mut recorder, &next).unwrap();
    assert_ne!(second, first);
    next.set_tracker(next.setup().screen, "a tracker that came late");
    next.apply(Move::Play(0)).unwrap();
    assert_eq!(save(&mut recorder, &next), None);
    assert_eq!(Recording::read(&first).unwrap(), finished.recording().unwrap());
    assert_eq!(Recording::read(&second).unwrap(), next.recording().unwrap());
}

#[test]
fn a_recording_outlasts_a_failing_trust_file_and_its_own_removal() {
    let [folder, trust_folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut recorder = Recorder::default();
    recorder.record_to(folder.path()).unwrap();
    recorder.trust_in(&trust_folder.path().join("trust")).unwrap();
    drop(trust_folder);
    let path = folder.path().join("hanabi.jsonl");
    let mut session = GameSession::new(Setup::new(None, 1), None, true);
    for _ in 0..2 {
        session.apply(Move::Play(0)).unwrap();
        recorder.update(&session);
        let errors = recorder.save(|_| {});
        assert!(matches!(&errors[..], [only] if only.to_string().contains("trust: cannot write")));
        assert_eq!(Recording::read(&path).unwrap(), session.recording().unwrap());
        std::fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_game_under_way_names_every_source_that_it_has_had() {
    let mut session = GameSession::new(Setup::new(None, 1), None, true);
    let screen = session.setup().screen;
    ["unknown", "simulated"].into_iter().for_each(|name| session.set_tracker(screen, name));
    session.apply(Move::Play(0)).unwrap();
    ["pointer", "pointer"].into_iter().for_each(|name| session.set_tracker(screen, name));
    assert_eq!(session.setup().source, "simulated, then pointer");
}

#[test]
fn a_game_can_go_on_after_its_board_is_dismissed() {
    let session = || {
        let setup = Setup::new(Some("board:absent".into()), 1);
        let mut session = GameSession::new(setup, new_partner("tacit").ok(), false);
        let rank = session.game().hand(PARTNER)[4].rank();
        session.apply(Move::Clue { to: PARTNER, clue: Clue::Rank(rank) }).unwrap();
        session
    };
    let mut dismissed = session();
    dismissed.dismiss();
    assert_eq!(dismissed.think().unwrap(), session().think().unwrap());
}

/// The standard layout, with the hands after the first in rows of their own along the foot.
fn layout_for(players: u8) -> Layout {
    let mut layout = standard_layout();
    layout.places.retain(|(place, _)| !matches!(place, Place::Control(_)));
    for (seat, slot) in (2..players).flat_map(|seat| (0..5).map(move |slot| (seat, slot))) {
        let left = 0.02 + 0.065 * f64::from(5 * (seat - 2) + slot);
        let rect = Rect::from_fractions(left, 0.87, 0.055, 0.12).unwrap();
        layout.places.push((partner_card(seat, slot).unwrap(), rect));
    }
    layout
}

/// A table of `outer`s, at which the person has looked at a 1 of the last seat and at its stack,
/// and clued its colour. Returns its slot too, or `None` if that seat was dealt no 1.
fn hinted_to_last_seat(players: u8, seed: u64) -> Option<(GameSession, u8)> {
    let setup = Setup { players, ..Setup::new(Some("outer".into()), seed) };
    let mut session = GameSession::new(setup, new_partners("outer", players).unwrap(), true);
    let (to, layout) = (players - 1, layout_for(players));
    let (slot, &card) = (0..).zip(session.game().hand(to)).find(|(_, card)| card.rank() == 1)?;
    session.lay_out(layout.clone());
    for tick in 0..180 {
        let place = if tick < 120 { partner_card(to, slot)? } else { Place::Stack(card.suit()) };
        let (_, rect) = layout.places.iter().find(|(listed, _)| *listed == place)?;
        session.push(Sample::seen(tick * 16_667, rect.centre()), drop);
    }
    session.click(Point::new(1, 2));
    session.apply(Move::Clue { to, clue: Clue::Suit(card.suit()) }).unwrap();
    Some((session, slot))
}

#[test]
fn at_a_larger_table_gaze_reaches_the_agent_whose_card_was_looked_at() {
    for players in 3..=5 {
        let (mut hinted, mut changed) = (0, 0);
        for (mut session, slot) in (0..20).filter_map(|seed| hinted_to_last_seat(players, seed)) {
            // Those between only clue the person, or they would give the 1 away themselves.
            let idle =
                Move::Clue { to: PERSON, clue: Clue::Rank(session.game().hand(PERSON)[0].rank()) };
            while let Some(action) = session.think() {
                let is_last = session.game().table().current() == players - 1;
                session.apply(if is_last { action } else { idle }).unwrap();
            }
            let [_, between @ .., last] = session.turns() else { panic!("a round was played") };
            assert!(between.iter().all(|turn| !turn.reasoning.as_ref().unwrap().had_gaze));
            assert!(last.reasoning.as_ref().unwrap().had_gaze, "{players} players");
            hinted += 1;
            if last.event.action() == Move::Play(slot) && session.without_gaze().pop() != Some(None)
            {
                assert!(last.remark.is_some());
                changed += 1;
            }
        }
        assert!(2 * changed > hinted, "{players} players: {changed} of {hinted} hints were taken");
    }
}

#[test]
fn a_larger_table_is_recorded_replayed_and_exported_whole() {
    for players in 3..=5 {
        let (mut session, _) = (0..).find_map(|seed| hinted_to_last_seat(players, seed)).unwrap();
        while let Some(&last) = session.game().legal_moves().last() {
            let action = session.think().unwrap_or(last);
            session.apply(action).unwrap();
        }
        let recording = Recording::parse(&text(&session)).unwrap();
        assert_eq!(recording, session.recording().unwrap());
        let again = recording.replay(new_partners("outer", players).unwrap()).unwrap();
        assert_eq!((again.game(), again.trust()), (session.game(), session.trust()));
        assert!(objections(&again).iter().all(Option::is_none));
        assert_eq!(session.record().players()[..3], ["Person", "outer A", "outer B"]);
        let crowded = text(&session).replace(&format!("\"players\":{players}"), "\"players\":6");
        assert!(Recording::parse(&crowded).unwrap_err().to_string().contains("2 to 5 players"));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_recording_replays_to_the_same_decisions_and_trust(seed: u64) {
        let session = played(seed, true);
        let recording = Recording::parse(&text(&session)).unwrap();
        prop_assert_eq!(&recording, &session.recording().unwrap());
        let again = recording.replay(new_partner("outer").ok()).unwrap();
        prop_assert!(objections(&again).iter().all(Option::is_none));
        prop_assert_eq!(again.trust(), session.trust());
    }

    #[test]
    fn no_changed_digit_panics(at: prop::sample::Index, digits in "-?[0-9]{1,19}") {
        let mut text = text(&played(1, true));
        let places: Vec<_> = text[..4_000].match_indices(char::is_numeric).map(|(at, _)| at).collect();
        let at = *at.get(&places);
        text.replace_range(at..=at, &digits);
        match Recording::parse(&text).and_then(|found| found.replay(new_partner("outer").ok())) {
            Ok(session) => prop_assert!(session.game().table().is_over()),
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }
}
