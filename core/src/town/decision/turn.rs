//! What comes before and after the ticks of one decision.

use bytemuck::{Zeroable, bytes_of};

use super::Decision;
use super::alarm::AlarmClock;
use super::rng::KeyedRng;
use crate::town::clock::Clock;
use crate::town::ids::NONE;
use crate::town::leaves::FIRST_LEAF_ID;
use crate::town::schedule::{Alarm, Call};
use crate::town::storage::life::Life;
use crate::town::storage::memory::Parts;
use crate::town::storage::records::{CitizenRecord, flag, mark, mode};
use crate::town::{Activity, CitizenId, Game, Intent, Someone};
use crate::tree::{Snapshot, Status, Tree};

impl<'m, 'a, G: Game + ?Sized> Decision<'m, 'a, G> {
    /// Has a living citizen, whose handle has been checked, decide, and sets its alarm. Returns its
    /// intent if that has changed. `spare` is room for a copy of its `state`.
    #[inline]
    pub(in crate::town) fn decide(
        town: &'m mut Parts<'a>,
        (id, call): (u32, Call),
        tree: &Tree<'_>,
        (state, spare): (&mut [u8], &mut [u8]),
        game: &'m mut G,
    ) -> Option<Intent> {
        let (header, turns) = (&mut *town.header, &mut *town.schedule.head);
        header.decisions = header.decisions.wrapping_add(1);
        // No draw may depend on how many turns were dozed through.
        let rng = if call == Call::OutOfTurn {
            turns.out_of_turn = turns.out_of_turn.wrapping_add(1);
            KeyedRng::of_turn(!header.seed, id, turns.out_of_turn)
        } else {
            KeyedRng::of_turn(header.seed.rotate_left(16), id, turns.round)
        };
        let mut decision = Self {
            // It is filled in afterwards, so that it is copied only once.
            me: CitizenRecord::zeroed(),
            alarm: AlarmClock::new(&header.clock, call == Call::InTurn),
            town,
            id,
            rng,
            chances: (call != Call::OutOfTurn).then_some(0),
            gesture: None,
            response: None,
            told: None,
            ruled_out: 0,
            ignores_halts: tree.has_no_leaf_below(FIRST_LEAF_ID),
            game,
        };
        let stored = decision.town.citizens.at_mut(id)?;
        stored.catch_up(&decision.town.header.clock);
        decision.me = *stored;
        let (roles, role_count) = (decision.me.roles, decision.me.roles().len());
        let roles = &roles[..role_count];
        let was_dozing = call == Call::OutOfTurn && decision.town.schedule.is_dozing(id);
        let before =
            (call == Call::InTurn || was_dozing).then(|| Snapshot::take(tree, state, spare));
        let has_new_intent = decision.run(tree, state, roles);

        let Self { town, me, alarm, gesture, response, told, .. } = &mut decision;
        let stored = town.citizens.at_mut(id)?;
        // Whoever was woken meanwhile may have been queued behind it.
        me.next_woken = stored.next_woken;
        me.set(flag::WOKEN, stored.is(flag::WOKEN));
        let changed = has_new_intent || response.is_some() || told.is_some();
        if was_dozing {
            stored.overlook_gestures(me);
        }
        let may_doze = was_dozing || !alarm.is_next_turn();
        let is_idle = may_doze && !changed && bytes_of(stored) == bytes_of(me);
        if !is_idle {
            *stored = *me;
        }
        let is_idle = is_idle && before.flatten().is_some_and(|it| it.matches(tree, state, roles));
        if is_idle && call == Call::InTurn {
            let clock = &town.header.clock;
            town.schedule.set_alarm(id, alarm.set(town.schedule.now(clock), clock.real_ms));
        } else if !is_idle && call != Call::Needless {
            town.schedule.set_alarm(id, Alarm::default());
        }
        (changed || gesture.is_some()).then(|| Intent {
            gesture: gesture.map(|(meaning, _)| meaning),
            towards: gesture.and_then(|(_, towards)| Someone::from_bits(towards)),
            response: *response,
            news: *told,
            ..town.intent(id, me)
        })
    }

    /// Ticks the tree, and returns whether the intent has changed.
    #[inline]
    fn run(&mut self, tree: &Tree<'_>, state: &mut [u8], roles: &[u16]) -> bool {
        self.me.set(flag::SOCIABLE, false);
        if self.me.talking_with != NONE {
            self.check_talk();
        }
        let (now_ms, undrawn) = (self.clock().real_ms, [self.rng, self.rng.other()]);
        let mut rng = undrawn[1];
        // When one thing is done, the next starts without waiting for another turn.
        let busy = (0..2).any(|_| {
            self.rule_out();
            let is_watched = self.game.begin_tick(CitizenId(self.id));
            self.ignores_halts &= !is_watched;
            let status = tree.tick(state, roles, now_ms, &mut rng, self);
            if is_watched && let Ok(instance) = tree.bind(state, roles) {
                self.game.end_tick(CitizenId(self.id), &instance, now_ms);
            }
            (self.me.seen, self.me.cues, self.me.other) = (0, 0, NONE);
            self.me.set(flag::QUARRY, false);
            self.me.mark(mark::SENSED | mark::GUEST, false);
            self.me.saw_look = 0;
            status == Ok(Status::Running)
        });
        if !busy {
            self.carry_on();
        }
        if !self.me.is(flag::SOCIABLE) {
            self.stop_talking();
        }
        if [self.rng, rng] != undrawn {
            self.alarm.next_turn();
        }
        if self.me.is(flag::CHANGED) {
            self.me.pace_needs(self.town.life, self.clock().now);
        }
        let changed = self.me.is(flag::CHANGED);
        self.me.set(flag::CHANGED, false);
        changed
    }
}

impl CitizenRecord {
    /// Takes from a later record what has only to do with a passing gesture. No tick that reads any
    /// of it lets a citizen doze, so one who has only nodded to a neighbour dozes on as before.
    #[inline]
    fn overlook_gestures(&mut self, later: &Self) {
        (self.seen, self.cues, self.other) = (later.seen, later.cues, later.other);
        (self.watcher_skill, self.watcher_view) = (later.watcher_skill, later.watcher_view);
        self.chooser = later.chooser;
    }

    /// Accounts for the time since it was last called. One long step gives the same as many short
    /// ones. It must be called before the citizen's mode or activity changes.
    #[inline]
    pub(in crate::town) fn catch_up(&mut self, clock: &Clock) {
        let Clock { now, midnight, evening, .. } = *clock;
        let last = core::mem::replace(&mut self.decided_at, now);
        if last < midnight {
            self.tallies = [0; 8];
        }
        if last < evening {
            self.slept_seconds = 0;
        }
        if self.is_asleep() {
            let slept = now.saturating_sub(last.max(evening)).try_into().unwrap_or(u16::MAX);
            self.slept_seconds = self.slept_seconds.saturating_add(slept);
        }
    }

    /// Accounts for the game skipping time, during which everyone has slept and eaten as usual.
    pub(in crate::town) fn skip(&mut self, life: &Life, from: &Clock, to: &Clock) {
        if self.is(flag::DEAD) {
            return;
        }
        self.settle_needs(life, from.now);
        self.guess_needs(to.now);
        self.skip_memories(from.now, to.now);
        self.catch_up(from);
        self.catch_up(to);
        self.slept_seconds = u16::MAX;
        if to.now < from.now {
            (self.until, self.alarmed_until, self.tallies) = (0, 0, [0; 8]);
        }
    }

    #[inline]
    pub(in crate::town) fn is_asleep(&self) -> bool {
        self.mode == mode::STAYING && self.activity == Activity::SLEEP.0
    }
}
