//! One match of the arena, served to browsers and bots alike. A player's key is its only pass.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::maps;
use super::rules::{Arena, Body, Input, Shot, TICKS_PER_SECOND};
use crate::web::lock;
use tacit_server::{assets, embed};

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// How long the last tick stays on show.
const LAST_LOOK: Duration = Duration::from_millis(1500);
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(default)]
    pub skin: String,
    pub key: String,
}

pub struct Options {
    pub address: SocketAddr,
    pub map: String,
    pub players: Vec<Entrant>,
    pub seconds: f64,
    /// From the opening of the port to the first tick.
    pub countdown: Duration,
    /// For one player's score, and for everyone's kills together. Zero is no limit.
    pub score_limit: f64,
    pub total_score_limit: f64,
    pub seed: u64,
    /// Above 1, play starts once all have joined, and a tick comes sooner once all have answered.
    pub speed: u32,
}

/// What a player is shown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Frame {
    pub tick: u32,
    pub you: usize,
    /// Sent only to a player who has seen no tick yet.
    pub map: Vec<String>,
    pub bodies: Vec<Body>,
    pub shots: Vec<Shot>,
    pub seconds_left: f64,
    pub over: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub key: String,
    pub input: Input,
    /// With the last tick seen, the answer waits for the next.
    pub seen: Option<u32>,
}

#[derive(Clone, Default)]
struct Hand {
    held: Input,
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: Input,
    seen: Option<u32>,
    /// The tick at which this player was first heard from.
    joined: Option<u32>,
}

struct Hub {
    map: Vec<String>,
    keys: Vec<String>,
    hands: Mutex<Vec<Hand>>,
    heard: Notify,
    frame: watch::Sender<Frame>,
}

async fn step(
    State(hub): State<Arc<Hub>>,
    Json(step): Json<Step>,
) -> Result<Json<Frame>, StatusCode> {
    let is_given = |key: &String| key.as_bytes().ct_eq(step.key.as_bytes()).into();
    let you = hub.keys.iter().position(is_given).ok_or(StatusCode::NOT_FOUND)?;
    {
        let tick = hub.frame.borrow().tick;
        let hand = &mut lock(&hub.hands)[you];
        hand.joined.get_or_insert(tick);
        // A browser sends a key as it changes, and repeats what is held with each wait.
        if step.seen.is_none() {
            hand.tapped = Input {
                way: step.input.way.or(hand.tapped.way),
                fire: step.input.fire || hand.tapped.fire,
            };
        }
        (hand.held, hand.seen) = (step.input, step.seen.or(hand.seen));
    }
    hub.heard.notify_one();
    let mut frames = hub.frame.subscribe();
    drop(
        timeout(LONGEST_WAIT, frames.wait_for(|frame| frame.over || Some(frame.tick) != step.seen))
            .await,
    );
    let map = if step.seen.unwrap_or(0) == 0 { hub.map.clone() } else { Vec::new() };
    Ok(Json(Frame { you, map, ..hub.frame.borrow().clone() }))
}

impl Hub {
    /// Waits until every player has seen `tick`, or until `patience` runs out.
    async fn all_have_seen(&self, tick: u32, patience: Duration) {
        let all = async {
            while lock(&self.hands).iter().any(|hand| hand.seen != Some(tick)) {
                self.heard.notified().await;
            }
        };
        drop(timeout(patience, all).await);
    }

    async fn run(&self, options: &Options, mut arena: Arena) -> Value {
        let speed = options.speed.max(1);
        if speed > 1 {
            self.all_have_seen(0, 2 * LONGEST_WAIT).await;
        } else {
            // By the clock alone. Bots join at once, so any wait for a player would mark a person.
            sleep(options.countdown).await;
        }
        let reached = |limit: f64, score: f64| limit > 0.0 && score >= limit;
        let mut due = Instant::now();
        while !self.frame.borrow().over {
            let take = |hand: &mut Hand| {
                let tapped = std::mem::take(&mut hand.tapped);
                Input { way: hand.held.way.or(tapped.way), fire: hand.held.fire || tapped.fire }
            };
            let inputs: Vec<Input> = lock(&self.hands).iter_mut().map(take).collect();
            arena.step(&inputs);
            self.frame.send_modify(|frame| {
                (frame.tick, frame.seconds_left) = (arena.tick, options.seconds - arena.seconds());
                (frame.bodies, frame.shots) = (arena.bodies.clone(), arena.shots.clone());
                frame.over = frame.seconds_left <= 0.0
                    || reached(options.total_score_limit, arena.kills())
                    || arena.scores().into_iter().any(|score| reached(options.score_limit, score));
            });
            due += TICK / speed;
            if speed > 1 {
                self.all_have_seen(arena.tick, TICK).await;
            }
            if Instant::now() < due {
                sleep_until(due).await;
            }
        }
        sleep((LAST_LOOK / speed).max(TICK / 10)).await;
        let mut result = arena.result();
        for (seat, hand) in lock(&self.hands).iter().enumerate() {
            let late = f64::from(hand.joined.unwrap_or(arena.tick)) / f64::from(TICKS_PER_SECOND);
            result["seats"][seat]["late_seconds"] = json!(late);
        }
        result
    }
}

/// Plays one match and returns its result. `listening` is called once players can join.
pub fn serve(options: &Options, listening: impl FnOnce() -> io::Result<()>) -> io::Result<Value> {
    let names = Vec::from_iter(maps::map_names()).join(", ");
    let map = maps::rows(&options.map).ok_or(io::Error::other(format!("the maps are {names}")))?;
    if !(2..=4).contains(&options.players.len()) {
        return Err(io::Error::other("the arena takes two to four players"));
    }
    if options.players.iter().any(|player| player.key.is_empty()) {
        return Err(io::Error::other("each player needs a key, which is their only pass"));
    }
    let players = options.players.iter().map(|player| (player.name.clone(), player.skin.clone()));
    let arena = Arena::new(map.clone(), players, options.seed);
    let hub = Arc::new(Hub {
        map,
        keys: options.players.iter().map(|player| player.key.clone()).collect(),
        hands: Mutex::new(vec![Hand::default(); options.players.len()]),
        heard: Notify::new(),
        frame: watch::Sender::new(Frame { seconds_left: options.seconds, ..Frame::default() }),
    });
    let files = [embed!("study", "arena.js"), embed!("study", "arena.css")];
    let pages =
        Router::new().route("/", get(embed!("study", "arena.html"))).route("/step", post(step));
    let pages = pages
        .with_state(Arc::clone(&hub))
        .merge(assets(&files))
        .merge(tacit_server::shared_assets());
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(options.address).await?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, pages).into_future());
        listening()?;
        Ok(hub.run(options, arena).await)
    })
}
