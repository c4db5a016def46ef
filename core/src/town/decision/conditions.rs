//! What a citizen's tree can ask.

use super::Decision;
use super::rng::{KeyedRng, Odds};
use crate::random::below;
use crate::town::clock::{DAY, MINUTE};
use crate::town::leaves::{FIRST_LEAF_ID, LeafKind};
use crate::town::storage::records::{CitizenRecord, PlaceRecord, feature, flag, mark, mode};
use crate::town::{CitizenId, Game, Task};
use crate::tree::Leaf;

const MINUTES_IN_A_DAY: i32 = 24 * 60;

/// The conditions that do not hold for a citizen to whom nothing has happened.
const RARE: u64 = LeafKind::Threatened.bit()
    | LeafKind::Noticed.bit()
    | LeafKind::Saw.bit()
    | LeafKind::Alarmed.bit()
    | LeafKind::Bereaved.bit()
    | LeafKind::Quarry.bit()
    | LeafKind::SensedDanger.bit();

/// The conditions that hold unless they are ruled out.
const CERTAIN: u64 = LeafKind::Threatened.bit()
    | LeafKind::Noticed.bit()
    | LeafKind::Alarmed.bit()
    | LeafKind::Quarry.bit()
    | LeafKind::SensedDanger.bit()
    | LeafKind::Dry.bit()
    | LeafKind::Wet.bit();

#[inline]
fn unless(kind: LeafKind, may_hold: bool) -> u64 {
    if may_hold { 0 } else { kind.bit() }
}

/// Keeps apart the draws that different nodes make for one citizen and day.
#[derive(Clone, Copy)]
enum Draw {
    Time,
    Days,
    Quota,
}

impl<G: Game + ?Sized> Decision<'_, '_, G> {
    /// To be called whenever any of these may have changed.
    #[inline]
    pub(super) fn rule_out(&mut self) {
        let me = &self.me;
        let weather = if self.town.weather().is_wet() { LeafKind::Dry } else { LeafKind::Wet };
        let tired = u32::from(me.slept_seconds) < self.town.header.rested_seconds;
        let is_looked_at = self.lookers().next().is_some();
        self.ruled_out = RARE
            | weather.bit()
            | unless(LeafKind::Is, me.traits != 0)
            | unless(LeafKind::SawLook, me.saw_look != 0)
            | unless(LeafKind::HasGuest, me.has(mark::GUEST))
            | unless(LeafKind::LookedAt, is_looked_at)
            | unless(LeafKind::Remembers, me.memory_kinds != [0; 4])
            | unless(LeafKind::Tired, tired);
        let marked =
            me.is(flag::THREATENED | flag::BEREAVED | flag::QUARRY) || me.has(mark::SENSED);
        if marked || me.seen != 0 || me.cues != 0 || self.clock().now < me.alarmed_until {
            self.rule_in();
        }
    }

    /// Lets those of the [`RARE`] conditions be asked that may hold.
    #[inline(never)]
    fn rule_in(&mut self) {
        let me = &self.me;
        self.alarm.at(me.alarmed_until);
        self.ruled_out = (self.ruled_out & !RARE)
            | unless(LeafKind::Threatened, me.is(flag::THREATENED))
            | unless(LeafKind::Noticed, me.seen != 0 || me.cues != 0)
            | unless(LeafKind::Saw, me.seen != 0)
            | unless(LeafKind::Alarmed, self.clock().now < me.alarmed_until)
            | unless(LeafKind::Bereaved, me.is(flag::BEREAVED))
            | unless(LeafKind::SensedDanger, me.has(mark::SENSED))
            | unless(LeafKind::Quarry, me.is(flag::QUARRY));
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, leaf: Leaf<'_>) -> bool {
        let bit = u32::from(leaf.id()) ^ u32::from(FIRST_LEAF_ID);
        if bit >= 64 {
            self.ask_game(leaf)
        } else if self.ruled_out >> bit & 1 != 0 {
            false
        } else if leaf.id() == LeafKind::Time.id() {
            self.is_time(leaf)
        } else if leaf.id() == LeafKind::Needs.id() {
            self.needs(leaf)
        } else {
            CERTAIN >> bit & 1 != 0 || self.evaluate(leaf)
        }
    }

    /// Answers a condition from its ports. Each of the usual ones is a jump to a small
    /// function of its own, which saves few registers.
    #[inline(never)]
    fn evaluate(&mut self, leaf: Leaf<'_>) -> bool {
        match LeafKind::of(leaf.id()) {
            Some(LeafKind::OnDays) => self.is_one_of_the_days(leaf),
            Some(LeafKind::Due) => self.is_due(leaf),
            Some(LeafKind::Has) => self.has(leaf),
            Some(LeafKind::Chance) => self.is_lucky(leaf),
            Some(LeafKind::Tired) => self.is_tired(leaf),
            Some(LeafKind::Is) => self.has_trait(leaf),
            Some(LeafKind::Saw) => self.saw(leaf),
            Some(LeafKind::Remembers) => self.remembers(leaf),
            Some(LeafKind::LookedAt) => self.is_looked_at(leaf),
            Some(LeafKind::SawLook) => self.me.saw_look != 0 && self.saw_look(leaf),
            Some(LeafKind::HasGuest) => self.me.has(mark::GUEST),
            Some(LeafKind::Occupied) => self.me.has(mark::OCCUPIED),
            Some(kind) => self.evaluate_rare(kind, leaf),
            None => self.ask_game(leaf),
        }
    }

    #[inline(never)]
    fn ask_game(&mut self, leaf: Leaf<'_>) -> bool {
        let holds = self.game.condition(CitizenId(self.id), leaf);
        self.ask_steadiness(leaf);
        holds
    }

    #[inline(never)]
    fn is_lucky(&mut self, leaf: Leaf<'_>) -> bool {
        self.by_chance(leaf.number(0))
    }

    #[inline(never)]
    fn has_trait(&self, leaf: Leaf<'_>) -> bool {
        self.me.traits >> (leaf.number(0) & 15) & 1 != 0
    }

    #[inline(never)]
    fn saw(&self, leaf: Leaf<'_>) -> bool {
        i32::from(self.me.seen) == leaf.number(0)
    }

    #[inline(never)]
    fn is_tired(&self, leaf: Leaf<'_>) -> bool {
        let wanted = leaf.number(0).max(0).cast_unsigned().saturating_mul(MINUTE);
        let lacking = wanted.saturating_sub(self.me.slept_seconds.into());
        if self.me.is_asleep() {
            self.alarm.at(self.clock().now.saturating_add(lacking));
        }
        lacking > 0
    }

    #[inline(never)]
    fn has(&self, leaf: Leaf<'_>) -> bool {
        let (town, me) = (&self.town, &self.me);
        match leaf.number(0) {
            0 => town.places.get(me.home).is_ok(),
            1 => town.markers.get(me.bed).is_ok(),
            2 => town.places.get(me.work).is_ok(),
            3 => self.partner().is_some(),
            _ => town.places.get(me.work).is_ok_and(|work| self.is_dry_at(work)),
        }
    }

    #[inline]
    pub(super) fn is_dry_at(&self, place: &PlaceRecord) -> bool {
        place.is(feature::ROOF) || !self.town.weather().is_wet()
    }

    #[inline(never)]
    fn evaluate_rare(&self, kind: LeafKind, leaf: Leaf<'_>) -> bool {
        let (me, first) = (&self.me, leaf.number(0));
        match kind {
            LeafKind::Weather => self.town.weather() as i32 == first,
            LeafKind::FairChance => {
                // Armour that stops half of each blow doubles how long its wearer lasts.
                let taken = 100 - i64::from(me.resistance.min(80));
                let own = i64::from(me.level) * i64::from(me.health) * 100;
                own >= i64::from(me.aggressor_level) * taken * i64::from(first)
            }
            LeafKind::Impressive => me.is(flag::IMPRESSED),
            LeafKind::Protected => me.is(flag::ARMOURED | flag::WARDED),
            LeafKind::HealthAtMost => i32::from(me.health) <= first,
            LeafKind::ManaAbove => i32::from(me.mana) > first,
            LeafKind::Bereaved => {
                let since = self.clock().now.wrapping_sub(me.bereaved_at);
                let length = first.max(0).cast_unsigned().saturating_mul(DAY);
                // It may lie ahead, if the clock has gone back.
                self.alarm.at(me.bereaved_at);
                self.alarm.at(me.bereaved_at.saturating_add(length));
                i64::from(since) < i64::from(first) * i64::from(DAY)
            }
            LeafKind::UnderSoundRoof => self.is_under_sound_roof(),
            LeafKind::Opinion => (first..=leaf.number(1)).contains(&i32::from(me.opinion)),
            LeafKind::Addressed => self.is_addressed(leaf),
            LeafKind::Responding => self.is_responding(),
            LeafKind::PartnerIs => self.watched_partner().is_some_and(|partner| {
                partner.mode != mode::FREE && i32::from(partner.activity) == first
            }),
            _ => false,
        }
    }

    pub(super) fn partner(&self) -> Option<&CitizenRecord> {
        let partner =
            self.town.citizens.get(self.me.partner).ok().filter(|it| !it.is(flag::DEAD))?;
        // Whoever dies, leaves or takes another partner stirs its own.
        if partner.partner != self.id {
            self.alarm.next_turn();
        }
        Some(partner)
    }

    /// As [`Self::partner`], to see what it is doing, which may change at any time.
    pub(super) fn watched_partner(&self) -> Option<&CitizenRecord> {
        self.partner().inspect(|_| self.alarm.next_turn())
    }

    /// A fresh draw at each decision.
    #[inline]
    pub(super) fn by_chance(&mut self, percent: i32) -> bool {
        let holds = self.now_and_then(percent);
        if holds && percent < 100 {
            self.alarm.next_turn();
        }
        holds
    }

    /// As [`Self::by_chance`], where the tick goes on alike whatever is drawn. The draws of a
    /// citizen's turns follow from their rounds, so it can doze until the next that holds.
    #[inline]
    pub(super) fn now_and_then(&mut self, percent: i32) -> bool {
        let Some(taken) = &mut self.chances else {
            return below(&mut self.rng, 100).cast_signed() < percent;
        };
        *taken = taken.wrapping_add(1);
        let seed = self.town.header.seed ^ u64::from(*taken).wrapping_mul(0x9e6c_63d0_676a_9a99);
        let (id, round) = (self.id, self.town.schedule.head.round);
        let odds = Odds::new(seed, id, percent);
        self.alarm.at_first_round(|most| odds.next_after(round, most));
        odds.holds(round)
    }

    /// A number below `bound` that stays the same for one citizen, period and topic.
    #[inline]
    fn stable_draw(&self, draw: Draw, who: u32, period: u32, topic: i32, bound: u32) -> u32 {
        let key = u64::from(who) << 32 | u64::from(period) << 16 | (draw as u64) << 12;
        below(
            &mut KeyedRng::new(self.town.header.seed, key ^ u64::from(topic as u16 & 0xfff)),
            bound,
        )
    }

    /// `Time`: each end of the span moves by up to `vary` minutes, for each citizen and day.
    #[inline(never)]
    fn is_time(&self, leaf: Leaf<'_>) -> bool {
        match leaf.literals() {
            Some([from, to, vary]) if (from | to | vary).cast_unsigned() < 2048 => {
                self.is_within_span([from, to].map(|time| (time, time)), vary)
            }
            _ => self.is_any_time(leaf),
        }
    }

    #[inline(never)]
    fn is_any_time(&self, leaf: Leaf<'_>) -> bool {
        let [from, to, vary] = leaf.ints();
        // No time of day is out of this range, and within it nothing overflows.
        let ends = [from, to].map(|time| (time, time.clamp(0, 2 * MINUTES_IN_A_DAY)));
        self.is_within_span(ends, vary.max(0))
    }

    /// Each end is given as it was written, and as a time of day.
    #[inline(always)]
    fn is_within_span(&self, [from, to]: [(i32, i32); 2], vary: i32) -> bool {
        let (minute, vary) = (i32::from(self.clock().minute_of_day), vary.min(MINUTES_IN_A_DAY));
        if from.0 <= to.0 && minute >= to.1 + vary {
            return false;
        }
        // Most ends are past, or after the alarm, and that needs no draw.
        let horizon = i64::from(self.alarm.second()) - i64::from(self.clock().midnight);
        let has_come = |(topic, time): (i32, i32)| {
            let earliest = time - vary;
            let is_far = minute < earliest && horizon <= i64::from(earliest) * i64::from(MINUTE);
            minute >= time + vary || (!is_far && self.has_come(topic, earliest, vary))
        };
        match (has_come(from), from.0 <= to.0) {
            (false, true) => false,
            (true, false) => true,
            _ => !has_come(to),
        }
    }

    /// Draws today's minute for one end of a span, and sets the alarm if that is still to come.
    #[inline(always)]
    fn has_come(&self, topic: i32, earliest: i32, vary: i32) -> bool {
        let (clock, choices) = (self.clock(), 2 * vary.cast_unsigned() + 1);
        let shift = || self.stable_draw(Draw::Time, self.id, clock.day, topic, choices);
        let due = if vary == 0 { earliest } else { earliest + shift().cast_signed() };
        let has_come = i32::from(clock.minute_of_day) >= due;
        if !has_come {
            self.alarm.at(clock.midnight.saturating_add(due.cast_unsigned() * MINUTE));
        }
        has_come
    }

    /// `OnDays`: just so many days of each week, different ones from week to week.
    #[inline(never)]
    fn is_one_of_the_days(&self, leaf: Leaf<'_>) -> bool {
        let [per_week, task, with_partner] = leaf.ints();
        let who = if with_partner != 0 { self.id.min(self.me.partner) } else { self.id };
        let order = self.stable_draw(Draw::Days, who, self.clock().week.into(), task, 42);
        let rank = (u32::from(self.clock().weekday) * (order / 7 + 1) + order) % 7;
        rank.cast_signed() < per_week
    }

    /// `Due`: the task has been done fewer times than today's quota, which is from `times` to `up_to`.
    #[inline(never)]
    fn is_due(&self, leaf: Leaf<'_>) -> bool {
        let [task, times, up_to] = leaf.ints();
        let task = Task(task as u8);
        let (done, times) = (i32::from(self.me.tally(task)), times.clamp(0, 15));
        if done < times || done >= up_to {
            return done < times;
        }
        let choices = (up_to.min(15) - times + 1).cast_unsigned();
        let extra =
            self.stable_draw(Draw::Quota, self.id, self.clock().day, task.0.into(), choices);
        done < times + extra.cast_signed()
    }
}
