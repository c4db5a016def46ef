//! What a citizen's tree can ask.

use super::clock::{DAY, HOUR};
use super::dice::Dice;
use super::leaves::Word;
use super::mind::Mind;
use super::records::{CitizenRecord, mark, mode};
use super::{CitizenId, Game, Task};
use crate::random::below;
use crate::tree::Leaf;

const MINUTES_IN_A_DAY: i32 = 24 * 60;

/// Keeps apart the draws that different nodes make for one citizen and day.
#[derive(Clone, Copy)]
enum Draw {
    Time,
    Days,
    Quota,
}

impl<G: Game + ?Sized> Mind<'_, '_, G> {
    /// To be called whenever any of these may have changed.
    #[inline]
    pub(super) fn rule_out(&mut self) {
        let (me, wet) = (&self.me, self.town.weather().is_wet());
        let unless = |word: Word, may_hold: bool| u32::from(!may_hold) << word as u32;
        self.ruled_out = unless(Word::Threatened, me.is(mark::THREATENED))
            | unless(Word::Noticed, me.seen != 0 || me.cues != 0)
            | unless(Word::Saw, me.seen != 0)
            | unless(Word::Alarmed, self.clock().now < me.alarmed_until)
            | unless(Word::Bereaved, me.is(mark::BEREAVED))
            | unless(Word::Quarry, me.is(mark::QUARRY))
            | unless(Word::Dry, !wet)
            | unless(Word::Wet, wet);
    }

    /// Answers a condition that has not been ruled out.
    #[inline(never)]
    pub(super) fn holds(&mut self, leaf: Leaf<'_>) -> bool {
        let Some(word) = Word::of(leaf.id()) else {
            return self.game.condition(CitizenId(self.id), leaf);
        };
        let (me, first) = (&self.me, leaf.int(0));
        match word {
            Word::Threatened
            | Word::Noticed
            | Word::Alarmed
            | Word::Quarry
            | Word::Dry
            | Word::Wet => true,
            Word::OnDays => self.is_one_of_the_days(leaf),
            Word::Chance => self.by_chance(first),
            Word::Weather => self.town.weather() as i32 == first,
            Word::Has => match first {
                0 => self.town.places.get(me.home).is_ok(),
                1 => self.town.markers.get(me.bed).is_ok(),
                2 => self.town.places.get(me.work).is_ok(),
                _ => self.partner().is_some(),
            },
            Word::Is => me.traits >> (first & 15) & 1 != 0,
            Word::Due => self.is_due(leaf.ints()),
            Word::Tired => i64::from(me.slept_seconds) < i64::from(first) * i64::from(HOUR / 60),
            Word::FairChance => {
                // Armour that stops half of each blow doubles how long its wearer lasts.
                let taken = 100 - i64::from(me.resistance.min(80));
                let own = i64::from(me.level) * i64::from(me.health) * 100;
                own >= i64::from(me.aggressor_level) * taken * i64::from(first)
            }
            Word::Impressive => me.is(mark::IMPRESSED),
            Word::Protected => me.is(mark::ARMOURED | mark::WARDED),
            Word::HealthAtMost => i32::from(me.health) <= first,
            Word::ManaAbove => i32::from(me.mana) > first,
            Word::Bereaved => {
                let since = self.clock().now.wrapping_sub(me.bereaved_at);
                i64::from(since) < i64::from(first) * i64::from(DAY)
            }
            Word::Saw => i32::from(me.seen) == first,
            Word::PartnerIs => self.partner().is_some_and(|partner| {
                partner.mode != mode::FREE && i32::from(partner.activity) == first
            }),
            _ => false,
        }
    }

    pub(super) fn partner(&self) -> Option<&CitizenRecord> {
        self.town.citizens.get(self.me.partner).ok().filter(|partner| !partner.is(mark::DEAD))
    }

    #[inline]
    pub(super) fn by_chance(&mut self, percent: i32) -> bool {
        below(&mut self.rng, 100).cast_signed() < percent
    }

    /// A number below `bound` that stays the same for one citizen, period and topic.
    #[inline]
    fn steady(&self, draw: Draw, who: u32, period: u32, topic: i32, bound: u32) -> u32 {
        let key = u64::from(who) << 32 | u64::from(period) << 16 | (draw as u64) << 12;
        below(&mut Dice::new(self.town.header.seed, key ^ u64::from(topic as u16 & 0xfff)), bound)
    }

    /// `Time`: each end of the span moves by up to `vary` minutes, for each citizen and day.
    #[inline(never)]
    pub(super) fn is_time(&self, leaf: Leaf<'_>) -> bool {
        let [from, to, vary] = leaf.ints();
        let vary = vary.clamp(0, MINUTES_IN_A_DAY);
        let minute = i32::from(self.clock().minute_of_day);
        let has_come = |time: i32| {
            let past = minute.wrapping_sub(time);
            if past >= vary || past < -vary {
                return past >= vary;
            }
            let choices = 2 * vary.cast_unsigned() + 1;
            past + vary >= self.steady(Draw::Time, self.id, self.clock().day, time, choices) as i32
        };
        if from <= to { has_come(from) && !has_come(to) } else { has_come(from) || !has_come(to) }
    }

    /// `OnDays`: just so many days of each week, different ones from week to week.
    fn is_one_of_the_days(&self, leaf: Leaf<'_>) -> bool {
        let [per_week, task, with_partner] = leaf.ints();
        let who = if with_partner != 0 { self.id.min(self.me.partner) } else { self.id };
        let order = self.steady(Draw::Days, who, self.clock().week.into(), task, 42);
        let rank = (u32::from(self.clock().weekday) * (order / 7 + 1) + order) % 7;
        rank.cast_signed() < per_week
    }

    /// `Due`: the task has been done fewer times than today's quota, which is from `times` to `up_to`.
    fn is_due(&self, [task, times, up_to]: [i32; 3]) -> bool {
        let task = Task(task as u8);
        let (done, times) = (i32::from(self.me.tally(task)), times.clamp(0, 15));
        if done < times || done >= up_to {
            return done < times;
        }
        let choices = (up_to.min(15) - times + 1).cast_unsigned();
        let extra = self.steady(Draw::Quota, self.id, self.clock().day, task.0.into(), choices);
        done < times + extra.cast_signed()
    }
}
