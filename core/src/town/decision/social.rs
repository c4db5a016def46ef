//! Conversations and gestures.

use super::Decision;
use crate::gesture::{Meaning, Moment, Situation, Watcher};
use crate::town::ids::NONE;
use crate::town::storage::records::{CitizenRecord, flag, mark, mode};
use crate::town::{Activity, Game};
use crate::tree::Leaf;

/// Times of talks are minutes that wrap at 65,536, so a longer wait could look like the past.
const MAX_MINUTES: i32 = 16_000;

impl<G: Game + ?Sized> Decision<'_, '_, G> {
    /// `Chat`: goes on talking, or may begin with someone just met or at the same place. It goes on
    /// beside whatever else the citizen does, so as a node it always fails.
    #[inline(never)]
    pub(super) fn chat(&mut self, leaf: Leaf<'_>) {
        self.me.set(flag::SOCIABLE, self.me.activity != Activity::SLEEP.0);
        let met = self.moment().has(Moment::MEETING);
        let free = self.me.is(flag::SOCIABLE) && self.me.talking_with == NONE;
        if free
            && (met || self.me.mode == mode::STAYING)
            && let Some(room) = self.room_for_talk()
            && self.now_and_then(leaf.number(0))
            && let Some(other) = if met { Some(self.me.other) } else { self.company() }
        {
            self.begin_talk(other, room, leaf);
        }
    }

    /// Where it could note one more conversation. Without room it begins none, so it need not try.
    #[inline]
    fn room_for_talk(&self) -> Option<usize> {
        /// So long after a wrapping minute, it seems to lie ahead again.
        const HALF_WAY: u16 = (1 << 15) + 1;
        let (clock, nobody) = (self.clock(), CitizenRecord::short_handle(NONE));
        // The minutes, less one, until the first change. One that is due now wraps, and is ignored.
        let mut soonest = u16::MAX;
        let mut talks = self.me.talked_with.iter().zip(&self.me.talk_again_at);
        let room = talks.position(|(&with, &again_at)| {
            let is_taken = with != nobody && clock.is_before(again_at);
            let changes_at = again_at.wrapping_add(if is_taken { 0 } else { HALF_WAY });
            soonest = soonest.min(changes_at.wrapping_sub(clock.wrapping_minute).wrapping_sub(1));
            !is_taken
        });
        self.alarm.at(clock.start_of(clock.wrapping_minute.wrapping_add(soonest).wrapping_add(1)));
        room
    }

    /// One who arrives somewhere and can begin no conversation may still be drawn into one.
    pub(super) fn offer_company(&mut self) {
        if self.me.is(flag::SOCIABLE)
            && self.room_for_talk().is_none()
            && let Ok(place) = self.town.places.get_mut(self.me.place)
        {
            place.waiting = self.id;
        }
    }

    /// Queues at this place for a partner, and returns whoever queued before, if they are still here.
    fn company(&mut self) -> Option<u32> {
        let place = self.town.places.get_mut(self.me.place).ok()?;
        let waiting = core::mem::replace(&mut place.waiting, self.id);
        let other = self.town.citizens.get(waiting).ok()?;
        (other.place == self.me.place && other.mode == mode::STAYING).then_some(waiting)
    }

    #[inline(never)]
    fn begin_talk(&mut self, other_id: u32, room: usize, leaf: Leaf<'_>) {
        let clock = *self.clock();
        let remembers = |citizen: &CitizenRecord, whom: u32| {
            let mut talks = citizen.talked_with.iter().zip(citizen.talk_again_at);
            talks.any(|(&with, again_at)| {
                with == CitizenRecord::short_handle(whom) && clock.is_before(again_at)
            })
        };
        let (me, Ok(other)) = (&mut self.me, self.town.citizens.get_mut(other_id)) else { return };
        let free = other.is(flag::SOCIABLE) && other.talking_with == NONE && other_id != self.id;
        if !free || remembers(me, other_id) || remembers(other, self.id) {
            return;
        }
        // The present minute is partly gone, so one is added.
        let minutes = |count: i32| count.clamp(0, MAX_MINUTES) as u16;
        let ends_at = clock.wrapping_minute.wrapping_add(minutes(leaf.number(1)) + 1);
        me.talked_with[room] = CitizenRecord::short_handle(other_id);
        me.talk_again_at[room] = ends_at.wrapping_add(minutes(leaf.number(2).saturating_mul(60)));
        (me.other, me.watcher_skill, me.watcher_view) = (other_id, other.skill, u8::MAX);
        me.cues |= Moment::MEETING.bits() as u16;
        for (citizen, with) in [(me, other_id), (other, self.id)] {
            (citizen.talking_with, citizen.talk_ends_at) = (with, ends_at);
            citizen.mark(mark::GOSSIPED, false);
            citizen.set(flag::CHANGED, true);
        }
        self.town.wake(other_id);
        self.rule_out();
    }

    /// Ends a conversation whose time is up, or which the other has left.
    pub(super) fn check_talk(&mut self) {
        let other = self.town.citizens.get(self.me.talking_with);
        let mutual = other.is_ok_and(|other| other.talking_with == self.id);
        if !mutual || !self.clock().is_before(self.me.talk_ends_at) {
            self.stop_talking();
        } else {
            self.alarm.at(self.clock().start_of(self.me.talk_ends_at));
        }
    }

    #[inline]
    pub(super) fn stop_talking(&mut self) {
        let other = core::mem::replace(&mut self.me.talking_with, NONE);
        if other != NONE {
            self.me.set(flag::CHANGED, true);
            self.town.wake(other);
        }
    }

    fn moment(&self) -> Moment {
        Moment::from_bits(self.me.cues.into())
    }

    fn situation(&self, moment: Moment, watcher: Option<Watcher>) -> Situation {
        let pressed = self.me.is(flag::THREATENED) || self.clock().now < self.me.alarmed_until;
        let mut situation = Situation::new(moment, watcher);
        situation.pressure = if pressed { u8::MAX } else { 0 };
        // Whoever stands over a beaten opponent is well ahead.
        situation.lead = if moment.has(Moment::VICTORY) { i8::MAX } else { 0 };
        situation
    }

    fn watcher(&self) -> Option<Watcher> {
        (self.me.other != NONE).then(|| Watcher::new(self.me.watcher_skill, self.me.watcher_view))
    }

    /// `Gesture`: takes the occasion that the game has told of, or one that the tree names, which
    /// the whole town is taken to watch.
    pub(super) fn make_gesture(&mut self, leaf: Leaf<'_>) -> bool {
        let (situation, towards) = match leaf.number(0).cast_unsigned() {
            0 => (self.situation(self.moment(), self.watcher()), self.me.other),
            cue => (self.situation(Moment::from_bits(cue), Some(Watcher::EXPERT)), NONE),
        };
        let (now, settings) = (self.clock().real_ms as u32, &self.town.header.gestures);
        let me = &mut self.me;
        let chosen = self
            .gesture
            .is_none()
            .then(|| me.chooser.choose(now, &situation, me.temperament, settings, &mut self.rng));
        self.begin_gesture(chosen.flatten(), towards)
    }

    /// `Answer`: replies to the gesture just seen.
    pub(super) fn answer(&mut self) -> bool {
        let situation = self.situation(Moment::NONE, self.watcher());
        let (now, settings) = (self.clock().real_ms as u32, &self.town.header.gestures);
        let me = &mut self.me;
        let reply = Meaning::from_code(me.seen)
            .filter(|_| self.gesture.is_none())
            .and_then(|seen| me.chooser.answer(now, seen, &situation, me.temperament, settings));
        self.begin_gesture(reply, self.me.other)
    }

    fn begin_gesture(&mut self, meaning: Option<Meaning>, towards: u32) -> bool {
        // A chooser keeps its own times.
        self.alarm.next_turn();
        self.gesture = self.gesture.or(meaning.map(|meaning| (meaning, towards)));
        meaning.is_some()
    }
}
