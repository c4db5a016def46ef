//! The routes of `tacit play`: one table, at which game follows game.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::{State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tacit_core::hanabi::AgentKind;
use tacit_server::embed;

use super::advice::{self, Advice};
use super::review::{self, Frame};
use super::table::Table;
use super::worker::Worker;
use crate::AgentName;
use crate::play::{self, GameSession, PERSON, Setup};
use crate::record::Record;

type Refusal = (StatusCode, String);

pub struct Lobby {
    table: Table,
    /// The only names that a page may ask for.
    agents: Vec<String>,
    recorded: bool,
    connect: play::Connect,
    /// Counts on from `--seed`. Without one, each deal is drawn afresh, so none can be guessed.
    next_seed: Option<AtomicU64>,
}

impl Lobby {
    /// `agent` and `seed` are those of the game now at `table`.
    pub fn new(
        table: Table,
        agent: &str,
        seed: Option<u64>,
        recorded: bool,
        connect: play::Connect,
    ) -> Self {
        let built_in = AgentKind::ALL.iter().rev().map(ToString::to_string);
        let mut agents: Vec<String> = built_in.collect();
        agents.extend(["search:tacit".into(), "search:expert".into()]);
        agents.retain(|name| name != agent && play::new_partner(name).is_ok());
        agents.insert(0, agent.into());
        Self {
            table,
            agents,
            recorded,
            connect,
            next_seed: seed.map(|seed| seed.wrapping_add(1).into()),
        }
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let broken = (StatusCode::INTERNAL_SERVER_ERROR, "the table has stopped".into());
        self.table.ask(job).await.unwrap_or(Err(broken))
    }

    /// For whatever shows the person's cards or the deck.
    async fn once_over<T: Send + 'static>(
        &self,
        tell: fn(&GameSession) -> T,
    ) -> Result<Json<T>, Refusal> {
        self.ask(move |worker| match worker.session.game().table().is_over() {
            true => Ok(Json(tell(&worker.session))),
            false => {
                Err((StatusCode::CONFLICT, "that would show your cards; finish the game".into()))
            }
        })
        .await
    }
}

pub fn router(lobby: Lobby) -> Router {
    let page = [
        embed!("play", "main.js"),
        embed!("play", "coach.js"),
        embed!("play", "new-table.js"),
        embed!("play", "review.js"),
        embed!("play", "page.css"),
    ];
    Router::new()
        .route("/", get(embed!("play", "index.html")))
        .route("/play/choices", get(choices))
        .route("/play/socket", get(socket))
        .route("/play/new", post(new_game))
        .route("/play/advice", get(advice))
        .route("/play/review", get(review))
        .route("/play/game.json", get(export))
        .with_state(Arc::new(lobby))
        .merge(tacit_server::assets(&page))
        .merge(super::seat_assets())
}

async fn choices(State(lobby): State<Arc<Lobby>>) -> Json<Value> {
    let about: Map<_, _> = lobby.agents.iter().map(|name| (name.clone(), about(name))).collect();
    Json(json!({ "agents": lobby.agents, "about": about, "recording": lobby.recorded }))
}

/// A line on an agent, and whether the coach's conventions are its own.
fn about(name: &str) -> Value {
    let Ok(AgentName { kind, searches }) = name.parse() else {
        return json!({ "description": "Plays as tacit does, on a micro:bit.", "coached": true });
    };
    let description = match searches {
        true => format!("Plays as {kind} does, after trying each move in many games. Slower."),
        false => kind.description().into(),
    };
    json!({ "description": description, "coached": kind == AgentKind::Tacit })
}

async fn socket(State(lobby): State<Arc<Lobby>>, upgrade: WebSocketUpgrade) -> Response {
    lobby.table.seat(upgrade, PERSON)
}

#[derive(Deserialize)]
struct NewGame {
    agent: String,
    /// As many as now, unless given.
    players: Option<u8>,
}

async fn new_game(
    State(lobby): State<Arc<Lobby>>,
    Json(NewGame { agent, players }): Json<NewGame>,
) -> Result<(), Refusal> {
    if !lobby.agents.contains(&agent) {
        return Err((StatusCode::BAD_REQUEST, format!("choose from {}", lobby.agents.join(", "))));
    }
    if players.is_some_and(|players| !(2..=5).contains(&players)) {
        return Err((StatusCode::BAD_REQUEST, "a table has 2 to 5 players".into()));
    }
    let counted = lobby.next_seed.as_ref().map(|seed| seed.fetch_add(1, Ordering::Relaxed));
    let seed = counted.map_or_else(getrandom::u64, Ok);
    let seed = seed.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    let (recorded, connect) = (lobby.recorded, lobby.connect);
    let deal = move |worker: &mut Worker| {
        let last = &mut worker.session;
        let carried = Setup {
            players: players.unwrap_or(last.setup().players),
            trust: last.trust(),
            uses_gaze: last.uses_gaze(),
            screen: last.setup().screen,
            ..Setup::new(Some(agent), seed)
        };
        if (&last.setup().agent, last.setup().players) == (&carried.agent, carried.players) {
            last.dismiss();
        }
        let unavailable = |error| (StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}"));
        let partners = carried.partners(connect).map_err(unavailable)?;
        worker.session = GameSession::new(carried, partners, recorded);
        worker.begin_game();
        Ok(())
    };
    lobby.ask(deal).await
}

async fn advice(State(lobby): State<Arc<Lobby>>) -> Result<Json<Option<Advice>>, Refusal> {
    lobby.ask(|worker| Ok(Json(advice::advise(&worker.session)))).await
}

async fn review(State(lobby): State<Arc<Lobby>>) -> Result<Json<Vec<Frame>>, Refusal> {
    lobby.once_over(review::frames).await
}

async fn export(State(lobby): State<Arc<Lobby>>) -> Result<Json<Record>, Refusal> {
    lobby.once_over(GameSession::record).await
}
