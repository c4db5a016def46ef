//! Where everyone is in the study: what is stored, and what lasts only while the server runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tacit_hanabi::web::{Calibration, Table};
use tokio::sync::{Notify, watch};

use super::live::LiveGame;
use crate::questions::asked;
use crate::record::{
    Attempts, Design, Ending, Form, History, Participant, Played, Record, Recording, Seat,
    Standing, Step,
};
use crate::store::Change;

#[derive(Default)]
pub(super) struct Person {
    pub who: Participant,
    pub session: usize,
    /// Each form that they have submitted, with the [`Form::fingerprint`] of its answers.
    pub done: HashMap<Step, u64>,
    pub keeps_gaze: bool,
    /// Finished matches whose questions they have yet to answer.
    pub unanswered: BTreeSet<usize>,
    pub playing: Option<usize>,
    /// A round went ahead without them, so the next does not wait.
    pub missed: bool,
    /// How their last match ended.
    pub last_ending: Option<Ending>,
    /// How many of their polls are waiting for a change.
    pub polls: usize,
    pub last_seen: Option<Instant>,
    /// When their page last proved to be open. A request that is still waiting proves nothing.
    pub last_heard: Option<Instant>,
    pub check: Option<Table>,
    pub calibration: Option<Calibration>,
    pub trust: Option<Vec<u8>>,
}

/// A match from its start until it is stored.
#[derive(Default)]
pub(super) struct LiveMatch {
    pub seats: Vec<Seat>,
    /// Who is in each seat that holds a person.
    pub people: Vec<Option<usize>>,
    pub phase: Phase,
    /// Set to the reason, to stop it.
    pub stop: watch::Sender<Option<String>>,
}

#[derive(Default)]
pub(super) enum Phase {
    #[default]
    Opening,
    /// Ready, and waiting for the other matches of its round.
    Open(LiveGame),
    Playing(LiveGame, Instant),
    Closing,
}

#[derive(Default)]
pub(super) struct SessionState {
    /// Signalled whenever something changes for this session, to wake its pages' polls.
    pub changes: watch::Sender<()>,
    /// Since when somebody has been ready for the next round.
    pub waiting_since: Option<Instant>,
    /// The experimenter has said not to wait.
    pub hurry: bool,
    /// The first match that is not yet stored.
    pub next: usize,
}

pub(super) struct State {
    pub design: Arc<Design>,
    pub people: Vec<Person>,
    pub by_token: HashMap<String, usize>,
    by_code: HashMap<String, usize>,
    /// For each place, the person who has it now.
    pub holders: Vec<usize>,
    pub sessions: Vec<SessionState>,
    pub live: BTreeMap<usize, LiveMatch>,
    pub attempts: Attempts,
    /// The stored matches, without their recordings.
    pub played: BTreeMap<usize, Played>,
    pub paused: bool,
    pub started: Instant,
    /// The person at the tracker.
    pub tracked: Option<usize>,
    pub log: Vec<String>,
    /// Why the last write failed, if it did.
    pub write_error: Option<String>,
    /// Wakes the task in `rounds` that starts matches.
    pub wake_rounds: Arc<Notify>,
}

impl Person {
    pub fn is_active(&self) -> bool {
        self.who.standing == Standing::Active
    }

    pub fn seen_within(&self, span: Duration, now: Instant) -> bool {
        self.polls > 0 || self.last_seen.is_some_and(|seen| now.duration_since(seen) <= span)
    }
}

impl LiveMatch {
    pub fn stop(&self, reason: String) {
        self.stop.send_if_modified(|given| given.is_none() && given.replace(reason).is_none());
    }
}

impl State {
    pub fn new(record: Record) -> Self {
        let sessions = record.design.schedule.sessions.iter();
        let mut state = Self {
            sessions: sessions
                .map(|one| SessionState { next: one.matches.start, ..SessionState::default() })
                .collect(),
            holders: vec![0; record.design.plan.procedure.participants],
            design: Arc::new(record.design),
            people: Vec::new(),
            by_token: HashMap::new(),
            by_code: HashMap::new(),
            live: BTreeMap::new(),
            attempts: record.attempts,
            played: BTreeMap::new(),
            paused: record.paused,
            started: Instant::now(),
            tracked: None,
            log: record.events.into_iter().map(|event| event.text).collect(),
            write_error: None,
            wake_rounds: Arc::default(),
        };
        record.participants.into_iter().for_each(|who| state.join(who));
        record.played.into_values().for_each(|played| state.record(played));
        record.forms.iter().for_each(|form| state.add_form(form));
        state.recall_absences();
        state
    }

    pub fn history(&self) -> History<'_> {
        History { schedule: &self.design.schedule, attempts: &self.attempts, played: &self.played }
    }

    /// Whether a person's place has a match that is not yet stored.
    pub fn has_matches_left(&self, person: &Person) -> bool {
        let mut own =
            self.design.schedule.ids_of(person.who.place, self.sessions[person.session].next);
        own.any(|id| !self.played.contains_key(&id))
    }

    pub fn has_played(&self, Person { who, .. }: &Person) -> bool {
        self.design.schedule.ids_of(who.place, 0).any(|id| self.history().sat_in(&who.code, id))
    }

    pub fn person_called(&self, code: &str) -> Option<usize> {
        self.by_code.get(code).copied()
    }

    pub fn notify(&self, session: usize) {
        self.sessions[session].changes.send_replace(());
        self.wake_rounds.notify_one();
    }

    /// Moves a match on, and tells its session's pages.
    pub fn set_phase(&mut self, id: usize, phase: Phase) {
        self.live.entry(id).and_modify(|live| live.phase = phase);
        self.notify(self.design.schedule.matches[id].session);
    }

    pub fn phase(&self, id: usize) -> Option<&Phase> {
        self.live.get(&id).map(|live| &live.phase)
    }

    /// Takes in a change that has been stored.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Form(form) => self.add_form(&form),
            Change::Attempt(id, _, seats) => self.attempts.push(id, seats),
            Change::Played(played) => self.record(played),
            Change::Join(who) => self.join(who),
            Change::Standing(code, standing) => self.leave(&code, standing),
            Change::Leave(departure) => {
                self.log.push(departure.event());
                self.leave(&departure.code, departure.standing);
            }
            Change::Paused(paused) => {
                self.paused = paused;
                (0..self.sessions.len()).for_each(|session| self.notify(session));
            }
            Change::Event(text) => self.log.push(text),
            Change::Watched(..) | Change::Trackers(_) | Change::Url(_) => {}
        }
    }

    fn join(&mut self, who: Participant) {
        let (session, index) = (self.design.schedule.session_of(who.place), self.people.len());
        self.holders[who.place] = index;
        self.by_code.insert(who.code.clone(), index);
        if who.standing != Standing::Erased {
            self.by_token.insert(who.token.clone(), index);
        }
        self.sessions[session].waiting_since = None;
        self.people.push(Person { who, session, ..Person::default() });
    }

    fn add_form(&mut self, form: &Form) {
        let Some(index) = self.person_called(&form.participant) else { return };
        let person = &mut self.people[index];
        if person.done.contains_key(&form.step) {
            return;
        }
        person.done.insert(form.step, form.fingerprint());
        match form.step {
            Step::Consent if form.agrees() => {
                person.keeps_gaze = form.value(asked::KEEP_GAZE).is_some_and(|keep| *keep == true);
            }
            Step::Consent if person.is_active() => person.who.standing = Standing::Withdrawn,
            Step::Match(id) => drop(person.unanswered.remove(&id)),
            Step::Check => person.check = None,
            _ => {}
        }
        self.notify(self.people[index].session);
    }

    fn record(&mut self, mut played: Played) {
        let (id, session) = (played.id, self.design.schedule.matches[played.id].session);
        self.live.remove(&id);
        // A practice that was made up for a newcomer leaves the match's record as it was.
        let is_new = !self.played.contains_key(&id);
        for seat in &mut played.seats {
            seat.recording = Recording::default();
            let known = self.person_called(&seat.player).filter(|_| seat.is_person());
            let Some(index) = known else { continue };
            let person = &mut self.people[index];
            person.playing = person.playing.filter(|&playing| playing != id);
            person.last_ending = Some(played.ending);
            person.trust = seat.summary.trust.clone().or(person.trust.take());
            if is_new && played.ending == Ending::Finished {
                person.unanswered.insert(id);
            }
        }
        self.played.entry(id).or_insert(played);
        let progress = &mut self.sessions[session];
        while self.played.contains_key(&progress.next) {
            progress.next += 1;
        }
        self.notify(session);
    }

    fn leave(&mut self, code: &str, standing: Standing) {
        let Some(index) = self.person_called(code) else { return };
        let person = &mut self.people[index];
        person.who.standing = person.who.standing.max(standing);
        if standing == Standing::Erased {
            self.by_token.remove(&person.who.token);
        }
        person.check = None;
        if let Some(live) = person.playing.and_then(|id| self.live.get(&id)) {
            live.stop(format!("{code} left the study"));
        }
        self.notify(self.people[index].session);
    }

    /// The seats of a match that has begun.
    pub fn seats(&self, id: usize) -> Option<&[Seat]> {
        let live = self.live.get(&id).map(|live| &live.seats[..]);
        live.or(self.played.get(&id).map(|played| &played.seats[..]))
    }

    pub fn seat_of(&self, index: usize, id: usize) -> Option<usize> {
        let code = &self.people[index].who.code;
        self.seats(id)?.iter().position(|seat| seat.holds(code))
    }

    /// The matches of one round of a person's session. Pages name rounds only: a match's id would
    /// tell how many matches a round has, and so how many of them are between people.
    pub fn matches_in_round(&self, index: usize, round: usize) -> impl Iterator<Item = usize> {
        let schedule = &self.design.schedule;
        let ids = schedule.sessions[self.people[index].session].matches.clone();
        ids.filter(move |&id| schedule.matches[id].round == round)
    }

    pub fn match_in_round(&self, index: usize, round: usize) -> Option<usize> {
        self.matches_in_round(index, round).find(|&id| self.seat_of(index, id).is_some())
    }
}
