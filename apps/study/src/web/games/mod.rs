//! Running one match, of whichever game, from its seating to its record.

mod clips;
mod hanabi;
mod hunt;
mod outside;
mod program;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::blinding::Pace;
use crate::clips::Media;
use crate::plan::{Game, Plan, PlanError};
use crate::record::{Ending, Played, Recording, Seat};
use crate::schedule::Player;
use crate::store::Change;
use axum::Router;
use tacit_hunt::Frozen;
use tokio::sync::watch;
use tokio::time::sleep;

pub(super) use clips::Showing;
pub(super) use hanabi::lend_tracker;
pub(super) use hunt::Choice;

use super::state::Phase;
use super::{Study, lock};
use tacit_hanabi::web::Table;

/// How long players get to see how their match ended.
const LAST_LOOK: Duration = Duration::from_secs(3);
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// What a plan's matches need, loaded before anyone is seated.
pub struct Props {
    clips: Vec<Arc<Media>>,
    policies: Vec<Frozen>,
    pace: Arc<Mutex<Pace>>,
    /// The ports of the outside games that are running.
    ports: Mutex<HashSet<u16>>,
}

impl Props {
    /// Opens every file and looks for every program that the plan names, starting from `folder`.
    pub fn load(plan: &Plan, folder: &Path) -> Result<Self, PlanError> {
        outside::find_programs(plan, folder)?;
        let usual = if plan.matches.game == Game::Hunt { 0.6 } else { 5.0 };
        let pace = Pace::new(
            plan.matches.think_seconds.unwrap_or(usual),
            getrandom::u64().unwrap_or(plan.seed),
        );
        Ok(Self {
            clips: crate::clips::load(plan, folder)?.into_iter().map(Arc::new).collect(),
            policies: hunt::policies(plan, folder)?,
            pace: Arc::new(Mutex::new(pace)),
            ports: Mutex::default(),
        })
    }
}

pub(super) fn assets() -> Router {
    tacit_hanabi::web::seat_assets().merge(hunt::assets())
}

/// Where a match's people play.
#[derive(Clone)]
pub(super) enum Venue {
    /// `first` is the match's seat that has the table's first place.
    Hanabi {
        table: Table,
        first: usize,
    },
    Hunt(Arc<hunt::Field>),
    /// Each seat's page, if the game has one.
    Outside(Arc<[Option<String>]>),
    Clip(Arc<clips::Showing>),
}

impl Venue {
    pub fn url(&self, seat: usize) -> Option<&str> {
        if let Self::Outside(urls) = self { urls[seat].as_deref() } else { None }
    }
}

/// A match that has been seated.
pub(super) struct Fixture {
    pub id: usize,
    /// Above 1 if the server stopped while this match was being played.
    pub attempt: usize,
    pub players: Vec<Player>,
    pub people: Vec<Option<usize>>,
    /// The game fills in their tallies and recordings.
    pub seats: Vec<Seat>,
    pub note: String,
    pub skipped: bool,
    pub stopped: watch::Receiver<Option<String>>,
    pub began: Option<Instant>,
    /// How long it lasted, once the game has said.
    pub seconds: Option<f64>,
    /// When play was over, if the result was then left on show.
    pub ended: Option<Instant>,
}

/// A game ends well, or gives the reason why it was stopped.
type Ended = Result<(), String>;

impl Fixture {
    /// Offers the venue, and waits for the whole round to begin. Returns when time will be up.
    async fn open(&mut self, study: &Study, venue: Venue) -> Instant {
        let scheduled = &study.design.schedule.matches[self.id];
        let mut bell = {
            let mut state = study.state();
            state.live.entry(self.id).and_modify(|live| live.phase = Phase::Open(venue));
            state.ring(scheduled.session);
            state.rooms[scheduled.session].bell.subscribe()
        };
        let is_waiting = || {
            study
                .state()
                .live
                .get(&self.id)
                .is_some_and(|live| matches!(live.phase, Phase::Open(_)))
        };
        // The state holds the bell for as long as the study lasts.
        while is_waiting() && bell.changed().await.is_ok() {}
        let limit = Duration::from_secs_f64(study.design.plan.seconds(scheduled.is_training()));
        *self.began.insert(Instant::now()) + limit
    }

    fn remark(&mut self, text: &str) {
        self.note =
            if self.note.is_empty() { text.into() } else { format!("{}; {text}", self.note) };
    }

    /// Stops the clock, and leaves the result on the players' pages for a moment.
    async fn take_last_look(&mut self, study: &Study) {
        self.seconds = self.began.map(|began| began.elapsed().as_secs_f64());
        self.ended = Some(Instant::now());
        sleep(LAST_LOOK / study.surroundings.speed).await;
    }

    /// Fixes the deck or the starting places: the same for all who play this map, unless they
    /// have seen it in an earlier attempt.
    fn seed(&self, study: &Study) -> u64 {
        let design = &study.design;
        let first = match &design.schedule.matches[self.id].map {
            // FNV-1a, since the standard library's hash may change between releases.
            Some(map) => {
                map.bytes().fold(design.plan.seed ^ 0xcbf2_9ce4_8422_2325, |hash, byte| {
                    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
                })
            }
            None => (!design.salt).wrapping_add(self.id as u64),
        };
        first.wrapping_add((self.attempt as u64 - 1) << 24)
    }
}

impl Study {
    /// Waits for as long as it takes to store a change.
    async fn insist(&self, change: Change) {
        while self.writer.commit(vec![change.clone()]).await.is_err() {
            sleep(BETWEEN_TRIES).await;
        }
    }

    /// How long an agent is to take over its next move.
    fn pacer(&self) -> impl Fn() -> Duration + Send + use<> {
        let (pace, speed) = (Arc::clone(&self.props.pace), self.surroundings.speed);
        move || lock(&pace).draw() / speed
    }
}

async fn play(study: &Study, fixture: &mut Fixture) -> Ended {
    let mut stopped = fixture.stopped.clone();
    let game = async {
        let (id, attempt, seats) = (fixture.id, fixture.attempt, fixture.seats.clone());
        study.insist(Change::Attempt { id, attempt, seats }).await;
        if attempt > 1 {
            fixture.remark("it was started over, since the server had stopped");
        }
        match study.design.plan.matches.game {
            Game::Hanabi => hanabi::play(study, fixture).await,
            Game::Hunt => hunt::play(study, fixture).await,
            Game::Outside => outside::play(study, fixture).await,
            Game::Clips => clips::play(study, fixture).await,
        }
    };
    tokio::select! {
        ended = game => ended,
        reason = stop_reason(&mut stopped) => Err(reason),
    }
}

async fn stop_reason(stopped: &mut watch::Receiver<Option<String>>) -> String {
    let reason = stopped.wait_for(Option::is_some).await.ok().and_then(|reason| reason.clone());
    reason.unwrap_or_default()
}

/// Waits until each person's page has been heard from since the end of play, or until one counts
/// as away. Otherwise, whoever left just before the end would pass for having played.
async fn confirm_presence(study: &Study, fixture: &mut Fixture) -> Ended {
    let ended = Some(fixture.ended.unwrap_or_else(Instant::now));
    {
        let mut state = study.state();
        state.live.entry(fixture.id).and_modify(|live| {
            live.phase = Phase::Closing;
            live.stop.send_replace(None);
        });
        // Every page that is open is now sent on, and so asks for news again.
        state.ring(study.design.schedule.matches[fixture.id].session);
    }
    let is_silent = |&index: &usize| study.state().people[index].last_heard < ended;
    let all_heard = async {
        while fixture.people.iter().flatten().any(is_silent) {
            sleep(BETWEEN_LOOKS).await;
        }
    };
    tokio::select! {
        biased;
        () = all_heard => Ok(()),
        reason = stop_reason(&mut fixture.stopped) => Err(reason),
    }
}

pub(super) async fn run(study: Arc<Study>, mut fixture: Fixture) {
    let mut ending = Ending::Skipped;
    if !fixture.skipped {
        let mut ended = play(&study, &mut fixture).await;
        // Someone who leaves while the result is on show has still played the match. A recording
        // ends only when its page says so.
        let was_played = ended.is_ok() || fixture.ended.is_some();
        if was_played && study.design.plan.matches.game != Game::Clips {
            ended = confirm_presence(&study, &mut fixture).await;
        }
        ending = if ended.is_ok() { Ending::Finished } else { Ending::Stopped };
        if let Err(reason) = ended {
            fixture.remark(&reason);
            fixture.seats.iter_mut().for_each(|seat| seat.recording = Recording::default());
        }
    }
    let Fixture { id, note, seats, began, seconds, .. } = fixture;
    let seconds = seconds.or(began.map(|began| began.elapsed().as_secs_f64())).unwrap_or(0.0);
    study.state().live.entry(id).and_modify(|live| live.phase = Phase::Closing);
    study.insist(Change::Played(Played { id, ending, note, seconds, seats })).await;
}
