//! The hunt in a study: one hunt after another, until a limit.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::blinding::Pace;
use crate::plan::{Game, Plan, PlanError};
use crate::schedule::Player;
use axum::Router;
use serde::Deserialize;
use serde_json::{Value, json};
use tacit_core::hunt::{Action, Hunter, Rules, Status};
use tacit_hunt::Frozen;
use tokio::sync::watch;
use tokio::time::{sleep, timeout, timeout_at};

use super::{Ended, Fixture, LAST_LOOK, Venue};
use crate::web::{Study, lock};
use tacit_hunt::web::{BOARD_ASSETS, Match, Seat, Trace};

pub(super) fn assets() -> Router {
    tacit_server::assets(&BOARD_ASSETS)
}

/// Each bot's policy. They must share their rules, or the rules would give the bot away.
pub(super) fn policies(plan: &Plan, folder: &Path) -> Result<Vec<Frozen>, PlanError> {
    let mut policies: Vec<Frozen> = Vec::new();
    for (at, bot) in plan.bots.iter().enumerate().filter(|_| plan.matches.game == Game::Hunt) {
        let wrong = |why: String| PlanError::new(format!("bots[{at}].policy"), why);
        let loaded = bot.policy.as_ref().map(|path| Frozen::load(&folder.join(path))).transpose();
        let frozen =
            loaded.map_err(|error| wrong(error.to_string()))?.unwrap_or_else(Frozen::starter);
        if let Some(first) = policies.first() {
            let same =
                frozen.policy().rules().settings().require(first.policy().rules().settings());
            same.map_err(|error| {
                wrong(format!("every bot must play by the first one's rules: {error}"))
            })?;
        }
        policies.push(frozen);
    }
    Ok(policies)
}

#[derive(Deserialize)]
pub struct Choice {
    hunt: u64,
    turn: u32,
    action: Action,
}

struct Chase {
    hunt: Match,
    number: u64,
    catches: u32,
    turn_began: Instant,
}

pub struct Field {
    chase: watch::Sender<Chase>,
    pace: Arc<Mutex<Pace>>,
}

impl Field {
    /// A seat's view, once it is other than the one `seen`. A partner's choice does not change it.
    pub async fn news(&self, seat: usize, seen: &str, patience: Duration) -> Value {
        let view = |chase: &Chase| {
            let view = chase.hunt.view(Hunter::BOTH[seat]);
            let stamp = format!("{}-{}-{}", chase.number, view.turn, view.actions.len());
            json!({ "stamp": stamp, "hunt": chase.number, "catches": chase.catches, "view": view })
        };
        let mut chase = self.chase.subscribe();
        drop(timeout(patience, chase.wait_for(|chase| view(chase)["stamp"] != seen)).await);
        view(&self.chase.borrow())
    }

    pub fn choose(&self, seat: usize, Choice { hunt, turn, action }: Choice) -> Result<(), String> {
        let mut outcome = Err("that hunt is over".into());
        self.change(|chase| {
            if chase.number == hunt {
                outcome = chase
                    .hunt
                    .submit(Hunter::BOTH[seat], turn, action)
                    .map_err(|why| why.to_string());
            }
            if outcome.is_ok() {
                lock(&self.pace).observe(chase.turn_began.elapsed());
            }
        });
        outcome
    }

    fn change(&self, change: impl FnOnce(&mut Chase)) {
        self.chase.send_modify(|chase| {
            let before = (chase.number, chase.hunt.game().turn());
            change(chase);
            if before != (chase.number, chase.hunt.game().turn()) {
                chase.turn_began = Instant::now();
                chase.catches += u32::from(chase.hunt.game().status() == Status::Caught);
            }
        });
    }

    /// Moves the agent, if there is one, until this hunt is over.
    async fn pursue(&self, study: &Study) {
        let (mut chase, pacer) = (self.chase.subscribe(), study.pacer());
        while chase.borrow().hunt.game().status() == Status::Hunting {
            let turn = chase.borrow().hunt.game().turn();
            let agents_move = async {
                sleep(pacer()).await;
                self.change(|chase| {
                    if chase.hunt.game().turn() == turn && !chase.hunt.move_agent(Hunter::First) {
                        chase.hunt.move_agent(Hunter::Second);
                    }
                });
                std::future::pending().await
            };
            let next_turn =
                async { drop(chase.wait_for(|chase| chase.hunt.game().turn() != turn).await) };
            tokio::select! { () = agents_move => {}, () = next_turn => {} }
        }
    }
}

pub(super) async fn play(study: &Study, fixture: &mut Fixture) -> Ended {
    let policies = &study.props.policies;
    let rules: Rules = *policies.first().cloned().unwrap_or_else(Frozen::starter).policy().rules();
    let seats = [0, 1].map(|seat| match fixture.players[seat] {
        Player::Bot(bot) => Seat::Agent(policies[bot].clone()),
        _ => Seat::Person,
    });
    let seed = fixture.seed(study);
    let deal = |number| {
        Match::new(&rules, seats.clone(), seed.wrapping_add(number)).map_err(|why| why.to_string())
    };
    let chase = Chase { hunt: deal(0)?, number: 0, catches: 0, turn_began: Instant::now() };
    let field =
        Arc::new(Field { chase: watch::Sender::new(chase), pace: Arc::clone(&study.props.pace) });
    let deadline = fixture.open(study, Venue::Hunt(Arc::clone(&field))).await;
    let mut trace = Trace::default();
    for number in 1.. {
        let in_time = timeout_at(deadline.into(), field.pursue(study)).await.is_ok();
        trace.add(&field.chase.borrow().hunt);
        let catches = f64::from(field.chase.borrow().catches);
        fixture.seats.iter_mut().for_each(|seat| seat.tally.score = Some(catches));
        if !in_time || study.design.plan.matches.limit_reached(&[catches]) {
            break;
        }
        sleep(LAST_LOOK / study.surroundings.speed).await;
        let hunt = deal(number)?;
        field.change(|chase| (chase.hunt, chase.number) = (hunt, number));
    }
    for (hunter, seat) in fixture.seats.iter_mut().enumerate() {
        seat.recording.trace =
            trace.steps(hunter).map(|[t, x, y, yaw]| (t, x, y, Some(yaw))).collect();
    }
    fixture.take_last_look(study).await;
    Ok(())
}
