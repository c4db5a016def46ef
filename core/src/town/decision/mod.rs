//! One decision of one citizen: a tick of its tree, and the town's conditions and actions in it.

mod alarm;
mod conditions;
mod looks;
mod mind;
mod rng;
mod roofs;
mod social;
mod turn;
mod visit;

use self::alarm::AlarmClock;
use self::rng::KeyedRng;
use crate::gesture::Meaning;
use crate::town::clock::{Clock, MINUTE};
use crate::town::ids::NONE;
use crate::town::leaves::{FIRST_LEAF_ID, LeafKind};
use crate::town::storage::memory::Parts;
use crate::town::storage::records::{CitizenRecord, flag, mark, mode};
use crate::town::{Activity, CitizenId, Game, Memory, Response, Task};
use crate::tree::{Agent, Control, Event, Leaf, Shortcuts, Status, Step};

pub(super) struct Decision<'m, 'a, G: ?Sized> {
    town: &'m mut Parts<'a>,
    id: u32,
    /// A copy, so that others' records can be changed meanwhile. It is written back at the end.
    me: CitizenRecord,
    rng: KeyedRng,
    /// How many chances it has taken in this turn. Out of turn, they are drawn from `rng`.
    chances: Option<u32>,
    alarm: AlarmClock,
    gesture: Option<(Meaning, u32)>,
    response: Option<Response>,
    told: Option<Memory>,
    /// A bit for each condition that is known not to hold, whatever its ports. An ordinary decision
    /// asks many of these, and this answers them at once.
    ruled_out: u64,
    /// Whether the tree has none of the game's own leaves.
    ignores_halts: bool,
    game: &'m mut G,
}

impl<G: Game + ?Sized> Decision<'_, '_, G> {
    #[inline]
    fn clock(&self) -> &Clock {
        &self.town.header.clock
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
        let (now, me) = (self.clock().now, &mut self.me);
        let is_calm = !me.is(flag::THREATENED) && !me.has(mark::SENSED) && now >= me.alarmed_until;
        if is_calm {
            me.mark(mark::LOCATED | mark::STRUCK, false);
        } else if me.place != place && place != NONE {
            me.mark(mark::STRUCK, false);
        }
        (me.mode, me.activity, me.place, me.marker) = (mode, activity, place, marker);
        me.set(flag::CHANGED, true);
    }

    fn carry_on(&mut self) -> Status {
        self.me.mark(mark::OCCUPIED, false);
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
            self.me.mark(mark::OCCUPIED, length > 0);
            self.alarm.next_turn();
        } else if length > 0 && !(1..=length).contains(&self.me.until.wrapping_sub(now)) {
            self.alarm.next_turn();
            self.me.mark(mark::OCCUPIED, false);
            return Status::Success;
        } else if minutes > 0 {
            self.alarm.at(self.me.until);
        } else if length > 0 {
            self.alarm.after_ms(self.me.until.wrapping_sub(now).into());
        }
        Status::Running
    }

    /// Follows a tick of one of the game's own nodes.
    fn ask_steadiness(&mut self, leaf: Leaf<'_>) {
        if !self.alarm.is_next_turn() {
            match self.game.steady_ms(CitizenId(self.id), leaf) {
                0 => self.alarm.next_turn(),
                ms => self.alarm.after_ms(ms.into()),
            }
        }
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
                self.stay_put(leaf.number(0) as u8);
                self.for_a_time(leaf.node(), starting, leaf.number(1), leaf.number(2))
            }
            Some(LeafKind::BreakAway) => {
                self.intend(mode::BREAKING_AWAY, Activity::RUN.0, NONE, NONE);
                self.for_a_time(leaf.node(), starting, 0, leaf.number(0))
            }
            Some(LeafKind::CarryOn) => self.carry_on(),
            Some(LeafKind::Tally) => {
                self.me.count(Task(leaf.number(0) as u8));
                Status::Success
            }
            Some(LeafKind::RaiseAlarm) => {
                let length = leaf.number(0).max(0).cast_unsigned().saturating_mul(MINUTE);
                self.me.alarmed_until = self.clock().now.saturating_add(length);
                self.alarm.next_turn();
                self.rule_out();
                Status::Success
            }
            Some(LeafKind::Gesture) => self.make_gesture(leaf).into(),
            Some(LeafKind::Answer) => self.answer().into(),
            Some(LeafKind::Gauge) => self.gauge(leaf).into(),
            Some(LeafKind::Satisfy) => self.satisfy(leaf).into(),
            Some(LeafKind::Remember) => self.remember(leaf).into(),
            Some(LeafKind::Respond) => self.respond(leaf).into(),
            Some(_) => Status::Failure,
            None => {
                let status = self.game.action(CitizenId(self.id), leaf, starting);
                self.ask_steadiness(leaf);
                if status == Status::Running { self.carry_on() } else { status }
            }
        }
    }
}

/// The game's own actions read their ports themselves.
#[inline(never)]
fn is_readable(leaf: Leaf<'_>) -> bool {
    leaf.id() < FIRST_LEAF_ID || leaf.is_readable()
}

impl<G: Game + ?Sized> Agent for Decision<'_, '_, G> {
    #[inline(always)]
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.holds(leaf)
    }

    #[inline(always)]
    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        if leaf.has_keys() && !is_readable(leaf) {
            Status::Failure
        } else if leaf.id() == LeafKind::Visit.id() {
            self.visit(leaf, starting)
        } else if leaf.id() == LeafKind::Gossip.id() {
            if self.me.talking_with != NONE {
                self.gossip();
            }
            Status::Failure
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
        let step = self.game.control(CitizenId(self.id), node, control);
        self.ask_steadiness(node);
        step
    }

    #[inline]
    fn timer(&mut self, left_ms: u64) {
        self.alarm.after_ms(left_ms);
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
