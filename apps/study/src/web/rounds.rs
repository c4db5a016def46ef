//! Starts each session's rounds.
//!
//! All the matches of a round begin at one moment, so that the wait says nothing of the opponent.
//! Nobody waits for ever: a round goes ahead without whoever has left or is too slow.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::blinding::disguises;
use crate::record::{Seat, Step};
use crate::schedule::Player;
use tokio::sync::watch;

use super::Study;
use super::games::{self, Fixture};
use super::presence::{BETWEEN_POLLS, DID_NOT_COME};
use super::stage::Stage;
use super::state::{Live, Phase, State};

/// How often time alone is given a chance to change things, and the least time between two looks.
const HEARTBEAT: Duration = Duration::from_millis(200);
const BREATH: Duration = Duration::from_millis(10);

pub(super) async fn conduct(study: Arc<Study>) {
    let stirred = Arc::clone(&study.state().stirred);
    loop {
        let now = Instant::now();
        let fixtures: Vec<Fixture> = {
            let mut state = study.state();
            state.stop_deserted(now);
            let tracker = study.surroundings.tracker.as_ref();
            tracker.inspect(|tracker| games::lend_tracker(&mut state, tracker, now));
            let blind = tracker.is_some_and(|tracker| tracker.trouble().is_some());
            (0..state.rooms.len()).flat_map(|session| state.advance(session, blind, now)).collect()
        };
        for fixture in fixtures {
            tokio::spawn(games::run(Arc::clone(&study), fixture));
        }
        tokio::time::sleep(BREATH).await;
        // Either way, it is time to look again.
        let _ = tokio::time::timeout(HEARTBEAT, stirred.notified()).await;
    }
}

impl State {
    fn is_ready(&self, index: usize, now: Instant) -> bool {
        let person = &self.people[index];
        let checked = self.tracked == Some(index) && person.done.contains_key(&Step::Check);
        person.seen_within(BETWEEN_POLLS, now)
            && person.matches_left > 0
            && self.stage(index) == Stage::Waiting
            && (checked || self.design.plan.gaze.is_none())
    }

    /// The training match of a place whose holder came after it, and has a match to play.
    fn missed_training(&self, place: usize) -> Option<usize> {
        let schedule = &self.design.schedule;
        let ids = schedule.sessions[schedule.session_of(place)].matches.clone();
        let mut own = ids.filter(|&id| schedule.matches[id].places().any(|at| at == place));
        let training = own.next().filter(|id| {
            schedule.matches[*id].is_training()
                && self.past.contains_key(id)
                && !self.live.contains_key(id)
        })?;
        let next = own.find(|id| !self.past.contains_key(id) && !self.live.contains_key(id))?;
        let code = &self.people[self.holders[place]].who.code;
        self.history().lacks_practice(code, next).then_some(training)
    }

    /// The matches of a session's next round.
    pub fn next_round(&self, session: usize) -> Vec<usize> {
        let schedule = &self.design.schedule;
        let (next, end) = (self.rooms[session].next, schedule.sessions[session].matches.end);
        let round = (next..end)
            .take_while(|&id| schedule.matches[id].round == schedule.matches[next].round);
        round.filter(|id| !self.past.contains_key(id)).collect()
    }

    fn advance(&mut self, session: usize, tracker_is_down: bool, now: Instant) -> Vec<Fixture> {
        let design = Arc::clone(&self.design);
        let planned = &design.schedule.sessions[session];
        let capacity = design.plan.outside.as_ref().map_or(usize::MAX, |game| game.capacity());
        let ready = |place: &usize| self.is_ready(self.holders[*place], now);
        // Whoever cannot save a form is not being slow, so the wait for them does not run.
        let is_held = self.paused || tracker_is_down || self.trouble.is_some();
        // A replacement or a latecomer practises first, and the next round waits for that.
        let practice = planned.places.clone().filter(ready).find_map(|at| self.missed_training(at));
        if let Some(id) = practice.filter(|_| !is_held && self.live.len() < capacity) {
            self.rooms[session].waiting_since = None;
            return vec![self.seat(id, &[])];
        }
        if self.live.range(planned.matches.clone()).next().is_some() {
            self.begin_together(session, now);
            return Vec::new();
        }
        if is_held || !planned.places.clone().any(|place| ready(&place)) {
            self.rooms[session].waiting_since = None;
            return Vec::new();
        }
        let round = self.next_round(session);
        let places = round.iter().flat_map(|&id| design.schedule.matches[id].places());
        let absent: Vec<usize> = places.filter(|place| !ready(place)).collect();
        let expects = absent.iter().any(|&place| self.is_expected(self.holders[place], now));
        let room = &mut self.rooms[session];
        let waited = now.duration_since(*room.waiting_since.get_or_insert(now)).as_secs_f64();
        let is_patient = !room.hurry && waited < design.plan.procedure.wait_seconds;
        if (expects && is_patient) || self.live.len() + round.len() > capacity {
            return Vec::new();
        }
        (room.waiting_since, room.hurry) = (None, false);
        round.into_iter().map(|id| self.seat(id, &absent)).collect()
    }

    fn begin_together(&mut self, session: usize, now: Instant) {
        let ids = self.design.schedule.sessions[session].matches.clone();
        let phases = || self.live.range(ids.clone()).map(|(_, live)| &live.phase);
        if phases().any(|it| matches!(it, Phase::Opening))
            || !phases().any(|it| matches!(it, Phase::Open(_)))
        {
            return;
        }
        for (_, live) in self.live.range_mut(ids) {
            if let Phase::Open(venue) = &live.phase {
                live.phase = Phase::Playing(venue.clone(), now);
            }
        }
        self.ring(session);
    }

    /// Seats a match. A bot stands in for an `absent` person, where the condition has bots.
    fn seat(&mut self, id: usize, absent: &[usize]) -> Fixture {
        let design = Arc::clone(&self.design);
        let (plan, scheduled) = (&design.plan, &design.schedule.matches[id]);
        let condition = &plan.conditions()[design.schedule.sessions[scheduled.session].condition];
        let mut stand_ins = Player::opponents(plan, condition).into_iter().cycle().skip(id % 64);
        let mut missing = Vec::new();
        for place in scheduled.places() {
            let person = &mut self.people[self.holders[place]];
            person.missed = absent.contains(&place);
            missing.extend(person.missed.then(|| person.who.code.clone()));
        }
        let fill = |&player: &Player| match player.place() {
            Some(place) if absent.contains(&place) => stand_ins.next(),
            _ => Some(player),
        };
        let players: Vec<Player> = scheduled.seats.iter().filter_map(fill).collect();
        let note = format!("{}{DID_NOT_COME}", missing.join(" and "));
        if players.len() < 2 || players.iter().all(|player| player.place().is_none()) {
            return self.skip(id, note);
        }
        let fixture =
            self.enter(id, players, if missing.is_empty() { String::new() } else { note });
        fixture.people.iter().flatten().for_each(|&index| self.people[index].playing = Some(id));
        fixture
    }

    /// A match that is to be recorded as skipped.
    pub fn skip(&mut self, id: usize, note: String) -> Fixture {
        let fixture = self.enter(id, self.design.schedule.matches[id].seats.clone(), note);
        self.live.entry(id).and_modify(|live| live.phase = Phase::Closing);
        Fixture { skipped: true, ..fixture }
    }

    fn enter(&mut self, id: usize, players: Vec<Player>, note: String) -> Fixture {
        let people: Vec<Option<usize>> =
            players.iter().map(|it| Some(self.holders[it.place()?])).collect();
        let seats = players.iter().zip(&people).zip(disguises(&self.design, id)).map(
            |((player, person), disguise)| {
                let code = person.map(|index| self.people[index].who.code.clone());
                Seat::new(
                    player.role(),
                    code.unwrap_or_else(|| player.name(&self.design.plan)),
                    disguise.name.into(),
                )
            },
        );
        let seats: Vec<Seat> = seats.collect();
        let (stop, stopped) = watch::channel(None);
        self.live.insert(
            id,
            Live { seats: seats.clone(), people: people.clone(), phase: Phase::Opening, stop },
        );
        Fixture {
            id,
            attempt: self.attempts.count(id) + 1,
            players,
            people,
            seats,
            note,
            skipped: false,
            stopped,
            began: None,
            seconds: None,
            ended: None,
        }
    }
}
