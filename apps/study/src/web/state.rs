//! Where everyone is in the study: what is stored, and what lasts only while the server runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::record::{
    Attempts, Design, Ending, Form, History, Participant, Played, Record, Recording, Seat,
    Standing, Step, asked,
};
use crate::store::Change;
use tokio::sync::{Notify, watch};

use super::games::Venue;
use super::submission::fingerprint;
use tacit_hanabi::web::{Calibration, Table};

pub(super) struct Person {
    pub who: Participant,
    pub session: usize,
    /// Each form handed in, with the [`fingerprint`] of its answers.
    pub done: HashMap<Step, u64>,
    pub keeps_gaze: bool,
    /// Finished matches whose questions they have yet to answer.
    pub owed: BTreeSet<usize>,
    /// The matches of their place that are still to be recorded.
    pub matches_left: usize,
    pub playing: Option<usize>,
    /// Whether they have ever been seated in a match that was begun.
    pub has_played: bool,
    /// A round went ahead without them, so the next does not wait.
    pub missed: bool,
    /// How their last match ended.
    pub last_ending: Option<Ending>,
    /// Their requests that are waiting for news.
    pub polls: usize,
    pub last_seen: Option<Instant>,
    /// When their page last proved to be open. A request that is still waiting proves nothing.
    pub last_heard: Option<Instant>,
    pub check: Option<Table>,
    pub calibration: Option<Calibration>,
    pub trust: Option<Vec<u8>>,
}

/// A match from its start until it is stored.
pub(super) struct Live {
    pub seats: Vec<Seat>,
    /// Who is in each seat that holds a person.
    pub people: Vec<Option<usize>>,
    pub phase: Phase,
    /// Set to the reason, to stop it.
    pub stop: watch::Sender<Option<String>>,
}

pub(super) enum Phase {
    Opening,
    /// Ready, and waiting for the other matches of its round.
    Open(Venue),
    Playing(Venue, Instant),
    Closing,
}

#[derive(Default)]
pub(super) struct Room {
    /// Rung whenever something changes for this session.
    pub bell: watch::Sender<()>,
    /// Since when somebody has been ready for the next round.
    pub waiting_since: Option<Instant>,
    /// The experimenter has said not to wait.
    pub hurry: bool,
    /// The first match that is not yet recorded.
    pub next: usize,
}

pub(super) struct State {
    pub design: Arc<Design>,
    pub people: Vec<Person>,
    pub by_token: HashMap<String, usize>,
    by_code: HashMap<String, usize>,
    /// For each place, the person who has it now.
    pub holders: Vec<usize>,
    pub rooms: Vec<Room>,
    pub live: BTreeMap<usize, Live>,
    pub attempts: Attempts,
    /// Without their recordings.
    pub past: BTreeMap<usize, Played>,
    pub paused: bool,
    pub started: Instant,
    /// The person at the tracker.
    pub tracked: Option<usize>,
    pub log: Vec<String>,
    /// Why the last write failed, if it did.
    pub trouble: Option<String>,
    /// Wakes whoever starts the rounds.
    pub stirred: Arc<Notify>,
}

impl Person {
    pub fn is_active(&self) -> bool {
        self.who.standing == Standing::Active
    }

    pub fn seen_within(&self, span: Duration, now: Instant) -> bool {
        self.polls > 0 || self.last_seen.is_some_and(|seen| now.duration_since(seen) <= span)
    }
}

impl Live {
    pub fn stop(&self, reason: String) {
        self.stop.send_if_modified(|given| given.is_none() && given.replace(reason).is_none());
    }
}

impl State {
    pub fn new(record: Record) -> Self {
        let sessions = record.design.schedule.sessions.iter();
        let mut state = Self {
            rooms: sessions
                .map(|one| Room { next: one.matches.start, ..Room::default() })
                .collect(),
            holders: vec![0; record.design.plan.procedure.participants],
            design: Arc::new(record.design),
            people: Vec::new(),
            by_token: HashMap::new(),
            by_code: HashMap::new(),
            live: BTreeMap::new(),
            attempts: Attempts::default(),
            past: BTreeMap::new(),
            paused: record.paused,
            started: Instant::now(),
            tracked: None,
            log: record.events.into_iter().map(|event| event.text).collect(),
            trouble: None,
            stirred: Arc::default(),
        };
        record.participants.into_iter().for_each(|who| state.join(who));
        state.mark_seated(record.attempts.all_seats());
        state.attempts = record.attempts;
        record.played.into_values().for_each(|played| state.record(played));
        record.forms.iter().for_each(|form| state.hand_in(form));
        state.recall_absences();
        state
    }

    pub fn history(&self) -> History<'_> {
        History { schedule: &self.design.schedule, attempts: &self.attempts, played: &self.past }
    }

    pub fn person_called(&self, code: &str) -> Option<usize> {
        self.by_code.get(code).copied()
    }

    pub fn ring(&self, session: usize) {
        self.rooms[session].bell.send_replace(());
        self.stirred.notify_one();
    }

    /// Takes in a change that has been stored.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Form(form) => self.hand_in(&form),
            Change::Attempt { id, seats, .. } => {
                self.mark_seated(&seats);
                self.attempts.push(id, seats);
            }
            Change::Played(played) => self.record(played),
            Change::Join(who) => self.join(who),
            Change::Standing(code, standing) => self.leave(&code, standing),
            Change::Leave(departure) => {
                self.log.push(departure.event());
                self.leave(&departure.code, departure.standing);
            }
            Change::Paused(paused) => {
                self.paused = paused;
                (0..self.rooms.len()).for_each(|session| self.ring(session));
            }
            Change::Event(text) => self.log.push(text),
            Change::Trackers(_) | Change::Url(_) => {}
        }
    }

    fn join(&mut self, who: Participant) {
        let (schedule, index) = (&self.design.schedule, self.people.len());
        let session = schedule.session_of(who.place);
        let is_left = |id: &usize| {
            !self.past.contains_key(id) && schedule.matches[*id].places().any(|at| at == who.place)
        };
        let matches_left = schedule.sessions[session].matches.clone().filter(is_left).count();
        self.holders[who.place] = index;
        self.by_code.insert(who.code.clone(), index);
        if who.standing != Standing::Erased {
            self.by_token.insert(who.token.clone(), index);
        }
        self.rooms[session].waiting_since = None;
        self.people.push(Person {
            who,
            session,
            done: HashMap::new(),
            keeps_gaze: false,
            owed: BTreeSet::new(),
            matches_left,
            playing: None,
            has_played: false,
            missed: false,
            last_ending: None,
            polls: 0,
            last_seen: None,
            last_heard: None,
            check: None,
            calibration: None,
            trust: None,
        });
    }

    fn mark_seated<'a>(&mut self, seats: impl IntoIterator<Item = &'a Seat>) {
        let people = seats.into_iter().filter(|seat| seat.is_person());
        for &index in people.filter_map(|seat| self.by_code.get(&seat.player)) {
            self.people[index].has_played = true;
        }
    }

    fn hand_in(&mut self, form: &Form) {
        let Some(index) = self.person_called(&form.participant) else { return };
        let person = &mut self.people[index];
        if person.done.contains_key(&form.step) {
            return;
        }
        person.done.insert(form.step, fingerprint(form));
        match form.step {
            Step::Consent if form.agrees() => {
                person.keeps_gaze = form.value(asked::KEEP_GAZE).is_some_and(|keep| *keep == true);
            }
            Step::Consent if person.is_active() => person.who.standing = Standing::Withdrawn,
            Step::Match(id) => drop(person.owed.remove(&id)),
            Step::Check => person.check = None,
            _ => {}
        }
        self.ring(self.people[index].session);
    }

    fn record(&mut self, mut played: Played) {
        let design = Arc::clone(&self.design);
        let (id, scheduled) = (played.id, &design.schedule.matches[played.id]);
        self.live.remove(&id);
        // A practice that was made up for a newcomer leaves the match's record as it was.
        let is_new = !self.past.contains_key(&id);
        for place in scheduled.places().filter(|_| is_new) {
            let person = &mut self.people[self.holders[place]];
            person.matches_left = person.matches_left.saturating_sub(1);
        }
        for seat in &mut played.seats {
            seat.recording = Recording::default();
        }
        let seated = played.seats.iter().filter(|seat| seat.is_person());
        for (seat, &index) in
            seated.filter_map(|seat| Some((seat, self.by_code.get(&seat.player)?)))
        {
            let person = &mut self.people[index];
            person.playing = person.playing.filter(|&playing| playing != id);
            person.last_ending = Some(played.ending);
            person.trust = seat.tally.trust.clone().or(person.trust.take());
            if is_new && played.ending == Ending::Finished {
                person.owed.insert(id);
            }
        }
        self.past.entry(id).or_insert(played);
        let room = &mut self.rooms[scheduled.session];
        while self.past.contains_key(&room.next) {
            room.next += 1;
        }
        self.ring(scheduled.session);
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
        self.ring(self.people[index].session);
    }

    /// The seats of a match that has begun.
    pub fn seats(&self, id: usize) -> Option<&[Seat]> {
        let live = self.live.get(&id).map(|live| &live.seats[..]);
        live.or(self.past.get(&id).map(|played| &played.seats[..]))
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
