//! The town's page. The town moves on only when the page asks for a look, so it costs nothing
//! while nobody watches.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::watch::{
    Frame, Inquiry, LandView, MAX_AREA_METRES, MAX_SPEED, MapView, Picture, RumourView, View,
};
use crate::world::Point;
use crate::{Watch, Why};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use tacit_core::gesture::{Action, Direction, Meaning};
use tacit_core::town::Weather;

use tacit_server::embed;

/// The visitor stays within this many metres of the middle, as places do and some more.
const MAX_METRES: f32 = 2e6;

struct Live {
    watch: Watch,
    looked: Instant,
}

type Shared = State<Arc<Mutex<Live>>>;
type Reply<T> = Result<Json<T>, (StatusCode, String)>;

/// The page at `/town`, and what it calls.
pub fn pages(watch: Watch) -> Router {
    let files = [
        embed!("town", "art/buildings.js"),
        embed!("town", "art/country.js"),
        embed!("town", "art/dragon.js"),
        embed!("town", "art/grounds.js"),
        embed!("town", "art/paint.js"),
        embed!("town", "art/people.js"),
        embed!("town", "art/props.js"),
        embed!("town", "art/sky.js"),
        embed!("town", "art/styles.js"),
        embed!("town", "camera.js"),
        embed!("town", "captions.js"),
        embed!("town", "crowd.js"),
        embed!("town", "figures.js"),
        embed!("town", "gaze.js"),
        embed!("town", "keys.js"),
        embed!("town", "labels.js"),
        embed!("town", "land.js"),
        embed!("town", "main.js"),
        embed!("town", "news.js"),
        embed!("town", "parts.js"),
        embed!("town", "person.js"),
        embed!("town", "scene.js"),
        embed!("town", "search.js"),
        embed!("town", "style.css"),
        embed!("town", "tiles.js"),
    ];
    Router::new()
        .route("/town", get(embed!("town", "index.html")))
        .route("/town/map", get(map))
        .route("/town/names", get(names))
        .route("/town/land", post(land))
        .route("/town/rumours", post(rumours))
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
        self.watch.pass(elapsed_ms.try_into().unwrap_or(u32::MAX));
    }
}

fn nobody(index: usize) -> (StatusCode, String) {
    (StatusCode::NOT_FOUND, format!("there is no citizen {index}"))
}

fn refusal(why: String) -> (StatusCode, String) {
    (StatusCode::UNPROCESSABLE_ENTITY, why)
}

async fn map(live: Shared) -> Reply<MapView> {
    with(live, |live| Ok(Json(live.watch.map()))).await
}

async fn names(live: Shared) -> Reply<Vec<Option<String>>> {
    with(live, |live| Ok(Json(live.watch.names()))).await
}

#[derive(Deserialize)]
struct Area {
    /// West, south, east and north, in metres.
    area: [f32; 4],
}

async fn land(live: Shared, Json(Area { area }): Json<Area>) -> Reply<LandView> {
    if ![area[2] - area[0], area[3] - area[1]]
        .iter()
        .all(|side| (0.0..=MAX_AREA_METRES).contains(side))
        || area.iter().any(|edge| edge.abs() > 2.0 * MAX_METRES)
    {
        return Err(refusal(format!(
            "an area is west, south, east and north, up to {MAX_AREA_METRES} m across"
        )));
    }
    with(live, move |live| Ok(Json(live.watch.land(area)))).await
}

#[derive(Deserialize)]
struct Look {
    #[serde(flatten)]
    frame: Frame,
    eyes: Option<Picture>,
}

async fn look(live: Shared, Json(look): Json<Look>) -> Reply<View> {
    with(live, move |live| {
        if let Some(picture) = &look.eyes {
            live.watch.attend(picture).map_err(|error| refusal(error.to_string()))?;
        }
        live.catch_up();
        Ok(Json(live.watch.view(&look.frame)))
    })
    .await
}

async fn rumours(live: Shared, Json(inquiry): Json<Inquiry>) -> Reply<Vec<RumourView>> {
    with(live, move |live| Ok(Json(live.watch.rumours(&inquiry)))).await
}

#[derive(Deserialize)]
struct Detail {
    /// Whether every node is wanted, which it is unless this says not.
    steps: Option<bool>,
}

async fn citizen(
    live: Shared,
    Path(index): Path<usize>,
    Query(detail): Query<Detail>,
) -> Reply<Why> {
    with(live, move |live| {
        let why = live.watch.simulation.explain(index, detail.steps.unwrap_or(true));
        why.map(Json).ok_or_else(|| nobody(index))
    })
    .await
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Speed(u32),
    Rain(bool),
    /// The name of a kind to hold, or nothing to let it change.
    Weather(Option<String>),
    Dragon,
    WalkTo(Point),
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
            Command::Speed(_) => return Err(refusal(format!("speed is from 0 to {MAX_SPEED}"))),
            Command::Rain(rain) => {
                let weather = if rain { Weather::Rainy } else { Weather::Pleasant };
                watch.simulation.hold_weather(weather);
            }
            Command::Weather(None) => watch.simulation.release_weather(),
            Command::Weather(Some(name)) => {
                let weather = Weather::ALL.iter().find(|weather| weather.name() == name);
                let unknown = || refusal(format!("there is no weather {name:?}"));
                watch.simulation.hold_weather(*weather.ok_or_else(unknown)?);
            }
            Command::WalkTo(to) if to.iter().all(|part| part.abs() <= MAX_METRES) => {
                watch.walk_to(to)
            }
            Command::WalkTo(_) => return Err(refusal("that is beyond any town".into())),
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
