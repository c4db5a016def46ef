//! The town's page. The town moves on only when the page asks for a look, so it costs nothing
//! while nobody watches.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{MAX_SPEED, MapView, View, Watch, Why};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use tacit_core::gesture::{Action, Direction, Meaning};
use tacit_core::town::Weather;

use tacit_server::embed;

/// After a longer gap between looks, as in a hidden tab, the town has waited.
const MAX_GAP: Duration = Duration::from_millis(500);

struct Live {
    watch: Watch,
    looked: Instant,
}

type Shared = State<Arc<Mutex<Live>>>;
type Reply<T> = Result<Json<T>, (StatusCode, String)>;

/// The page at `/town`, and what it calls.
pub fn pages(watch: Watch) -> Router {
    let files = [
        embed!("town", "main.js"),
        embed!("town", "map.js"),
        embed!("town", "person.js"),
        embed!("town", "keys.js"),
        embed!("town", "style.css"),
    ];
    Router::new()
        .route("/town", get(embed!("town", "index.html")))
        .route("/town/map", get(map))
        .route("/town/look", post(look))
        .route("/town/command", post(command))
        .route("/town/citizens/{index}", get(citizen))
        .with_state(Arc::new(Mutex::new(Live { watch, looked: Instant::now() })))
        .merge(tacit_server::assets(&files))
}

/// Does some work on the town, off the server's own threads.
async fn with<T: Send + 'static>(
    State(live): Shared,
    work: impl FnOnce(&mut Live) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let done = tokio::task::spawn_blocking(move || {
        work(&mut live.lock().unwrap_or_else(PoisonError::into_inner))
    });
    done.await.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}

impl Live {
    fn catch_up(&mut self) {
        let elapsed_ms = self.looked.elapsed().as_millis();
        self.looked += Duration::from_millis(elapsed_ms as u64);
        self.watch.pass(elapsed_ms.min(MAX_GAP.as_millis()) as u32);
    }
}

fn nobody(index: usize) -> (StatusCode, String) {
    (StatusCode::NOT_FOUND, format!("there is no citizen {index}"))
}

async fn map(live: Shared) -> Reply<MapView> {
    with(live, |live| Ok(Json(live.watch.map()))).await
}

#[derive(Deserialize)]
struct Look {
    /// Metres round the visitor.
    radius: f32,
}

async fn look(live: Shared, Json(Look { radius }): Json<Look>) -> Reply<View> {
    with(live, move |live| {
        live.catch_up();
        Ok(Json(live.watch.view(radius)))
    })
    .await
}

async fn citizen(live: Shared, Path(index): Path<usize>) -> Reply<Why> {
    with(live, move |live| live.watch.simulation.why(index).map(Json).ok_or_else(|| nobody(index)))
        .await
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Speed(u32),
    Rain(bool),
    Dragon,
    GoTo(usize),
    /// One of the visitor's keys, pressed at a time on the page's clock.
    Act {
        key: Key,
        at_ms: u32,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Key {
    Move([i8; 2]),
    Jump,
    Crouch,
    Strike,
    Ping,
}

impl From<Key> for Action {
    fn from(key: Key) -> Self {
        match key {
            Key::Move([x, y]) => Direction::of(x.into(), y.into()).map_or(Self::Stop, Self::Move),
            Key::Jump => Self::Jump,
            Key::Crouch => Self::Crouch,
            Key::Strike => Self::Strike,
            Key::Ping => Self::Ping,
        }
    }
}

/// Replies with the name of the gesture that a key has completed, if any.
async fn command(live: Shared, Json(command): Json<Command>) -> Reply<Option<&'static str>> {
    with(live, move |live| {
        live.catch_up();
        let watch = &mut live.watch;
        match command {
            Command::Speed(speed @ ..=MAX_SPEED) => watch.set_speed(speed),
            Command::Speed(_) => {
                return Err((
                    StatusCode::UNPROCESSABLE_ENTITY,
                    format!("speed is from 0 to {MAX_SPEED}"),
                ));
            }
            Command::Rain(rain) => {
                let weather = if rain { Weather::Rainy } else { Weather::Pleasant };
                watch.simulation.hold_weather(weather);
            }
            Command::Dragon => watch.send_dragon(),
            Command::GoTo(index) => watch.go_to(index).ok_or_else(|| nobody(index))?,
            Command::Act { key, at_ms } => {
                return Ok(Json(watch.act(at_ms, key.into()).map(Meaning::name)));
            }
        }
        Ok(Json(None))
    })
    .await
}
