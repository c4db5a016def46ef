//! One decision of one citizen: a tick of its tree, and the town's conditions and actions in it.

mod conditions;
mod rng;
mod social;
mod visit;

use bytemuck::Zeroable;

use self::rng::KeyedRng;
use crate::gesture::Meaning;
use crate::town::clock::{Clock, HOUR, MINUTE};
use crate::town::ids::NONE;
use crate::town::leaves::{FIRST_LEAF_ID, LeafKind};
use crate::town::storage::memory::Parts;
use crate::town::storage::records::{CitizenRecord, flag, mode};
use crate::town::{Activity, CitizenId, Game, Intent, Someone, Task};
use crate::tree::{Agent, Control, Event, Leaf, Shortcuts, Status, Step, Tree};

/// A longer gap between decisions is the game skipping time, during which everyone has slept.
const MAX_GAP: u32 = 2 * HOUR;

pub(super) struct Decision<'m, 'a, G: ?Sized> {
    town: &'m mut Parts<'a>,
    id: u32,
    /// A copy, so that others' records can be changed meanwhile. It is written back at the end.
    me: CitizenRecord,
    rng: KeyedRng,
    gesture: Option<(Meaning, u32)>,
    /// A bit for each condition that is known not to hold, whatever its ports. An ordinary decision
    /// asks many of these, and this answers them at once.
    ruled_out: u32,
    /// Whether the tree has none of the game's own leaves.
    ignores_halts: bool,
    game: &'m mut G,
}

impl<'m, 'a, G: Game + ?Sized> Decision<'m, 'a, G> {
    /// Has a citizen, whose handle has been checked, decide. Returns its intent if that has changed.
    #[inline]
    pub(super) fn decide(
        town: &'m mut Parts<'a>,
        id: u32,
        tree: &Tree<'_>,
        state: &mut [u8],
        game: &'m mut G,
    ) -> Option<Intent> {
        let rng = KeyedRng::new(!town.header.seed, town.header.decisions.wrapping_add(1));
        // The record is filled in afterwards, so that it is copied only once.
        let (me, ignores_halts) = (CitizenRecord::zeroed(), tree.has_no_leaf_below(FIRST_LEAF_ID));
        let mut decision =
            Self { me, town, id, rng, gesture: None, ruled_out: 0, ignores_halts, game };
        decision.me = *decision.town.citizens.at_mut(id).filter(|me| !me.is(flag::DEAD))?;
        decision.town.header.decisions = decision.town.header.decisions.wrapping_add(1);
        decision.run(tree, state)
    }

    #[inline]
    fn clock(&self) -> &Clock {
        &self.town.header.clock
    }

    #[inline]
    fn run(&mut self, tree: &Tree<'_>, state: &mut [u8]) -> Option<Intent> {
        self.catch_up();
        let (roles, role_count) = (self.me.roles, self.me.roles().len());
        let now_ms = self.clock().real_ms;
        let mut rng =
            KeyedRng::new(self.town.header.seed.rotate_left(32), !self.town.header.decisions);
        // When one thing is done, the next starts without waiting for another turn.
        let busy = (0..2).any(|_| {
            self.rule_out();
            let status = tree.tick(state, &roles[..role_count], now_ms, &mut rng, self);
            (self.me.seen, self.me.cues, self.me.other) = (0, 0, NONE);
            self.me.set(flag::QUARRY, false);
            status == Ok(Status::Running)
        });
        if !busy {
            self.carry_on();
        }
        if !self.me.is(flag::SOCIABLE) {
            self.stop_talking();
        }
        let changed = self.me.is(flag::CHANGED) || self.gesture.is_some();
        self.me.set(flag::CHANGED, false);
        *self.town.citizens.at_mut(self.id)? = self.me;
        changed.then(|| Intent {
            gesture: self.gesture.map(|(meaning, _)| meaning),
            towards: self.gesture.and_then(|(_, towards)| Someone::from_bits(towards)),
            ..self.town.intent(self.id, &self.me)
        })
    }

    /// Accounts for the time since the last decision.
    #[inline]
    fn catch_up(&mut self) {
        let Clock { now, midnight, evening, .. } = *self.clock();
        let me = &mut self.me;
        let last = core::mem::replace(&mut me.decided_at, now);
        if last < midnight {
            me.tallies = [0; 8];
        }
        if last < evening {
            me.slept_seconds = 0;
        }
        let gap = now.wrapping_sub(last);
        if gap > MAX_GAP {
            me.slept_seconds = u16::MAX;
            if now < last {
                (me.until, me.alarmed_until, me.tallies) = (0, 0, [0; 8]);
            }
        } else if me.mode == mode::STAYING && me.activity == Activity::SLEEP.0 {
            me.slept_seconds = me.slept_seconds.saturating_add(gap as u16);
        }
        me.set(flag::SOCIABLE, false);
        if me.talking_with != NONE {
            self.check_talk();
        }
    }

    /// Sets the intent. The marker must be free, or this citizen's.
    fn intend(&mut self, mode: u8, activity: u8, place: u32, marker: u32) {
        let me = &self.me;
        if (me.mode, me.activity, me.place, me.marker) == (mode, activity, place, marker) {
            return;
        }
        if me.marker != marker {
            self.town.release(me.marker, self.id);
            if let Ok(marker) = self.town.markers.get_mut(marker) {
                marker.hold(self.id, marker.is_owned());
            }
        }
        if (self.me.place, self.me.marker) != (place, marker) {
            self.me.set(flag::ARRIVED, false);
            self.stop_talking();
        }
        let me = &mut self.me;
        (me.mode, me.activity, me.place, me.marker) = (mode, activity, place, marker);
        me.set(flag::CHANGED, true);
    }

    fn carry_on(&mut self) -> Status {
        self.intend(mode::FREE, Activity::IDLE.0, NONE, NONE);
        Status::Running
    }

    /// `Do` and `BreakAway`, which last for game `minutes`, or real `seconds`, or for ever.
    fn for_a_time(&mut self, node: u16, starting: bool, minutes: i32, seconds: i32) -> Status {
        let (now, length) = match minutes {
            1.. => (self.clock().now, minutes.cast_unsigned().saturating_mul(MINUTE)),
            _ => (self.clock().real_ms as u32, seconds.max(0).cast_unsigned().saturating_mul(1000)),
        };
        if starting || self.me.node != node {
            (self.me.node, self.me.until) = (node, now.wrapping_add(length));
        } else if length > 0 && !(1..=length).contains(&self.me.until.wrapping_sub(now)) {
            return Status::Success;
        }
        Status::Running
    }

    fn stay_put(&mut self, activity: u8) {
        let there = self.me.mode == mode::STAYING && self.town.places.get(self.me.place).is_ok();
        let (place, marker) = if there { (self.me.place, self.me.marker) } else { (NONE, NONE) };
        self.intend(mode::STAYING, activity, place, marker);
    }

    #[inline(never)]
    fn act(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        match LeafKind::of(leaf.id()) {
            Some(LeafKind::Do) => {
                self.stay_put(leaf.literal(0) as u8);
                self.for_a_time(leaf.node(), starting, leaf.literal(1), leaf.literal(2))
            }
            Some(LeafKind::BreakAway) => {
                self.intend(mode::BREAKING_AWAY, Activity::RUN.0, NONE, NONE);
                self.for_a_time(leaf.node(), starting, 0, leaf.literal(0))
            }
            Some(LeafKind::CarryOn) => self.carry_on(),
            Some(LeafKind::Tally) => {
                self.me.count(Task(leaf.literal(0) as u8));
                Status::Success
            }
            Some(LeafKind::RaiseAlarm) => {
                let length = leaf.literal(0).max(0).cast_unsigned().saturating_mul(MINUTE);
                self.me.alarmed_until = self.clock().now.saturating_add(length);
                self.rule_out();
                Status::Success
            }
            Some(LeafKind::Gesture) => self.make_gesture(leaf).into(),
            Some(LeafKind::Answer) => self.answer().into(),
            Some(_) => Status::Failure,
            None => match self.game.action(CitizenId(self.id), leaf, starting) {
                Status::Running => self.carry_on(),
                done => done,
            },
        }
    }
}

impl<G: Game + ?Sized> Agent for Decision<'_, '_, G> {
    #[inline(always)]
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.holds(leaf)
    }

    #[inline]
    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        if leaf.id() == LeafKind::Visit.id() {
            self.visit(leaf, starting)
        } else if leaf.id() == LeafKind::Chat.id() {
            self.chat(leaf);
            Status::Failure
        } else {
            self.act(leaf, starting)
        }
    }

    /// The town's own actions have nothing to undo: whatever comes next replaces the intent.
    fn halt(&mut self, leaf: Leaf<'_>) {
        if LeafKind::of(leaf.id()).is_none() {
            self.game.halt(CitizenId(self.id), leaf);
        }
    }

    fn control(&mut self, node: Leaf<'_>, control: &mut Control) -> Option<Step> {
        self.game.control(CitizenId(self.id), node, control)
    }

    fn event(&mut self, event: Event) {
        self.game.event(CitizenId(self.id), event);
    }

    #[inline]
    fn visited(&mut self, node: u16, status: Status) {
        self.game.visited(CitizenId(self.id), node, status);
    }

    #[inline]
    fn shortcuts(&self) -> Option<Shortcuts> {
        let Self { ruled_out, ignores_halts, .. } = *self;
        Some(Shortcuts { ruled_out, first_id: FIRST_LEAF_ID, ignores_halts })
    }
}
