//! The reader against simulated players. `scripts/bench gestures` prints these figures.

use tacit_core::gesture::{Action, Direction, Meaning, Moment, Reader};

use crate::players::Player;

/// Waits that are off by a third as a rule, and twofold one time in twenty.
const SLOPPY: f64 = 0.35;
const PLAYERS: u64 = 200;

fn read_on(reader: &mut Reader, player: &mut Player) -> Vec<Meaning> {
    let actions = player.actions.drain(..);
    actions.filter_map(|(now, action, moment)| reader.read(now, action, moment)).collect()
}

/// The share of gestures, made amid ordinary play, that are named once and rightly.
fn found(meaning: Meaning, sloppiness: f64) -> f64 {
    const EACH: u64 = 5;
    let mut found = 0;
    for seed in 0..PLAYERS {
        let (mut player, mut reader) = (Player::new(seed, sloppiness), Reader::default());
        for _ in 0..EACH {
            player.play();
            player.play();
            read_on(&mut reader, &mut player);
            player.gesture(meaning);
            found += u32::from(read_on(&mut reader, &mut player) == [meaning]);
        }
    }
    f64::from(found) / (PLAYERS * EACH) as f64
}

fn false_alarms_in_ten_minutes(sloppiness: f64) -> f64 {
    let mut alarms = 0;
    for seed in 0..PLAYERS {
        let mut player = Player::new(1_000 + seed, sloppiness);
        while player.seconds < 600.0 {
            player.play();
        }
        alarms += read_on(&mut Reader::default(), &mut player).len();
    }
    alarms as f64 / PLAYERS as f64
}

#[test]
fn simulated_players_are_understood_and_ordinary_play_is_left_alone() {
    for sloppiness in [0.2, SLOPPY, 0.5] {
        let shares: Vec<_> =
            Meaning::ALL.iter().map(|&one| (found(one, sloppiness), one)).collect();
        let mean = shares.iter().map(|share| share.0).sum::<f64>() / shares.len() as f64;
        let (least, hardest) = shares.iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let alarms = false_alarms_in_ten_minutes(sloppiness);
        println!(
            "simulated, spread {sloppiness:.2}: found {mean:.3} (least: {} {least:.3}), \
             {alarms:.2} false alarms in ten minutes",
            hardest.name()
        );
        if sloppiness <= SLOPPY {
            assert!(mean >= 0.9 && *least >= 0.85 && alarms < 1.0, "{shares:?}");
        }
    }
}

fn read(moment: Moment, every_ms: u32, actions: &[Action]) -> Vec<Meaning> {
    let mut reader = Reader::default();
    let timed = (1..).map(|n| n * every_ms).zip(actions);
    timed.filter_map(|(now, &action)| reader.read(now, action, moment)).collect()
}

#[test]
fn a_long_run_is_one_gesture_and_a_slow_one_is_none() {
    assert_eq!(read(Moment::NONE, 300, &[Action::Crouch; 400]), [Meaning::Hello]);
    assert_eq!(read(Moment::NONE, 2_000, &[Action::Crouch; 10]), []);
}

#[test]
fn actions_with_a_plain_use_say_nothing() {
    assert_eq!(read(Moment::NONE, 400, &[Action::Strike; 5]), [Meaning::JoinIn]);
    for moment in [Moment::TARGET, Moment::FIGHTING, Moment::ALONE] {
        assert_eq!(read(moment, 400, &[Action::Strike; 5]), []);
    }
    let mut bunny_hops = [Action::Jump; 8];
    bunny_hops[0] = Action::Move(Direction::AHEAD);
    assert_eq!(read(Moment::PERCH, 600, &bunny_hops), []);
}

#[test]
fn circling_is_a_taunt_only_over_a_beaten_opponent() {
    let circle = [2, 4, 6, 0].map(|eighths| Action::Move(Direction::new(eighths)));
    assert_eq!(read(Moment::VICTORY, 300, &circle), [Meaning::Taunt]);
    assert_eq!(read(Moment::NONE, 300, &circle), []);
}
