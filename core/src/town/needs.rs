//! Needs. Each is a level, a pace and the minute since which that pace has held, so time passing
//! changes nothing in a citizen's record.

use super::clock::{DAY, MINUTE};
use super::ids::NONE;
use super::storage::life::{Life, NEEDS, NeedRecord};
use super::storage::records::{CitizenRecord, mark, mode};
use super::{Activity, CitizenId, Error, Need, Town};
use crate::coded_enum::coded_enum;

const FULL: u8 = 100;

/// The pace of a need that nothing quickens or slows.
const EVEN: u32 = 256;

coded_enum! {
    /// One part of a [`Temperament`](crate::gesture::Temperament).
    Temper {
        /// Its warmth.
        Warmth = 1, "warmth";
        /// Its spite.
        Spite = 2, "spite";
        /// Its playfulness.
        Playfulness = 3, "playfulness";
        /// Its vanity.
        Vanity = 4, "vanity";
    }
}

/// How a need rises and falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NeedRule {
    /// The game hours in which it rises from 0 to 100; asleep, twice as many. With 0, only facts and
    /// trees raise it.
    pub rises_in_hours: u16,
    /// The game minutes in which it falls from 100 to 0 while it is met. At least 1.
    pub falls_in_minutes: u16,
    /// The activities that meet it.
    pub met_by: [Option<Activity>; 6],
    /// Whether a conversation meets it too.
    pub met_by_talk: bool,
    /// With none of this, it rises a quarter slower, and with all of it a quarter faster.
    pub quickened_by: Option<Temper>,
}

impl NeedRule {
    pub(crate) const BUILT_IN: [(Need, Self); 4] = {
        use Activity as A;
        let company = [A::VISIT, A::HOST, A::MINGLE, A::COURT, A::DRINK];
        let pleasure = [A::DRINK, A::PLAY, A::STROLL, A::ADMIRE, A::COURT];
        [
            (Need::HUNGER, Self::of(9, 15, &[A::EAT], Temper::Spite)),
            (Need::REST, Self::of(16, 420, &[A::SLEEP, A::REST, A::SIT], Temper::Vanity)),
            (
                Need::COMPANY,
                Self { met_by_talk: true, ..Self::of(9, 90, &company, Temper::Warmth) },
            ),
            (Need::PLEASURE, Self::of(12, 90, &pleasure, Temper::Playfulness)),
        ]
    };

    /// A need that nothing meets yet.
    pub const fn new(rises_in_hours: u16, falls_in_minutes: u16) -> Self {
        let (met_by, met_by_talk, quickened_by) = ([None; 6], false, None);
        Self { rises_in_hours, falls_in_minutes, met_by, met_by_talk, quickened_by }
    }

    const fn of(hours: u16, minutes: u16, met_by: &[Activity], temper: Temper) -> Self {
        let (mut rule, mut at) = (Self::new(hours, minutes), 0);
        while at < met_by.len() {
            rule.met_by[at] = Some(met_by[at]);
            at += 1;
        }
        Self { quickened_by: Some(temper), ..rule }
    }
}

impl Default for NeedRule {
    /// It rises in a day, and would fall in an hour.
    fn default() -> Self {
        Self::new(24, 60)
    }
}

impl From<NeedRule> for NeedRecord {
    fn from(rule: NeedRule) -> Self {
        Self {
            rises_in_hours: rule.rises_in_hours,
            falls_in_minutes: rule.falls_in_minutes,
            met_by: rule.met_by.map(|it| it.map_or(Self::NO_ACTIVITY, |activity| activity.0)),
            met_by_talk: rule.met_by_talk.into(),
            quickened_by: rule.quickened_by.map_or(0, |temper| temper as u8),
        }
    }
}

impl Town<'_> {
    /// The needs that its citizens have.
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        (0..NEEDS as u8).map(Need).filter(|&need| self.need_rule(need).is_some())
    }

    /// How a need rises and falls, if the town has it.
    pub fn need_rule(&self, need: Need) -> Option<NeedRule> {
        let record = self.parts.life.need(need)?;
        let activity = |code| (code != NeedRecord::NO_ACTIVITY).then_some(Activity(code));
        Some(NeedRule {
            met_by: record.met_by.map(activity),
            met_by_talk: record.met_by_talk != 0,
            quickened_by: Temper::from_code(record.quickened_by),
            ..NeedRule::new(record.rises_in_hours, record.falls_in_minutes)
        })
    }

    /// Changes a built-in need, or adds one of [`Need::OWN`], which starts at 0. It looks through
    /// all the citizens.
    pub fn set_need_rule(&mut self, need: Need, rule: &NeedRule) -> Result<(), Error> {
        let (parts, at) = (&mut self.parts, usize::from(need.0));
        if at >= NEEDS || rule.falls_in_minutes == 0 {
            return Err(Error::OutOfRange);
        }
        let now = parts.header.clock.now;
        parts.citizens.used_mut().iter_mut().for_each(|it| it.settle_needs(parts.life, now));
        parts.life.needs[at] = (*rule).into();
        parts.citizens.used_mut().iter_mut().for_each(|it| it.pace_needs(parts.life, now));
        parts.stir_all();
        Ok(())
    }

    /// How much a citizen now wants something, from 0 to 100.
    pub fn need(&self, id: CitizenId, need: Need) -> Result<u8, Error> {
        let citizen = self.parts.citizens.get(id.0)?;
        self.parts.life.need(need).ok_or(Error::OutOfRange)?;
        Ok(citizen.course(self.parts.life, need, self.time()).level())
    }
}

impl Life {
    pub(super) fn need(&self, need: Need) -> Option<&NeedRecord> {
        self.needs.get(usize::from(need.0)).filter(|record| record.exists())
    }
}

/// Where one need is heading. It moves by one at fixed minutes of the town's clock, so no part of a
/// step is lost however often it is settled.
pub(super) struct Course {
    start: u8,
    falling: bool,
    /// It takes `steps` in `minutes`.
    steps: u64,
    minutes: u64,
    since: u32,
    now: u32,
}

impl Course {
    fn steps_by(&self, minute: u32) -> u64 {
        u64::from(minute) * self.steps / self.minutes
    }

    pub(super) fn level(&self) -> u8 {
        let moved = (self.steps_by(self.now) - self.steps_by(self.since)).min(FULL.into()) as u8;
        if self.falling { self.start.saturating_sub(moved) } else { (self.start + moved).min(FULL) }
    }

    /// Whether it is `level` or more, given that it is heading across that level. If it will cross
    /// before the game second `limit`, also when, and otherwise 0.
    #[inline]
    pub(super) fn is_at_least(&self, level: i32, limit: u32) -> (bool, u32) {
        let goal = self.goal(level).unwrap_or(0);
        let has_crossed = u64::from(self.now) * self.steps >= goal;
        let is_soon = !has_crossed && u64::from(limit / MINUTE) * self.steps >= goal;
        let second = if is_soon { goal.div_ceil(self.steps) as u32 * MINUTE } else { 0 };
        (has_crossed != self.falling, second)
    }

    /// It has crossed a level at the first minute that, times `steps`, is this much.
    #[inline]
    fn goal(&self, level: i32) -> Option<u64> {
        let start = i32::from(self.start);
        let steps = if self.falling { start - level + 1 } else { level - start };
        Some((self.steps_by(self.since) + u64::try_from(steps).ok()?) * self.minutes)
    }

    /// The game second at which it comes to be `level` or more, or ceases to be.
    pub(super) fn crosses(&self, level: i32) -> Option<u32> {
        let goal = self.goal(Some(level).filter(|level| (1..=FULL.into()).contains(level))?)?;
        let minute = (self.steps > 0).then(|| goal.div_ceil(self.steps))?;
        u32::try_from(minute.saturating_mul(MINUTE.into())).ok()
    }
}

impl CitizenRecord {
    /// Whether a need is `level` or more, unless it is heading across that level.
    #[inline]
    pub(super) fn stays_at_least(&self, need: Need, level: i32) -> Option<bool> {
        let at = usize::from(need.0) % NEEDS;
        let holds = i32::from(self.needs[at].min(FULL)) >= level;
        let falling = self.needs_met >> at & 1 != 0;
        (holds != falling || !(1..=FULL.into()).contains(&level)).then_some(holds)
    }

    #[inline]
    pub(super) fn course(&self, life: &Life, need: Need, now: u32) -> Course {
        let at = usize::from(need.0) % NEEDS;
        let (rule, falling) = (&life.needs[at], self.needs_met >> at & 1 != 0);
        // In the order of `Temper`'s codes.
        let it = self.temperament;
        let tempers = [it.warmth(), it.spite(), it.playfulness(), it.vanity()];
        let temper = *tempers.get(usize::from(rule.quickened_by).wrapping_sub(1)).unwrap_or(&128);
        let hour = if self.has(mark::ASLEEP) { 120 } else { 60 };
        let (pace, minutes) = match falling {
            true => (EVEN, u32::from(rule.falls_in_minutes)),
            false => (EVEN * 3 / 4 + u32::from(temper) / 2, u32::from(rule.rises_in_hours) * hour),
        };
        let now = now / MINUTE;
        Course {
            start: self.needs[at].min(FULL),
            falling,
            steps: if minutes == 0 { 0 } else { u64::from(pace) * u64::from(FULL) },
            minutes: u64::from(minutes.max(1)) * u64::from(EVEN),
            since: now.saturating_sub((now as u16).wrapping_sub(self.needs_since).into()),
            now,
        }
    }

    /// Writes down the present levels, before anything that their pace follows from is changed.
    pub(super) fn settle_needs(&mut self, life: &Life, now: u32) {
        for need in (0..NEEDS as u8).map(Need).filter(|&need| life.need(need).is_some()) {
            self.needs[usize::from(need.0)] = self.course(life, need, now).level();
        }
        self.needs_since = (now / MINUTE) as u16;
    }

    /// Has its needs follow what it is now doing.
    pub(super) fn pace_needs(&mut self, life: &Life, now: u32) {
        let doing = (self.mode == mode::STAYING).then_some(self.activity);
        let is_met = |rule: &NeedRecord| {
            let by_talk = rule.met_by_talk != 0 && self.talking_with != NONE;
            rule.exists() && (by_talk || doing.is_some_and(|it| rule.met_by.contains(&it)))
        };
        let met = life.needs.iter().rfold(0, |met, rule| met << 1 | u8::from(is_met(rule)));
        let asleep = doing == Some(Activity::SLEEP.0);
        if (met, asleep) != (self.needs_met, self.has(mark::ASLEEP)) {
            self.settle_needs(life, now);
            self.forget_the_old(life, now);
            self.needs_met = met;
            self.mark(mark::ASLEEP, asleep);
        }
    }

    pub(super) fn change_need(&mut self, life: &Life, need: Need, change: i32, now: u32) {
        let level = i32::from(self.course(life, need, now).level());
        let changed = level.saturating_add(change).clamp(0, FULL.into());
        if changed != level && life.need(need).is_some() {
            self.settle_needs(life, now);
            self.needs[usize::from(need.0)] = changed as u8;
        }
    }

    /// Gives the built-in needs the levels of an ordinary day at this hour: for a newcomer, or
    /// after time in which the town did not run.
    pub(super) fn guess_needs(&mut self, now: u32) {
        let minute = now % DAY / MINUTE;
        let hunger = match minute {
            ..540 => 50 + minute / 24,
            540..840 => 15 + (minute - 540) / 6,
            840..1200 => 15 + (minute - 840) / 7,
            _ => 15 + (minute - 1200) / 7,
        };
        let rest = if minute < 420 { (420 - minute) / 6 } else { (minute - 420) / 11 };
        let (warmth, playfulness) = (self.temperament.warmth(), self.temperament.playfulness());
        let levels = [hunger as u8, rest as u8, 10 + warmth / 6, 10 + playfulness / 6];
        self.needs[..levels.len()].copy_from_slice(&levels);
        self.needs_since = (now / MINUTE) as u16;
    }
}
