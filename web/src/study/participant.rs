//! The routes under a participant's link.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, Query, WebSocketUpgrade};
use axum::http::header::{CONTENT_SECURITY_POLICY, RANGE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tacit_lab::study::record::{Answer, Form, Standing, Step};
use tacit_lab::study::store::Change;
use tacit_workshop::play::PERSON;

use super::games::{self, Venue};
use super::state::{Phase, Stage, State, fingerprint};
use super::view::view;
use super::{Refusal, Study, forms};
use crate::server::embed;

/// The usual policy, except that an outside game's page may be framed.
const POLICY: &str = "default-src 'self'; frame-src http: https:; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";
const LONGEST_POLL: Duration = Duration::from_secs(10);
const LARGEST_FORM: usize = 1 << 20;
const MOST_REPORTS_IN_A_MATCH: usize = 200;

/// The person whose link was used.
struct Visitor {
    study: Arc<Study>,
    index: usize,
}

impl FromRequestParts<Arc<Study>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, study: &Arc<Study>) -> Result<Self, Refusal> {
        let token = Path::<String>::from_request_parts(parts, study).await.ok();
        let mut state = study.state();
        let known = token.and_then(|token| state.by_token.get(&token.0).copied());
        let words = "This link is not part of the study. Check it with the experimenter.";
        let index = known.ok_or((StatusCode::NOT_FOUND, words.into()))?;
        state.people[index].last_seen = Some(Instant::now());
        Ok(Self { study: Arc::clone(study), index })
    }
}

pub(super) fn routes() -> Router<Arc<Study>> {
    Router::new()
        .route("/p/{token}", get(page))
        .route("/p/{token}/state", get(news))
        .route("/p/{token}/forms", post(hand_in).layer(DefaultBodyLimit::max(LARGEST_FORM)))
        .route("/p/{token}/withdraw", post(withdraw))
        .route("/p/{token}/socket", get(socket))
        .route("/p/{token}/hunt", get(hunt_news).post(hunt_move))
        .route("/p/{token}/clip", get(clip))
        .route("/p/{token}/video", get(video))
        .route("/p/{token}/watched", post(watched))
}

fn not_now() -> Refusal {
    (StatusCode::CONFLICT, "The study has moved on from that.".into())
}

async fn page(_: Visitor) -> impl IntoResponse {
    ([(CONTENT_SECURITY_POLICY, POLICY)], embed!("study/participant.html"))
}

/// Counts a request as a sign of life for as long as it lasts.
struct Presence<'a>(&'a Visitor);

impl<'a> Presence<'a> {
    fn of(visitor: &'a Visitor) -> Self {
        visitor.study.state().people[visitor.index].polls += 1;
        Self(visitor)
    }
}

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        let person = &mut self.0.study.state().people[self.0.index];
        (person.polls, person.last_seen) = (person.polls - 1, Some(Instant::now()));
    }
}

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    seen: String,
}

/// Answers at once if the page is out of date, and otherwise when it comes to be.
async fn news(visitor: Visitor, Query(Seen { seen }): Query<Seen>) -> Json<Value> {
    let _presence = Presence::of(&visitor);
    let deadline = Instant::now() + LONGEST_POLL;
    loop {
        let (view, mut bell) = {
            let state = visitor.study.state();
            let session = state.people[visitor.index].session;
            (view(&state, visitor.index), state.rooms[session].bell.subscribe())
        };
        if view["stamp"] != seen
            || tokio::time::timeout_at(deadline.into(), bell.changed()).await.is_err()
        {
            return Json(view);
        }
    }
}

#[derive(Deserialize)]
struct Submission {
    /// With a round in place of a match's id.
    step: Step,
    #[serde(default)]
    answers: Map<String, Value>,
}

fn admit(
    state: &State,
    index: usize,
    Submission { step, answers }: Submission,
) -> Result<Form, Refusal> {
    let person = &state.people[index];
    let in_round = |round| state.match_in_round(index, round).ok_or_else(not_now);
    let step = match step {
        Step::Match(round) => Step::Match(in_round(round)?),
        Step::Report(round, number) => Step::Report(in_round(round)?, number),
        other => other,
    };
    let is_due = match step {
        _ if person.done.contains_key(&step) => true,
        Step::Report(id, _) => {
            let made = person.done.keys().filter(|done| done.match_id() == Some(id)).count();
            // One that was sent as the match ended still counts; one sent in a later match does not.
            let recent = person.playing.is_none_or(|playing| playing == id);
            state.design.plan.reports.is_some()
                && person.is_active()
                && recent
                && made < MOST_REPORTS_IN_A_MATCH
        }
        _ => state.stage(index) == Stage::Form(step),
    };
    if !is_due {
        return Err(not_now());
    }
    let answers =
        forms::accept(state, index, step, answers).map_err(|why| (StatusCode::BAD_REQUEST, why))?;
    Ok(Form { participant: person.who.code.clone(), step, answers })
}

/// Succeeds only if these very answers are on the disk. Sending them again does no harm.
async fn hand_in(
    visitor: Visitor,
    Json(submission): Json<Submission>,
) -> Result<Json<Value>, Refusal> {
    let Visitor { study, index } = &visitor;
    let mut form = admit(&study.state(), *index, submission)?;
    let step = form.step;
    let stored = || study.state().people[*index].done.get(&step).copied();
    if step == Step::Check && stored().is_none() {
        form.answers = visitor.accuracy().await?;
    }
    let sent = fingerprint(&form);
    if stored().is_none() {
        let declines = step == Step::Consent && !form.agrees();
        let leaving =
            declines.then(|| Change::Standing(form.participant.clone(), Standing::Withdrawn));
        study.writer.commit([Change::Form(form)].into_iter().chain(leaving).collect()).await?;
    }
    let state = study.state();
    if state.people[*index].who.standing == Standing::Erased {
        return Err(not_now());
    }
    if state.people[*index].done.get(&step) != Some(&sent) && step != Step::Check {
        return Err((
            StatusCode::CONFLICT,
            "You have already answered this; your first answers stand.".into(),
        ));
    }
    Ok(Json(view(&state, *index)))
}

async fn withdraw(Visitor { study, index }: Visitor) -> Result<(), Refusal> {
    let code = {
        let state = study.state();
        if state.stage(index) == Stage::Over {
            return Ok(());
        }
        state.people[index].who.code.clone()
    };
    let event = Change::Event(format!("{code} withdrew."));
    study.writer.commit(vec![Change::Standing(code, Standing::Withdrawn), event]).await
}

impl Visitor {
    /// The result of the check that the person has just made.
    async fn accuracy(&self) -> Result<Vec<Answer>, Refusal> {
        let table = self.study.state().people[self.index].check.clone().ok_or_else(not_now)?;
        let made = table.inspect(|_, calibration| calibration).await.flatten();
        let made = made.ok_or((StatusCode::BAD_REQUEST, "The check is not finished.".into()))?;
        self.study.state().people[self.index].calibration = Some(made);
        let answer = |(name, value): (&str, f64)| Answer {
            question: name.into(),
            about: None,
            value: json!(value),
        };
        Ok([("error_deg", made.error_deg), ("error_px", made.error_px)].map(answer).into())
    }

    /// Where their match is being played, their seat, and when it began.
    fn venue(&self) -> Result<(Venue, usize, Instant), Refusal> {
        let state = self.study.state();
        let id = state.people[self.index].playing.ok_or_else(not_now)?;
        match (state.live.get(&id).map(|live| &live.phase), state.seat_of(self.index, id)) {
            (Some(Phase::Playing(venue, began)), Some(seat)) => Ok((venue.clone(), seat, *began)),
            _ => Err(not_now()),
        }
    }
}

async fn socket(visitor: Visitor, upgrade: WebSocketUpgrade) -> Result<Response, Refusal> {
    if let Some(table) = &visitor.study.state().people[visitor.index].check {
        return Ok(table.seat(upgrade, PERSON));
    }
    match visitor.venue()? {
        (Venue::Hanabi { table, first }, seat, _) => {
            Ok(table.seat(upgrade, u8::from(seat != first)))
        }
        _ => Err(not_now()),
    }
}

async fn hunt_news(
    visitor: Visitor,
    Query(Seen { seen }): Query<Seen>,
) -> Result<Json<Value>, Refusal> {
    let (Venue::Hunt(field), seat, _) = visitor.venue()? else { return Err(not_now()) };
    Ok(Json(field.news(seat, &seen, LONGEST_POLL).await))
}

async fn hunt_move(visitor: Visitor, Json(choice): Json<games::Choice>) -> Result<(), Refusal> {
    let (Venue::Hunt(field), seat, _) = visitor.venue()? else { return Err(not_now()) };
    field.choose(seat, choice).map_err(|why| (StatusCode::CONFLICT, why))
}

async fn clip(visitor: Visitor) -> Result<Json<Value>, Refusal> {
    let (Venue::Clip(showing), ..) = visitor.venue()? else { return Err(not_now()) };
    Ok(Json(showing.describe()))
}

async fn video(visitor: Visitor, headers: HeaderMap) -> Result<Response, Refusal> {
    let (Venue::Clip(showing), ..) = visitor.venue()? else { return Err(not_now()) };
    showing.video(headers.get(RANGE).and_then(|range| range.to_str().ok())).await
}

#[derive(Deserialize)]
struct Watched {
    round: usize,
}

async fn watched(visitor: Visitor, Json(Watched { round }): Json<Watched>) -> Result<(), Refusal> {
    let (Venue::Clip(showing), _, began) = visitor.venue()? else { return Err(not_now()) };
    if showing.round != round {
        return Err(not_now());
    }
    showing.finish(began.elapsed().saturating_mul(visitor.study.surroundings.speed))
}
