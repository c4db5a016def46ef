use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::Starter;
use crate::plan::{Bot, Test};
use crate::test_support::seeded;

fn plan(people: usize, session_size: usize, bots: usize) -> Plan {
    let mut plan = Starter::HiddenPurpose.plan();
    let bot = |at| Bot { name: format!("bot{at}"), ..plan.bots[0].clone() };
    plan.bots = (0..bots).map(bot).collect();
    plan.training = None;
    plan.matches.maps = (0..people + bots).map(|at| format!("map{at}")).collect();
    (plan.procedure.participants, plan.procedure.session_size) = (people, session_size);
    // A comparison that any schedule allows.
    plan.analysis.primary.test = Test::RankSum;
    plan.analysis.primary.compare = ["all".into(), "all".into()];
    plan
}

fn opponents(schedule: &Schedule, session: &Session, place: usize) -> Vec<Player> {
    let seats = schedule.matches_of(session, place).flat_map(|one| one.seats.clone());
    let mut met: Vec<Player> = seats.filter(|player| player.place() != Some(place)).collect();
    met.sort();
    met
}

fn everyone_else(session: &Session, place: usize, bots: usize) -> Vec<Player> {
    let people = session.places.clone().filter(|&other| other != place).map(Player::Person);
    people.chain((0..bots).map(Player::Bot)).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn everyone_meets_each_opponent_once_on_a_new_map(people in 2..9usize, bots in 0..5usize, seed: u64) {
        let plan = Plan { seed, ..plan(people, people, bots) };
        let schedule = Schedule::new(&plan).unwrap();
        let rounds = people - 1 + bots.max(people % 2);
        prop_assert_eq!(schedule.matches.last().unwrap().round, rounds);
        for (session, place) in schedule.places() {
            prop_assert_eq!(opponents(&schedule, session, place), everyone_else(session, place, bots));
            let own: Vec<&Match> = schedule.matches_of(session, place).collect();
            prop_assert_eq!(own.iter().map(|one| one.round).collect::<BTreeSet<_>>().len(), own.len());
            prop_assert_eq!(own.iter().map(|one| &one.map).collect::<BTreeSet<_>>().len(), own.len());
        }
        prop_assert_eq!(&Schedule::new(&plan).unwrap(), &schedule);
    }

    #[test]
    fn larger_matches_go_on_until_everyone_has_met(people in 2..10usize, bots in 1..5usize, seed: u64) {
        let mut plan = Plan { seed, ..plan(people, people, bots) };
        plan.matches.seats = 4;
        let schedule = Schedule::new(&plan).unwrap();
        prop_assert!(schedule.matches.iter().all(|one| one.seats.len() == 4));
        prop_assert!(schedule.matches.last().unwrap().round <= 2 * people + bots);
        for (session, place) in schedule.places() {
            let mut met = opponents(&schedule, session, place);
            met.dedup();
            prop_assert_eq!(met, everyone_else(session, place, bots));
        }
    }
}

/// The widest gap between how often one bot is met under one label and under another.
fn unevenness<L: Ord>(schedule: &Schedule, label: impl Fn(&Match) -> L) -> usize {
    let judged = || schedule.matches.iter().filter(|one| !one.is_training());
    let gap = |bot: usize| {
        let mut counts: BTreeMap<L, usize> = judged().map(|one| (label(one), 0)).collect();
        for one in judged().filter(|one| one.seats.contains(&Player::Bot(bot))) {
            *counts.get_mut(&label(one)).unwrap() += 1;
        }
        counts.values().max().unwrap() - counts.values().min().unwrap()
    };
    (0..5).map(gap).max().unwrap()
}

#[test]
fn bots_are_spread_evenly_over_rounds_and_maps() {
    for starter in [Starter::HiddenPurpose, Starter::OpenJudging, Starter::Gaze] {
        for seed in 0..3 {
            let mut plan = Plan { seed, ..starter.plan() };
            if starter == Starter::Gaze {
                plan.matches.maps = ["a", "b", "c", "d"].map(String::from).into();
            }
            let schedule = Schedule::new(&plan).unwrap();
            let slack = if starter == Starter::Gaze { 0 } else { 2 };
            assert!(unevenness(&schedule, |one| one.round) <= slack, "{starter:?} {seed}");
            assert!(unevenness(&schedule, |one| one.map.clone()) <= slack, "{starter:?} {seed}");
        }
    }
}

#[test]
fn a_control_group_meets_no_bot() {
    let mut plan = Starter::CheatReport.plan();
    plan.procedure.participants = 17;
    let schedule = Schedule::new(&plan).unwrap();
    for (session, place) in schedule.places() {
        let bots =
            opponents(&schedule, session, place).iter().filter(|p| p.place().is_none()).count();
        assert_eq!(bots == 0, plan.conditions[session.condition].name == "control");
        assert_eq!(schedule.matches_of(session, place).count(), 4);
    }
    assert_eq!(schedule.places().count(), 17);
    assert!(schedule.notes(&plan)[0].starts_with("9 participants will play with a seat empty"));
}

#[test]
fn at_most_one_person_misses_their_human_opponent() {
    for (people, session_size) in (1..15).flat_map(|people| [(people, 4), (people, 5)]) {
        let mut plan = plan(people, session_size, 1);
        plan.matches.human_opponents = Some(1);
        let schedule = Schedule::new(&plan).unwrap();
        let lonely = schedule.places().filter(|&(session, place)| {
            opponents(&schedule, session, place).iter().all(|other| other.place().is_none())
        });
        assert_eq!((schedule.places().count(), lonely.count()), (people, people % 2));
        assert!(schedule.sessions.iter().all(|session| session.places.len() <= session_size));
    }
}

#[test]
fn going_in_pairs_never_costs_meetings_between_people() {
    for (people, sizes, meetings) in [(5, &[5][..], 6), (9, &[5, 4], 12), (10, &[4, 4, 2], 13)] {
        let mut plan = plan(people, 5, 1);
        plan.matches.human_opponents = Some(3);
        let schedule = Schedule::new(&plan).unwrap();
        assert_eq!(Vec::from_iter(schedule.sessions.iter().map(|one| one.places.len())), sizes);
        let between_people = schedule.matches.iter().filter(|one| one.places().count() == 2);
        assert_eq!(between_people.count(), meetings);
    }
}

#[test]
fn the_training_gives_no_judged_map_away_unnoted() {
    let untold = |starter: Starter| {
        let mut plan = starter.plan();
        plan.training.as_mut().unwrap().map = None;
        let schedule = Schedule::new(&plan).unwrap();
        (schedule.matches[0].map.clone(), schedule.notes(&plan).concat())
    };
    assert_eq!(untold(Starter::Hanabi), (None, String::new()));
    assert!(untold(Starter::OpenJudging).1.contains("the training's map"));
}

#[test]
fn too_few_clips_maps_or_sessions_are_noted() {
    let notes = |starter: Starter, change: fn(&mut Plan)| {
        let mut plan = starter.plan();
        change(&mut plan);
        Schedule::new(&plan).unwrap().notes(&plan).concat()
    };
    let two_clips = notes(Starter::HanabiReplays, |plan| plan.clips.truncate(14));
    assert!(two_clips.starts_with("`outer` has too few clips"), "{two_clips}");
    assert!(
        notes(Starter::OpenJudging, |plan| plan.matches.maps.truncate(4)).contains("too few maps")
    );
    assert!(
        notes(Starter::CheatReport, |plan| plan.procedure.participants = 16)
            .contains("too few sessions")
    );
}

#[test]
fn a_session_written_by_hand_is_kept() {
    let text = Starter::OpenJudging
        .text()
        .replace("participants = 60", "participants = 2")
        .replace("[\"dodger\",", "[\"people\",")
        + r#"
        [[sessions]]
        people = 2
        rounds = [[{ people = [2], against = ["camper"], map = "yard" }], [{ people = [1, 2] }]]"#;
    let plan = Plan::parse(&text).unwrap();
    let schedule = Schedule::new(&plan).unwrap();
    let second: Vec<&Match> = schedule.matches_of(&schedule.sessions[0], 1).collect();
    assert_eq!(second[0].map.as_deref(), Some("yard"));
    assert!(second[0].seats.iter().any(|player| player.level(&plan) == "camper"));
    assert_eq!(second[1].places().count(), 2);
    assert!(schedule.notes(&plan).iter().any(|note| note.starts_with("1 participant will sit")));
}
