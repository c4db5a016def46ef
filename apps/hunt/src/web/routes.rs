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

/// Past this many, the session that has been idle longest is forgotten.
const MAX_SESSIONS: usize = 256;
const PERSON: Hunter = Hunter::First;

type Reply<T> = Result<T, (StatusCode, String)>;
type Shared = State<Arc<App>>;

/// Serves the page at `/hunt`. `seed` fixes every session's hunts.
pub fn router(partner: Frozen, seed: Option<u64>) -> Router {
    let app = App { partner, seed, guide: OnceCell::new(), sessions: Mutex::default() };
    Router::new()
        .route("/hunt", get(embed!("hunt", "index.html")))
        .route("/hunt/signals", get(signals))
        .route("/hunt/visits", post(open))
        .route("/hunt/visits/{id}", get(look))
        .route("/hunt/visits/{id}/move", post(step))
        .route("/hunt/visits/{id}/next", post(next))
        .route("/hunt/visits/{id}/trace.csv", get(trace))
        .with_state(Arc::new(app))
        .merge(assets(&BOARD_ASSETS))
        .merge(assets(&[
            embed!("hunt", "page.js"),
            embed!("hunt", "signals.js"),
            embed!("hunt", "page.css"),
        ]))
}

struct App {
    partner: Frozen,
    seed: Option<u64>,
    guide: OnceCell<Guide>,
    /// The most recently used last.
    sessions: Mutex<VecDeque<Session>>,
}

/// One browser tab's hunts.
struct Session {
    id: String,
    seed: u64,
    hunt: Match,
    finished: Tally,
    earlier: Trace,
}

#[derive(Serialize)]
struct Snapshot {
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

impl App {
    fn start(&self, seed: u64) -> Reply<Match> {
        let seats = [Seat::Person, Seat::Agent(self.partner.clone())];
        Match::new(self.partner.policy().rules(), seats, seed).map_err(failure)
    }

    fn with<T>(&self, id: &str, work: impl FnOnce(&mut Session) -> Reply<T>) -> Reply<T> {
        let mut sessions = self.sessions.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            sessions.iter().position(|session| session.id == id).and_then(|at| sessions.remove(at));
        let gone = || (StatusCode::NOT_FOUND, "this hunt is no longer here; start another".into());
        work(sessions.push_back_mut(found.ok_or_else(gone)?))
    }
}

impl Session {
    fn snapshot(&self) -> Json<Snapshot> {
        Json(Snapshot {
            id: self.id.clone(),
            view: self.hunt.view(PERSON),
            finished: self.finished,
        })
    }
}

async fn open(app: Shared) -> Reply<Json<Snapshot>> {
    let id = format!("{:016x}", getrandom::u64().map_err(failure)?);
    let seed = app.seed.map_or_else(getrandom::u64, Ok).map_err(failure)?;
    let hunt = app.start(seed)?;
    let session = Session { id, seed, hunt, finished: Tally::default(), earlier: Trace::default() };
    let mut sessions = app.sessions.lock().unwrap_or_else(PoisonError::into_inner);
    if sessions.len() >= MAX_SESSIONS {
        sessions.pop_front();
    }
    Ok(sessions.push_back_mut(session).snapshot())
}

async fn look(app: Shared, id: Path<String>) -> Reply<Json<Snapshot>> {
    app.with(&id, |session| Ok(session.snapshot()))
}

async fn step(app: Shared, id: Path<String>, chosen: Json<Move>) -> Reply<Json<Snapshot>> {
    app.with(&id, |session| {
        let taken = session.hunt.submit(PERSON, chosen.turn, chosen.action);
        taken.map_err(|error| (StatusCode::CONFLICT, error.to_string()))?;
        session.hunt.move_agent(PERSON.partner());
        if session.hunt.game().status() != Status::Hunting {
            session.finished.record(session.hunt.game());
        }
        Ok(session.snapshot())
    })
}

async fn next(app: Shared, id: Path<String>) -> Reply<Json<Snapshot>> {
    app.with(&id, |session| {
        session.earlier.add(&session.hunt);
        session.seed = session.seed.wrapping_add(1);
        session.hunt = app.start(session.seed)?;
        Ok(session.snapshot())
    })
}

async fn trace(app: Shared, id: Path<String>) -> Reply<impl IntoResponse> {
    let trace = app.with(&id, |session| {
        let mut trace = session.earlier.clone();
        trace.add(&session.hunt);
        Ok(trace)
    })?;
    // Named after the session, so that the files of several people can be joined.
    let (person, agent) = (format!("person-{}", &id[..6]), format!("agent-{}", &id[..6]));
    let rows =
        [trace.rows(0, &person, &person, Label::Human), trace.rows(1, &agent, "agent", Label::Bot)];
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"hunt-trace.csv\""),
    ];
    Ok((headers, format!("{}\n{}", Trace::WRITER.header(), rows.concat())))
}

async fn signals(app: Shared) -> Reply<Json<Guide>> {
    let partner = app.partner.clone();
    let read = || tokio::task::spawn_blocking(move || Guide::read(&partner));
    Ok(Json(app.guide.get_or_try_init(read).await.map_err(failure)?.clone()))
}
