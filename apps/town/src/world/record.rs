//! What happened, as an onlooker would have counted it: from intents and the clock, never from the
//! core's own tallies.

use std::collections::BTreeMap;
use std::num::Saturating;

use serde::{Deserialize, Serialize};
use tacit_core::town::{Activity, Intent, Order, Trait};

use super::{Scene, citizen_at};
use crate::time::{DAY, GameTime, HOUR};

/// Who is out in the rain is counted this often, in real time.
const RAIN_COUNT_MS: u64 = 10_000;

/// Conversations are remembered for this long, so any shorter gap between two is noticed.
const TALKS_KEPT: u32 = 2 * DAY;

/// Citizens after this many keep only the last entry of their diaries, which take 4 KB a day.
const MAX_DIARIES: usize = 10_000;

type Count = Saturating<u64>;

/// The start of something in a citizen's day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub at: GameTime,
    /// An [`Order`], as its code.
    pub order: u8,
    pub activity: u8,
    pub place: Option<u32>,
    pub talking_with: Option<u32>,
    /// A whole id, since the dead may be removed and their index given to a newcomer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mourning: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combat: Option<Combat>,
}

/// What the simulated world does with a citizen, of which no intent tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Combat {
    Fighting,
    Killed,
}

impl Entry {
    pub fn of(intent: &Intent, now: u32) -> Self {
        Self {
            at: GameTime(now),
            order: intent.order as u8,
            activity: intent.activity.0,
            place: intent.place.map(|place| place.index() as u32),
            talking_with: intent.talking_with.map(|other| other.index() as u32),
            mourning: intent.mourning.map(|dead| dead.0),
            combat: None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CitizenLog {
    /// Today so far.
    pub diary: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub yesterday: Vec<Entry>,
    /// A hash of the places and activities of this week's first day, while every day has matched it.
    routine: Option<u64>,
    /// The part of today that its diary no longer has.
    #[serde(default, skip_serializing_if = "Day::is_blank")]
    earlier: Day,
}

/// What a citizen's day has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Day {
    slept: u32,
    meals: u32,
    hunted: bool,
    drank_early: bool,
    routine: u64,
    last_stay: Option<(Option<u32>, u8)>,
}

impl Day {
    fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    fn add(&mut self, entry: &Entry, until: u32, by_activity: &mut BTreeMap<u8, Count>) {
        let (seconds, stay) = (until.saturating_sub(entry.at.0), (entry.place, entry.activity));
        *by_activity.entry(entry.activity).or_default() += u64::from(seconds);
        if entry.order != Order::Do as u8 {
            return;
        }
        let is = |activity: Activity| entry.activity == activity.0;
        self.slept = self.slept.saturating_add(if is(Activity::SLEEP) { seconds } else { 0 });
        self.hunted |= is(Activity::TRACK) && entry.at.0 % DAY < 12 * HOUR;
        self.drank_early |= is(Activity::DRINK) && entry.at.0 % DAY < 12 * HOUR;
        if self.last_stay.replace(stay) != Some(stay) {
            self.meals = self.meals.saturating_add(is(Activity::EAT).into());
            let what = u64::from(entry.place.unwrap_or(u32::MAX)) << 8 | u64::from(entry.activity);
            self.routine =
                (self.routine.rotate_left(17) ^ what).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub lives: Vec<CitizenLog>,
    began: GameTime,
    pub(super) day: u32,
    /// The days that have been watched from midnight to midnight.
    pub(super) whole_days: Count,
    pub(super) citizen_days: Count,
    pub(super) least_sleep: Option<u32>,
    pub(super) seconds_by_activity: BTreeMap<u8, Count>,
    /// The same for the entries that diaries have dropped today.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    seconds_dropped: BTreeMap<u8, Count>,
    /// In place of [`MAX_DIARIES`].
    #[serde(skip)]
    pub(crate) max_diaries: Option<usize>,
    pub(super) hunter_days: Count,
    pub(super) hunts: Count,
    pub(super) same_weeks: Count,
    pub(super) wet_steps: Count,
    pub(super) out_in_rain: Count,
    pub(super) conversations: Count,
    pub(super) shortest_gap: Option<u32>,
    /// When each pair last began to talk.
    talks: BTreeMap<u64, u32>,
    pub(super) gestures: BTreeMap<u8, Count>,
    pub(super) raids: Count,
    pub(super) threatened: Count,
    pub(super) deaths: Count,
    pub(super) slowest_reaction_ms: Option<u64>,
    #[serde(default)]
    pub(super) fewest_meals: Option<u32>,
    /// The citizens' days with a drink before noon.
    #[serde(default)]
    pub(super) morning_drinks: Count,
    #[serde(default)]
    pub(super) rumours: Count,
}

fn keep_least(least: &mut Option<u32>, value: u32) {
    *least = Some(least.map_or(value, |least| least.min(value)));
}

impl Record {
    pub(super) fn new(citizens: usize, now: u32) -> Self {
        Self {
            lives: vec![CitizenLog::default(); citizens],
            began: GameTime(now),
            day: now / DAY,
            ..Self::default()
        }
    }

    /// Gives activities their codes after a patch. Time spent on one that has none is counted as idle.
    pub(crate) fn renumber(&mut self, new_code: impl Fn(u8) -> Option<u8>) {
        let new_code = |code| new_code(code).unwrap_or(Activity::IDLE.0);
        for by_activity in [&mut self.seconds_by_activity, &mut self.seconds_dropped] {
            for (code, seconds) in std::mem::take(by_activity) {
                *by_activity.entry(new_code(code)).or_default() += seconds;
            }
        }
        let diaries = self.lives.iter_mut().flat_map(|life| [&mut life.diary, &mut life.yesterday]);
        for entry in diaries.flatten() {
            entry.activity = new_code(entry.activity);
        }
    }

    /// Takes those who have been removed out of the diaries, which name them by index.
    pub(super) fn forget_talks_with(&mut self, is_gone: impl Fn(u32) -> bool) {
        let diaries = self.lives.iter_mut().flat_map(|life| [&mut life.diary, &mut life.yesterday]);
        for entry in diaries.flatten() {
            entry.talking_with.take_if(|other| is_gone(*other));
        }
    }

    fn count_day(&mut self, index: usize, end: u32, is_hunter: bool) {
        let life = &mut self.lives[index];
        let ends = life.diary.iter().skip(1).map(|entry| entry.at.0).chain([end]);
        let mut day = life.earlier;
        for (entry, until) in life.diary.iter().zip(ends) {
            day.add(entry, until, &mut self.seconds_by_activity);
        }
        let Day { slept, hunted, routine, meals, drank_early, .. } = day;
        let weekday = self.whole_days.0 % 7;
        life.routine = Some(routine).filter(|_| weekday == 0 || life.routine == Some(routine));
        self.same_weeks += u64::from(weekday == 6 && life.routine.is_some());
        self.citizen_days += 1;
        self.hunter_days += u64::from(is_hunter);
        self.hunts += u64::from(is_hunter && hunted);
        keep_least(&mut self.least_sleep, slept);
        keep_least(&mut self.fewest_meals, meals);
        self.morning_drinks += u64::from(drank_early);
    }
}

impl Scene<'_> {
    pub(super) fn write_diary(&mut self, intent: &Intent) {
        let (index, now) = (intent.citizen.index(), self.town.time());
        let mut entry = Entry::of(intent, now);
        if self.world.walkers[index].dead {
            (entry.order, entry.combat) = (Order::CarryOn as u8, Some(Combat::Killed));
        } else if intent.order == Order::CarryOn
            && self.town.feelings(intent.citizen).is_ok_and(|it| it.aggressor_level.is_some())
        {
            entry.combat = Some(Combat::Fighting);
        }
        let record = &mut self.world.record;
        let talking_with = entry.talking_with;
        let CitizenLog { diary, earlier, .. } = &mut record.lives[index];
        let last = diary.last().map(|&last| Entry { at: entry.at, ..last });
        // A few steps within one place are not worth a line.
        let is_shift = intent.order == Order::GoTo
            && last.is_some_and(|last| {
                (last.order, last.place, last.talking_with)
                    == (Order::Do as u8, entry.place, talking_with)
            });
        if last != Some(entry) && !is_shift {
            if index >= record.max_diaries.unwrap_or(MAX_DIARIES) {
                diary.pop().iter().for_each(|it| earlier.add(it, now, &mut record.seconds_dropped));
                diary.reserve_exact(1);
            }
            diary.push(entry);
        }
        let begins =
            talking_with.filter(|_| last.and_then(|last| last.talking_with) != talking_with);
        // Both are told of a conversation, and it is counted once.
        if let Some(other) = begins.filter(|&other| (index as u32) < other) {
            record.conversations += 1;
            if let Some(before) = record.talks.insert((index as u64) << 32 | u64::from(other), now)
            {
                keep_least(&mut record.shortest_gap, now.saturating_sub(before));
            }
        }
    }

    pub(super) fn close_day(&mut self) {
        let hunter = self.town.tree().layer_id("hunter");
        let record = &mut self.world.record;
        let end = (record.day + 1) * DAY;
        let whole = record.began.0 <= end - DAY;
        for (index, walker) in self.world.walkers.iter().enumerate() {
            let citizen = citizen_at(&self.town, index as u32);
            if let Some(citizen) = citizen.filter(|_| whole && !walker.dead) {
                record.count_day(
                    index,
                    end,
                    hunter.is_some_and(|role| citizen.roles().contains(&role)),
                );
            }
            // The last days of the dead stay open.
            if walker.dead {
                continue;
            }
            let CitizenLog { diary, yesterday, earlier, .. } = &mut record.lives[index];
            *earlier = Day::default();
            std::mem::swap(diary, yesterday);
            let last = yesterday.last().copied();
            diary.clear();
            if index >= record.max_diaries.unwrap_or(MAX_DIARIES) {
                *diary = std::mem::take(yesterday);
                diary.clear();
            }
            diary.extend(last.map(|last| Entry { at: GameTime(end), ..last }));
        }
        for (code, seconds) in std::mem::take(&mut record.seconds_dropped) {
            if whole {
                *record.seconds_by_activity.entry(code).or_default() += seconds;
            }
        }
        record.whole_days += u64::from(whole);
        record.talks.retain(|_, began| end.saturating_sub(*began) < TALKS_KEPT);
        record.day = self.town.time() / DAY;
    }

    /// Looks at the town after everyone has decided.
    pub(super) fn observe(&mut self) {
        self.time_reactions();
        if !self.town.weather().is_wet() {
            return;
        }
        self.world.record.wet_steps += 1;
        let wet_for_ms = self.world.now_ms.saturating_sub(self.world.sky.wet_since_ms);
        if self.world.now_ms.is_multiple_of(RAIN_COUNT_MS)
            && wet_for_ms >= u64::from(self.town.settings().reconsider_ms)
        {
            let out =
                (0..self.world.walkers.len() as u32).filter(|&index| self.stays_in_the_rain(index));
            self.world.record.out_in_rain += out.count() as u64;
        }
    }

    /// Whether a citizen is neither under a roof nor on the way to one, without a reason.
    fn stays_in_the_rain(&self, index: u32) -> bool {
        let Some(intent) = self.intent(index) else { return false };
        let place = intent.place.and_then(|place| self.town.place(place).ok());
        if place.is_some_and(|place| place.sheltered) {
            return false;
        }
        let at_important_job = self.town.citizen(intent.citizen).is_ok_and(|citizen| {
            citizen.traits & Trait::IMPORTANT_JOB.bit() != 0
                && intent.place.is_some()
                && intent.place == citizen.work
        });
        let in_danger = self.town.feelings(intent.citizen).is_ok_and(|feelings| {
            feelings.aggressor_level.is_some() || feelings.alarmed_until.is_some()
        });
        !at_important_job && !in_danger && intent.activity != Activity::CHEER
    }
}
