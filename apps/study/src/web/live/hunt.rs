//! A hunt in progress: what each hunter sees, and the moves of people and of the agent.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tacit_core::hunt::{Action, Hunter, Status};
use tacit_hunt::web::Match;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::blinding::Pace;
use crate::lock;

#[derive(Deserialize)]
pub struct Choice {
    hunt: u64,
    turn: u32,
    action: Action,
}

pub struct HuntState {
    pub hunt: Match,
    pub number: u64,
    pub catches: u32,
    turn_began: Instant,
}

pub struct LiveHunt {
    pub state: watch::Sender<HuntState>,
    pace: Arc<Mutex<Pace>>,
}

impl LiveHunt {
    pub fn new(hunt: Match, pace: Arc<Mutex<Pace>>) -> Self {
        let state = HuntState { hunt, number: 0, catches: 0, turn_began: Instant::now() };
        Self { state: watch::Sender::new(state), pace }
    }

    /// A seat's view, once it is other than the one `seen`. A partner's choice does not change it.
    pub async fn poll(&self, seat: usize, seen: &str, max_wait: Duration) -> Value {
        let view = |state: &HuntState| {
            let view = state.hunt.view(Hunter::BOTH[seat]);
            let stamp = format!("{}-{}-{}", state.number, view.turn, view.actions.len());
            json!({ "stamp": stamp, "hunt": state.number, "catches": state.catches, "view": view })
        };
        let mut state = self.state.subscribe();
        drop(timeout(max_wait, state.wait_for(|state| view(state)["stamp"] != seen)).await);
        view(&self.state.borrow())
    }

    pub fn choose(&self, seat: usize, Choice { hunt, turn, action }: Choice) -> Result<(), String> {
        let mut outcome = Err("that hunt is over".into());
        self.change(|state| {
            if state.number == hunt {
                outcome = state
                    .hunt
                    .submit(Hunter::BOTH[seat], turn, action)
                    .map_err(|why| why.to_string());
            }
            if outcome.is_ok() {
                lock(&self.pace).observe(state.turn_began.elapsed());
            }
        });
        outcome
    }

    pub fn change(&self, change: impl FnOnce(&mut HuntState)) {
        self.state.send_modify(|state| {
            let before = (state.number, state.hunt.game().turn());
            change(state);
            if before != (state.number, state.hunt.game().turn()) {
                state.turn_began = Instant::now();
                state.catches += u32::from(state.hunt.game().status() == Status::Caught);
            }
        });
    }

    /// Moves the agent, if there is one, until this hunt is over.
    pub async fn run_agent(&self, pacer: impl Fn() -> Duration) {
        let mut state = self.state.subscribe();
        while state.borrow().hunt.game().status() == Status::Hunting {
            let turn = state.borrow().hunt.game().turn();
            let agents_move = async {
                sleep(pacer()).await;
                self.change(|state| {
                    if state.hunt.game().turn() == turn && !state.hunt.move_agent(Hunter::First) {
                        state.hunt.move_agent(Hunter::Second);
                    }
                });
                std::future::pending().await
            };
            let next_turn =
                async { drop(state.wait_for(|state| state.hunt.game().turn() != turn).await) };
            tokio::select! { () = agents_move => {}, () = next_turn => {} }
        }
    }
}
