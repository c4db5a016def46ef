//! All that a participant's page is told. The other end is `assets/study/messages.js`.
//!
//! Nothing here may depend on whether another seat holds a person.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use super::questionnaires::{self, Asked};
use super::stage::Stage;
use super::state::{Phase, State};
use crate::blinding::disguises;
use crate::plan::Game;
use crate::record::{Ending, Standing, Step};

const THANKS: &str = "Thank you for your time. You can close this page.";
const TOO_LATE: &str = "Your matches have gone ahead without you. Thank you for coming.";

/// A participant's page, with a stamp that changes when it does.
pub(super) fn view(state: &State, index: usize) -> Value {
    let (person, plan) = (&state.people[index], &state.design.plan);
    let mut view = match state.stage(index) {
        Stage::Form(Step::Check) => json!({ "stage": "check" }),
        Stage::Form(step) => form(state, index, step),
        Stage::Playing(id) => playing(state, index, id),
        Stage::Waiting => {
            let cut_short = person.playing.is_none() && person.last_ending == Some(Ending::Stopped);
            json!({ "stage": "waiting", "paused": state.paused, "cut_short": cut_short })
        }
        Stage::Over => {
            // The debrief gives the purpose away, so it is only for those who took part.
            let text = match person.who.standing {
                _ if state.has_played(person) => &plan.procedure.debrief,
                Standing::Withdrawn if person.done.len() > 1 => &plan.procedure.debrief,
                Standing::Withdrawn => THANKS,
                _ => TOO_LATE,
            };
            json!({ "stage": "over", "text": text })
        }
    };
    view["title"] = json!(plan.title);
    view["code"] = json!(person.who.code);
    let mut hasher = DefaultHasher::new();
    view.hash(&mut hasher);
    view["stamp"] = json!(format!("{:x}", hasher.finish()));
    view
}

fn match_name(state: &State, id: usize) -> String {
    let (plan, schedule) = (&state.design.plan, &state.design.schedule);
    let one = &schedule.matches[id];
    let rounds = schedule.matches[schedule.sessions[one.session].matches.end - 1].round;
    match (one.round, plan.matches.game) {
        (0, _) => "Practice".into(),
        (round, Game::Clips) => format!("Recording {round} of {rounds}"),
        (round, _) => format!("Match {round} of {rounds}"),
    }
}

fn questions(state: &State, index: usize, step: Step) -> Vec<Value> {
    let shown = |one: Asked| {
        let question = &one.question;
        json!({
            "key": one.key(), "type": question.kind, "text": question.text,
            "about": one.about.as_ref().map(|(_, name)| name), "options": question.choices(),
            "range": question.range, "ends": question.ends, "partial": question.partial,
            "optional": question.optional,
        })
    };
    questionnaires::questions(state, index, step).into_iter().map(shown).collect()
}

fn form(state: &State, index: usize, step: Step) -> Value {
    let (heading, text) = match step {
        Step::Consent => ("Before you begin".into(), state.design.plan.procedure.consent.as_str()),
        Step::Tutorial => ("What to do".into(), state.tutorial(&state.people[index])),
        Step::Match(id) => (format!("{}: your answers", match_name(state, id)), ""),
        Step::Closing => ("Last questions".into(), ""),
        _ => ("About you".to_owned(), ""),
    };
    let named = match step {
        Step::Match(id) => Step::Match(state.design.schedule.matches[id].round),
        other => other,
    };
    let questions = questions(state, index, step);
    json!({ "stage": "form", "step": named, "heading": heading, "text": text, "questions": questions })
}

fn playing(state: &State, index: usize, id: usize) -> Value {
    let (plan, scheduled) = (&state.design.plan, &state.design.schedule.matches[id]);
    let seat = state.seat_of(index, id).unwrap_or_default();
    let url = match state.phase(id) {
        Some(Phase::Playing(game, _)) => game.url(seat),
        _ => None,
    };
    let attempt = state.attempts.count(id);
    let report = Step::Report { id, attempt, number: 0 };
    json!({
        "stage": "match", "game": plan.matches.game, "round": scheduled.round, "attempt": attempt,
        "heading": match_name(state, id), "seconds": plan.seconds(scheduled.is_training()),
        "you": disguises(&state.design, id)[seat], "url": url,
        "report": plan.reports.as_ref().map(|_| questions(state, index, report)),
    })
}
