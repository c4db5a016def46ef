//! The page at `/hunt`, where a person is the first hunter and an agent the second.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Frozen;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tacit_believe::Label;
use tacit_core::hunt::{Action, Hunter, Status, Tally};
use tokio::sync::OnceCell;

use super::guide::Guide;
use super::{Match, Seat, Trace, View};
use tacit_server::{Asset, assets, embed};

/// What another page needs in order to draw the board.
pub const BOARD_ASSETS: [Asset; 2] = [embed!("hunt", "board.js"), embed!("hunt", "board.css")];

/// Past this many, the visit that has been idle longest is forgotten.
const MOST_VISITS: usize = 256;
const PERSON: Hunter = Hunter::First;

type Reply<T> = Result<T, (StatusCode, String)>;
type Shared = State<Arc<Lodge>>;

/// Serves the page at `/hunt`. `seed` fixes every visit's hunts.
pub fn router(partner: Frozen, seed: Option<u64>) -> Router {
    let lodge = Lodge { partner, seed, guide: OnceCell::new(), visits: Mutex::default() };
    Router::new()
        .route("/hunt", get(embed!("hunt", "index.html")))
        .route("/hunt/signals", get(signals))
        .route("/hunt/visits", post(arrive))
        .route("/hunt/visits/{id}", get(look))
        .route("/hunt/visits/{id}/move", post(step))
        .route("/hunt/visits/{id}/next", post(next))
        .route("/hunt/visits/{id}/trace.csv", get(trace))
        .with_state(Arc::new(lodge))
        .merge(assets(&BOARD_ASSETS))
        .merge(assets(&[
            embed!("hunt", "page.js"),
            embed!("hunt", "signals.js"),
            embed!("hunt", "page.css"),
        ]))
}

struct Lodge {
    partner: Frozen,
    seed: Option<u64>,
    guide: OnceCell<Guide>,
    /// The most recently used last.
    visits: Mutex<VecDeque<Visit>>,
}

/// One browser tab's hunts.
struct Visit {
    id: String,
    seed: u64,
    hunt: Match,
    finished: Tally,
    earlier: Trace,
}

#[derive(Serialize)]
struct Standing {
    id: String,
    view: View,
    finished: Tally,
}

#[derive(Deserialize)]
struct Move {
    turn: u32,
    action: Action,
}

fn failure(error: impl ToString) -> (StatusCode, String) {
    (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
}

impl Lodge {
    fn start(&self, seed: u64) -> Reply<Match> {
        let seats = [Seat::Person, Seat::Agent(self.partner.clone())];
        Match::new(self.partner.policy().rules(), seats, seed).map_err(failure)
    }

    fn with<T>(&self, id: &str, work: impl FnOnce(&mut Visit) -> Reply<T>) -> Reply<T> {
        let mut visits = self.visits.lock().unwrap_or_else(PoisonError::into_inner);
        let found = visits.iter().position(|visit| visit.id == id).and_then(|at| visits.remove(at));
        let gone = || (StatusCode::NOT_FOUND, "this hunt is no longer here; start another".into());
        work(visits.push_back_mut(found.ok_or_else(gone)?))
    }
}

impl Visit {
    fn standing(&self) -> Json<Standing> {
        Json(Standing {
            id: self.id.clone(),
            view: self.hunt.view(PERSON),
            finished: self.finished,
        })
    }
}

async fn arrive(lodge: Shared) -> Reply<Json<Standing>> {
    let id = format!("{:016x}", getrandom::u64().map_err(failure)?);
    let seed = lodge.seed.map_or_else(getrandom::u64, Ok).map_err(failure)?;
    let hunt = lodge.start(seed)?;
    let visit = Visit { id, seed, hunt, finished: Tally::default(), earlier: Trace::default() };
    let mut visits = lodge.visits.lock().unwrap_or_else(PoisonError::into_inner);
    if visits.len() >= MOST_VISITS {
        visits.pop_front();
    }
    Ok(visits.push_back_mut(visit).standing())
}

async fn look(lodge: Shared, id: Path<String>) -> Reply<Json<Standing>> {
    lodge.with(&id, |visit| Ok(visit.standing()))
}

async fn step(lodge: Shared, id: Path<String>, chosen: Json<Move>) -> Reply<Json<Standing>> {
    lodge.with(&id, |visit| {
        let taken = visit.hunt.submit(PERSON, chosen.turn, chosen.action);
        taken.map_err(|error| (StatusCode::CONFLICT, error.to_string()))?;
        visit.hunt.move_agent(PERSON.partner());
        if visit.hunt.game().status() != Status::Hunting {
            visit.finished.record(visit.hunt.game());
        }
        Ok(visit.standing())
    })
}

async fn next(lodge: Shared, id: Path<String>) -> Reply<Json<Standing>> {
    lodge.with(&id, |visit| {
        visit.earlier.add(&visit.hunt);
        visit.seed = visit.seed.wrapping_add(1);
        visit.hunt = lodge.start(visit.seed)?;
        Ok(visit.standing())
    })
}

async fn trace(lodge: Shared, id: Path<String>) -> Reply<impl IntoResponse> {
    let trace = lodge.with(&id, |visit| {
        let mut trace = visit.earlier.clone();
        trace.add(&visit.hunt);
        Ok(trace)
    })?;
    // Named after the visit, so that the files of several people can be joined.
    let (person, agent) = (format!("person-{}", &id[..6]), format!("agent-{}", &id[..6]));
    let rows =
        [trace.rows(0, &person, &person, Label::Human), trace.rows(1, &agent, "agent", Label::Bot)];
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"hunt-trace.csv\""),
    ];
    Ok((headers, format!("{}\n{}", Trace::WRITER.header(), rows.concat())))
}

async fn signals(lodge: Shared) -> Reply<Json<Guide>> {
    let partner = lodge.partner.clone();
    let read = || tokio::task::spawn_blocking(move || Guide::read(&partner));
    Ok(Json(lodge.guide.get_or_try_init(read).await.map_err(failure)?.clone()))
}
