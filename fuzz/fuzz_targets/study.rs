//! A study's plan in TOML or JSON, which is then scheduled, or the result of an outside game.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_fuzz::accepted;
use tacit_study::Starter;
use tacit_study::game_result::GameResult;
use tacit_study::plan::Plan;
use tacit_study::record::{Role, Seat};
use tacit_study::schedule::Schedule;

/// A larger study is allowed, but scheduling it would take the fuzzer's time.
const MAX_PARTICIPANTS: usize = 100;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    match template(seed).filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate),
    }
});

/// Now and then one of the product's templates, which so serve as seeds without being copied.
fn template(seed: u32) -> Option<String> {
    let starter = Starter::ALL.get(seed as usize / 2 % 500)?;
    if seed.is_multiple_of(2) {
        return serde_json::to_string(&starter.plan()).ok();
    }
    let text = starter.text();
    Some(text.split_inclusive('\n').filter(|line| !line.starts_with(['#', '\n'])).collect())
}

fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    accepted(GameResult::find(&text)).into_iter().for_each(seat);
    accepted(Plan::parse(&text)).iter().for_each(schedule);
});

fn seat(outcome: GameResult) {
    let mut seats = ["Elm", "Wren"].map(|name| Seat::new(Role::Bot, String::new(), name.into()));
    if accepted(outcome.fill(&mut seats, 60.0)).is_some() {
        assert!(seats.iter().all(|seat| seat.summary.score.is_some_and(f64::is_finite)));
    }
}

fn schedule(plan: &Plan) {
    // A study's database keeps its plan as JSON.
    assert_eq!(&Plan::parse(&serde_json::to_string(plan).unwrap()).unwrap(), plan);
    if plan.procedure.participants > MAX_PARTICIPANTS {
        return;
    }
    let Some(schedule) = accepted(Schedule::new(plan)) else { return };
    schedule.notes(plan);
    for one in &schedule.matches {
        assert!(one.seats.iter().all(|player| !player.name(plan).is_empty()));
        assert!(one.places().all(|place| place < plan.procedure.participants));
        assert!(
            one.places().all(|place| one.places().filter(|&other| other == place).count() == 1)
        );
    }
}
