//! Serving a study: each participant's pages, the experimenter's, and the matches between them.
//!
//! Nothing counts until it is stored. A request or a match hands its changes to the one `writer`,
//! who commits them, applies them to the `state` in memory, and only then lets it answer.

pub mod arena;
pub mod demo;
mod experimenter;
mod forms;
mod games;
mod participant;
mod presence;
mod rounds;
mod stage;
mod state;
mod submission;
mod view;
mod writer;

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::StudyError;
use crate::record::{Design, Record};
use crate::store::{Change, Store};
use axum::Router;
use axum::http::StatusCode;
use tokio::runtime::Handle;

pub use games::Props;

use state::State;
use tacit_hanabi::web::Tracker;
use tacit_server::embed;
use writer::Writer;

/// A status, and words for whoever asked.
type Refusal = (StatusCode, String);

/// What a study needs from the machine that it runs on.
pub struct Surroundings {
    /// The `tacit` command, for a plan's `{tacit}`.
    pub program: PathBuf,
    /// The address that the server listens on.
    pub bind: IpAddr,
    pub tracker: Option<Tracker>,
    /// How many times faster than life agents and games go. It is 1 where people take part.
    pub speed: u32,
}

pub struct Study {
    design: Arc<Design>,
    props: Props,
    surroundings: Surroundings,
    state: Arc<Mutex<State>>,
    writer: Writer,
    /// The experimenter's commands run one at a time.
    commanding: tokio::sync::Mutex<()>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Study {
    /// Takes a study up where its `record` ends, and runs its rounds on `runtime`. A match that
    /// was cut short is played again.
    pub fn start(
        (mut store, record): (Store, Record),
        props: Props,
        surroundings: Surroundings,
        runtime: &Handle,
    ) -> Result<Arc<Self>, StudyError> {
        let mut state = State::new(record);
        let started = Change::Event("The server started.".into());
        store.commit([&started])?;
        state.apply(started);
        let design = Arc::clone(&state.design);
        let state = Arc::new(Mutex::new(state));
        let writer = Writer::start(store, Arc::clone(&state));
        let study =
            Arc::new(Self { design, props, surroundings, state, writer, commanding: ().into() });
        runtime.spawn(rounds::conduct(Arc::clone(&study)));
        Ok(study)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn experimenter_path(&self) -> String {
        format!("/e/{}", self.design.secret)
    }

    /// Each active participant's code and path.
    pub fn links(&self) -> Vec<(String, String)> {
        let state = self.state();
        let active = state.people.iter().filter(|person| person.is_active());
        active
            .map(|person| (person.who.code.clone(), participant_path(&person.who.token)))
            .collect()
    }

    pub fn router(self: &Arc<Self>) -> Router {
        let files = [
            embed!("study", "experimenter.js"),
            embed!("study", "drafts.js"),
            embed!("study", "form.js"),
            embed!("study", "match.js"),
            embed!("study", "messages.js"),
            embed!("study", "participant.js"),
            embed!("study", "replay.js"),
            embed!("study", "reports.js"),
            embed!("study", "study.css"),
        ];
        let welcome = "This is a study. Open the personal link that you were given.";
        Router::new()
            .route("/", axum::routing::get(welcome))
            .merge(participant::routes())
            .merge(experimenter::routes())
            .with_state(Arc::clone(self))
            .merge(tacit_server::assets(&files))
            .merge(games::assets())
    }
}

pub fn participant_path(token: &str) -> String {
    format!("/p/{token}")
}
