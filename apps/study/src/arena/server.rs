//! One match of the arena, served to browsers and bots alike. A player's key is its only pass.

use std::io;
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
use tacit_server::{assets, embed};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::rules::{Arena, Body, Input, Shot, TICKS_PER_SECOND};
use super::{Options, maps};
use crate::lock;

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// How long the last tick stays on show.
const RESULT_PAUSE: Duration = Duration::from_millis(1500);
const MAX_POLL: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Deserialize)]
pub struct RosterEntry {
    pub name: String,
    #[serde(default)]
    pub skin: String,
    pub key: String,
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
struct Controls {
    held: Input,
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: Input,
    seen: Option<u32>,
    /// The tick at which this player was first heard from.
    joined: Option<u32>,
}

struct MatchServer {
    map: Vec<String>,
    keys: Vec<String>,
    controls: Mutex<Vec<Controls>>,
    heard: Notify,
    frame: watch::Sender<Frame>,
}

async fn step(
    State(server): State<Arc<MatchServer>>,
    Json(step): Json<Step>,
) -> Result<Json<Frame>, StatusCode> {
    let is_given = |key: &String| key.as_bytes().ct_eq(step.key.as_bytes()).into();
    let you = server.keys.iter().position(is_given).ok_or(StatusCode::NOT_FOUND)?;
    {
        let tick = server.frame.borrow().tick;
        let control = &mut lock(&server.controls)[you];
        control.joined.get_or_insert(tick);
        // A browser sends a key as it changes, and repeats what is held with each wait.
        if step.seen.is_none() {
            control.tapped = Input {
                way: step.input.way.or(control.tapped.way),
                fire: step.input.fire || control.tapped.fire,
            };
        }
        (control.held, control.seen) = (step.input, step.seen.or(control.seen));
    }
    server.heard.notify_one();
    let mut frames = server.frame.subscribe();
    drop(
        timeout(MAX_POLL, frames.wait_for(|frame| frame.over || Some(frame.tick) != step.seen))
            .await,
    );
    let map = if step.seen.unwrap_or(0) == 0 { server.map.clone() } else { Vec::new() };
    Ok(Json(Frame { you, map, ..server.frame.borrow().clone() }))
}

impl MatchServer {
    /// Waits until every player has seen `tick`, or until `max_wait` runs out.
    async fn all_have_seen(&self, tick: u32, max_wait: Duration) {
        let all = async {
            while lock(&self.controls).iter().any(|control| control.seen != Some(tick)) {
                self.heard.notified().await;
            }
        };
        drop(timeout(max_wait, all).await);
    }

    async fn run(&self, options: &Options, mut arena: Arena) -> Value {
        let speed = options.speed;
        if speed > 1 {
            self.all_have_seen(0, 2 * MAX_POLL).await;
        } else {
            // By the clock alone. Bots join at once, so any wait for a player would mark a person.
            sleep(Duration::from_secs_f64(options.countdown)).await;
        }
        let reached = |limit: f64, score: f64| limit > 0.0 && score >= limit;
        let mut due = Instant::now();
        while !self.frame.borrow().over {
            let take = |control: &mut Controls| {
                let tapped = std::mem::take(&mut control.tapped);
                Input {
                    way: control.held.way.or(tapped.way),
                    fire: control.held.fire || tapped.fire,
                }
            };
            let inputs: Vec<Input> = lock(&self.controls).iter_mut().map(take).collect();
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
        sleep((RESULT_PAUSE / speed).max(TICK / 10)).await;
        let mut result = arena.result();
        for (seat, control) in lock(&self.controls).iter().enumerate() {
            let late =
                f64::from(control.joined.unwrap_or(arena.tick)) / f64::from(TICKS_PER_SECOND);
            result["seats"][seat]["late_seconds"] = json!(late);
        }
        result
    }
}

/// Plays one match and returns its result. `listening` is called once players can join.
pub fn serve(
    options: &Options,
    roster: &[RosterEntry],
    listening: impl FnOnce() -> io::Result<()>,
) -> io::Result<Value> {
    let map = maps::rows(&options.map).ok_or(io::Error::other("there is no such map"))?;
    if !(2..=4).contains(&roster.len()) {
        return Err(io::Error::other("the arena takes two to four players"));
    }
    if roster.iter().any(|player| player.key.is_empty()) {
        return Err(io::Error::other("each player needs a key, which is their only pass"));
    }
    let players = roster.iter().map(|player| (player.name.clone(), player.skin.clone()));
    let arena = Arena::new(map.clone(), players, options.seed.get());
    let server = Arc::new(MatchServer {
        map,
        keys: roster.iter().map(|player| player.key.clone()).collect(),
        controls: Mutex::new(vec![Controls::default(); roster.len()]),
        heard: Notify::new(),
        frame: watch::Sender::new(Frame { seconds_left: options.seconds, ..Frame::default() }),
    });
    let files = [embed!("study", "arena.js"), embed!("study", "arena.css")];
    let pages =
        Router::new().route("/", get(embed!("study", "arena.html"))).route("/step", post(step));
    let pages = pages
        .with_state(Arc::clone(&server))
        .merge(assets(&files))
        .merge(tacit_server::shared_assets());
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind((options.host, options.port)).await?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, pages).into_future());
        listening()?;
        Ok(server.run(options, arena).await)
    })
}
