//! Hanabi in a study, with or without a tracker.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::record::hanabi::Part;
use crate::record::{Recording, Step, Tally};
use crate::schedule::Player;
use tacit_core::hanabi::gaze::{Place, Trust};
use tacit_core::hanabi::{Outcome, Scoring};
use tacit_hanabi::play::{self, Entry, PARTNER, PERSON, Setup, Sitting};

use super::{Ended, Fixture, Venue};
use crate::web::stage::Stage;
use crate::web::state::State;
use crate::web::{Study, lock};
use tacit_hanabi::web::{Calibration, Eyes, Manner, Table, Tracker};

/// How often the limits and the tracker are looked at.
const GLANCE: Duration = Duration::from_millis(200);

/// Gives the tracker to one person at a time, and opens a table for their accuracy check.
pub fn lend_tracker(state: &mut State, tracker: &Tracker, now: Instant) {
    let wants = |state: &State, index: usize| {
        let person = &state.people[index];
        person.is_active() && person.matches_left > 0 && state.is_present(index, now)
    };
    if let Some(holder) = state.tracked.filter(|&holder| !wants(state, holder)) {
        state.people[holder].check = None;
        state.tracked = None;
    }
    let is_next = |&index: &usize| wants(state, index) && state.stage(index) == Stage::Waiting;
    let Some(index) = state.tracked.or_else(|| (0..state.people.len()).find(is_next)) else {
        return;
    };
    state.tracked = Some(index);
    let person = &mut state.people[index];
    if !person.done.contains_key(&Step::Check)
        && person.check.is_none()
        && tracker.trouble().is_none()
    {
        let manner = Manner {
            partner_names: None,
            blind: true,
            pace: Box::new(|_| Duration::ZERO),
            on_move: Box::new(|_| None),
        };
        let idle = Sitting::new(Setup { partner_first: true, ..Setup::new(None, 0) }, None, false);
        person.check = Some(Table::open(idle, manner, Eyes::Tracker(tracker.clone(), None)));
        state.ring(state.people[index].session);
    }
}

/// `times` gets the seconds that each move took.
fn manner(study: &Study, names: [String; 2], times: Arc<Mutex<Vec<f64>>>) -> Manner {
    let (pace, pacer) = (Arc::clone(&study.props.pace), study.pacer());
    let mut last_move = Instant::now();
    let on_move = move |sitting: &Sitting| {
        let took = std::mem::replace(&mut last_move, Instant::now()).elapsed();
        lock(&times).push(took.as_millis() as f64 / 1000.0);
        if sitting.setup().agent.is_none() || sitting.turns().last()?.event.seat == PERSON {
            lock(&pace).observe(took);
        }
        None
    };
    Manner {
        partner_names: Some(names),
        blind: true,
        pace: Box::new(move |_| pacer()),
        on_move: Box::new(on_move),
    }
}

pub(super) async fn play(study: &Study, fixture: &mut Fixture) -> Ended {
    let plan = &study.design.plan;
    // The table's first place is always a person's; the match's first seat moves first.
    let first = usize::from(fixture.people[0].is_none());
    let index = fixture.people[first].ok_or("nobody was seated")?;
    let bot =
        if let Player::Bot(bot) = fixture.players[1 - first] { plan.bots.get(bot) } else { None };
    let (trust, calibration, keeps_gaze) = {
        let person = &study.state().people[index];
        let trust = person.trust.as_deref().and_then(|bytes| Trust::from_bytes(bytes).ok());
        (trust.unwrap_or(Trust::FRESH), person.calibration, person.keeps_gaze)
    };
    let setup = Setup {
        partner_first: first == 1,
        trust,
        uses_gaze: bot.is_some_and(|bot| bot.gaze),
        ..Setup::new(bot.map(|bot| bot.agent().into()), fixture.seed(study))
    };
    let mind =
        bot.map(|bot| play::mind(bot.agent())).transpose().map_err(|error| error.to_string())?;
    let tracker = study.surroundings.tracker.as_ref();
    let eyes = tracker.map_or(Eyes::None, |tracker| Eyes::Tracker(tracker.clone(), calibration));
    let names = [1 - first, first].map(|seat| fixture.seats[seat].alias.clone());
    let times = Arc::default();
    let manner = manner(study, names, Arc::clone(&times));
    let table = Table::open(Sitting::new(setup, mind, keeps_gaze), manner, eyes);
    let deadline = fixture.open(study, Venue::Hanabi { table: table.clone(), first }).await;

    let (mut glances, mut tracked) = (0.0, 0.0);
    loop {
        let is_over = tokio::time::timeout(GLANCE, table.finished()).await.is_ok();
        glances += 1.0;
        tracked += f64::from(tracker.is_some_and(|tracker| tracker.trouble().is_none()));
        let score = table.inspect(|sitting, _| sitting.game().table().score(Scoring::Keep)).await;
        if is_over || plan.matches.limit_reached(&[score.ok_or("the table broke down")?.into()]) {
            break;
        }
        if Instant::now() >= deadline {
            fixture.remark("time was up");
            break;
        }
    }
    let uptime = tracker.map(|_| tracked / glances);
    let summary = table.inspect(move |sitting, calibration| {
        (summarise(sitting, calibration, uptime, &lock(&times)), calibration)
    });
    let (results, calibration) = summary.await.ok_or("the table broke down")?;
    study.state().people[index].calibration = calibration;
    for (seat, result) in [first, 1 - first].into_iter().zip(results) {
        (fixture.seats[seat].tally, fixture.seats[seat].recording) = result;
    }
    fixture.take_last_look(study).await;
    Ok(())
}

/// What to store for each of the table's places. `uptime` is the share of the game for which the
/// tracker was there, since one that is unplugged sends no invalid samples either.
fn summarise(
    sitting: &Sitting,
    calibration: Option<Calibration>,
    uptime: Option<f64>,
    times: &[f64],
) -> [(Tally, Recording); 2] {
    let (game, score) = (sitting.record(), sitting.game().table().score(Scoring::Keep));
    let mut results = [PERSON, PARTNER].map(|seat| {
        let own = sitting.turns().iter().filter(|turn| turn.event.seat == seat);
        let misplays =
            own.filter(|turn| matches!(turn.event.outcome, Outcome::Played { success: false, .. }));
        let (score, suicides) = (Some(score.into()), Some(misplays.count() as f64));
        let hanabi = Some(Part::of(&game, seat, times));
        (
            Tally { score, suicides, ..Tally::default() },
            Recording { hanabi, ..Recording::default() },
        )
    });
    let [(tally, recording), _] = &mut results;
    if let Some(uptime) = uptime {
        let looks = || sitting.turns().iter().map(|turn| &turn.looks);
        let (valid, samples) =
            (looks().map(|it| it.valid).sum::<u64>(), looks().map(|it| it.samples).sum::<u64>());
        tally.valid_gaze = Some(uptime * valid as f64 / samples.max(1) as f64);
        tally.gaze_error_deg = calibration.map(|made| made.error_deg);
        tally.trust = Some(sitting.trust().to_bytes().to_vec());
    }
    keep_gaze(sitting, recording);
    results
}

/// Copies the samples and each turn's dwell, if the person agreed to their being recorded.
fn keep_gaze(sitting: &Sitting, recording: &mut Recording) {
    let Some(kept) = sitting.recording() else { return };
    let mut start = None;
    for entry in kept.entries.iter() {
        if let Entry::Sample(sample) = entry {
            let us = sample.time_us.saturating_sub(*start.get_or_insert(sample.time_us));
            let point = sample
                .point
                .map(|point| <[f64; 2]>::from(point.to_fractions()).map(|at| at as f32));
            recording.gaze.push((us as f64 / 1000.0, point));
        }
    }
    for (turn, played) in (1..).zip(sitting.turns()) {
        recording
            .dwell
            .extend(played.looks.dwell.iter().map(|&(place, ms)| (turn, region(place), ms)));
    }
}

fn region(place: Place) -> String {
    match place {
        Place::AgentCard(slot) => format!("agent card {slot}"),
        Place::PersonCard(slot) => format!("own card {slot}"),
        Place::Stack(suit) => format!("stack {suit}"),
        Place::Discard(card) => format!("discard {} {}", card.suit(), card.rank()),
        _ => "controls".into(),
    }
}
