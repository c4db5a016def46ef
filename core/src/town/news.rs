//! What citizens remember, what they pass on, and what they come to think of the player.

use super::clock::{HOUR, MINUTE};
use super::ids::NONE;
use super::storage::life::{Life, NewsRecord};
use super::storage::records::{CitizenRecord, MEMORIES};
use super::{CitizenId, Error, News, Someone, Town};

/// Times are minutes that wrap after 45 days, so nothing may be kept for that long.
const MAX_HOURS: u16 = 720;

/// The same thing again within so many game minutes is the same event.
const SAME_EVENT_MINUTES: u16 = 10;

/// Witnesses of one event may have seen it this many game minutes apart.
const SAME_STORY_MINUTES: u16 = 60;

const MAX_RETELLINGS: u8 = 6;

/// In place of a count of retellings: the death of someone close, which is forgotten last.
pub(super) const CLOSE: u8 = 7;

const MAX_OPINION: i16 = 100;

/// What a kind of news does to those who learn it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewsRule {
    /// For how many game hours after the event it is remembered, from 1 to 720.
    pub remembered_hours: u16,
    /// For how many game hours after the event it is passed on. With 0, it is never.
    pub retold_hours: u16,
    /// From -100 to 100: what it adds to a citizen's opinion, if it is about a player. Hearsay
    /// counts half.
    pub opinion: i8,
}

impl NewsRule {
    pub(crate) const BUILT_IN: [(News, Self); 6] = [
        (News::GREETING, Self::new(48, 6, 10)),
        (News::INSULT, Self::new(168, 48, -40)),
        (News::DEATH, Self::new(240, 72, 0)),
        (News::RAID, Self::new(168, 48, 0)),
        (News::STARE, Self::new(24, 6, -10)),
        (News::VICTORY, Self::new(168, 48, 40)),
    ];

    /// A rule with these fields.
    pub const fn new(remembered_hours: u16, retold_hours: u16, opinion: i8) -> Self {
        Self { remembered_hours, retold_hours, opinion }
    }
}

impl Default for NewsRule {
    /// Remembered for a week, and passed on for two days.
    fn default() -> Self {
        Self::new(168, 48, 0)
    }
}

impl From<NewsRule> for NewsRecord {
    fn from(NewsRule { remembered_hours, retold_hours, opinion }: NewsRule) -> Self {
        Self { remembered_hours, retold_hours, opinion: opinion.into() }
    }
}

/// Something that a citizen knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// What happened.
    pub news: News,
    /// Who did it, or who died.
    pub about: Option<Someone>,
    /// When, in game seconds, to the minute.
    pub at: u32,
    /// Through how many tellers it came, counted up to 6. It is 0 for a witness.
    pub retellings: u8,
}

/// A memory as a record holds it.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) news: News,
    pub(super) about: u32,
    /// In game minutes.
    pub(super) age: u16,
    pub(super) retellings: u8,
}

impl Item {
    pub(super) fn witnessed(news: News, about: u32) -> Self {
        Self { news, about, age: 0, retellings: 0 }
    }

    pub(super) fn is_hearsay(&self) -> bool {
        !matches!(self.retellings, 0 | CLOSE)
    }

    /// As whoever is told of it holds it.
    pub(super) fn retold(self) -> Self {
        Self { retellings: (self.retellings % CLOSE + 1).min(MAX_RETELLINGS), ..self }
    }

    /// The game second at which it happened.
    pub(super) fn at(&self, now: u32) -> u32 {
        (now / MINUTE).saturating_sub(self.age.into()) * MINUTE
    }

    pub(super) fn memory(&self, now: u32) -> Memory {
        let (about, retellings) = (Someone::from_bits(self.about), self.retellings % CLOSE);
        Memory { news: self.news, about, at: self.at(now), retellings }
    }

    /// The game minutes until it is forgotten.
    pub(super) fn minutes_left(&self, life: &Life) -> u32 {
        let hours = life.news(self.news).map_or(0, |rule| match self.retellings {
            CLOSE => MAX_HOURS,
            _ => rule.remembered_hours,
        });
        (u32::from(hours) * 60).saturating_sub(self.age.into())
    }

    fn is_worth_telling(&self, life: &Life) -> bool {
        life.news(self.news).is_some_and(|it| u32::from(self.age) < u32::from(it.retold_hours) * 60)
    }
}

/// How firmly a memory is held. Of those held alike, the one with the least time left goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Forgotten,
    Hearsay,
    FirstHand,
    /// News of a player that is still going round. Heard afresh, it would change an opinion twice.
    TalkOfAPlayer,
    Victory,
    Close,
}

impl Item {
    fn hold(&self, life: &Life) -> Hold {
        let is_of_a_player = matches!(Someone::from_bits(self.about), Some(Someone::Player(_)));
        match self.retellings {
            _ if self.minutes_left(life) == 0 => Hold::Forgotten,
            CLOSE => Hold::Close,
            0 if self.news == News::VICTORY => Hold::Victory,
            _ if is_of_a_player && self.is_worth_telling(life) => Hold::TalkOfAPlayer,
            0 => Hold::FirstHand,
            _ => Hold::Hearsay,
        }
    }
}

impl Life {
    pub(super) fn news(&self, news: News) -> Option<&NewsRecord> {
        self.news.get(usize::from(news.0)).filter(|record| record.exists())
    }
}

impl CitizenRecord {
    /// What one of its slots holds, forgotten or not.
    pub(super) fn item(&self, slot: usize, now: u32) -> Item {
        Item {
            news: News(self.memory_kinds[slot] & 31),
            about: self.memory_subjects[slot],
            age: ((now / MINUTE) as u16).wrapping_sub(self.memory_minutes[slot]),
            retellings: self.memory_kinds[slot] >> 5,
        }
    }

    pub(super) fn keep(&mut self, slot: usize, item: Item, now: u32) {
        self.memory_kinds[slot] = (item.news.0 & 31) | item.retellings << 5;
        self.memory_subjects[slot] = item.about;
        self.memory_minutes[slot] = ((now / MINUTE) as u16).wrapping_sub(item.age);
    }

    /// What it remembers, each with its slot.
    pub(super) fn items(&self, life: &Life, now: u32) -> impl Iterator<Item = (usize, Item)> {
        let slots = (0..MEMORIES).filter(|&slot| self.memory_kinds[slot] != 0);
        let items = slots.map(move |slot| (slot, self.item(slot, now)));
        items.filter(|(_, item)| item.minutes_left(life) > 0)
    }

    /// Empties the slots of what it has forgotten, before their times wrap.
    pub(super) fn forget_the_old(&mut self, life: &Life, now: u32) {
        for slot in 0..MEMORIES {
            if self.memory_kinds[slot] != 0 && self.item(slot, now).minutes_left(life) == 0 {
                self.memory_kinds[slot] = 0;
            }
        }
    }

    /// Keeps its memories' ages true when the clock jumps. Going back, they stay as old as they were.
    pub(super) fn skip_memories(&mut self, from: u32, to: u32) {
        for slot in 0..MEMORIES {
            let item = self.item(slot, from);
            let age = u32::from(item.age) * MINUTE;
            if age.saturating_add(to.saturating_sub(from)) >= u32::from(MAX_HOURS) * HOUR {
                self.memory_kinds[slot] = 0;
            } else if to < from {
                self.keep(slot, item, to);
            }
        }
    }

    /// Its memory of the same deed by the same person.
    fn alike(&self, life: &Life, item: &Item, now: u32) -> Option<(usize, Item)> {
        self.items(life, now).find(|(_, held)| (held.news, held.about) == (item.news, item.about))
    }

    fn has_heard(&self, life: &Life, item: &Item, now: u32) -> bool {
        let is_as_new = |held: Item| held.age <= item.age.saturating_add(SAME_STORY_MINUTES);
        self.alike(life, item, now).is_some_and(|(_, held)| is_as_new(held))
    }

    /// Where it would keep something, unless it is no news or is not worth what it would displace.
    fn slot_for(&self, life: &Life, item: &Item, now: u32) -> Option<usize> {
        if let Some((slot, held)) = self.alike(life, item, now) {
            let is_known = match (held.retellings, item.retellings) {
                (CLOSE, _) => true,
                (0, 0) => held.age < SAME_EVENT_MINUTES,
                (0, _) => item.is_hearsay(),
                _ => false,
            };
            return (!is_known).then_some(slot);
        }
        let held = (0..MEMORIES).map(|slot| (slot, self.item(slot, now)));
        let ranked = held.map(|(slot, held)| (held.hold(life), held.minutes_left(life), slot));
        let (hold, minutes_left, slot) = ranked.min()?;
        let outlasts = hold <= Hold::Hearsay && minutes_left < item.minutes_left(life);
        (outlasts || !item.is_hearsay()).then_some(slot)
    }

    /// Takes something in, in place of what it holds least firmly. Returns whether it did.
    pub(super) fn learn(&mut self, life: &Life, item: Item, now: u32) -> bool {
        let Some(rule) = life.news(item.news) else { return false };
        let Some(slot) = self.slot_for(life, &item, now) else { return false };
        self.keep(slot, item, now);
        if let Some(Someone::Player(_)) = Someone::from_bits(item.about) {
            let change = rule.opinion / if item.is_hearsay() { 2 } else { 1 };
            let opinion = i16::from(self.opinion).saturating_add(change);
            self.opinion = opinion.clamp(-MAX_OPINION, MAX_OPINION) as i8;
        }
        true
    }

    /// What it would tell a listener: of all that is still news to them, what will be longest remembered.
    pub(super) fn news_for(
        &self,
        (id, listener): (u32, &Self),
        life: &Life,
        now: u32,
    ) -> Option<Item> {
        let items = self.items(life, now).map(|(_, item)| item);
        let fresh = items.filter(|item| item.about != id && item.is_worth_telling(life));
        let unheard = fresh.filter(|item| {
            !listener.has_heard(life, item, now)
                && listener.slot_for(life, &item.retold(), now).is_some()
        });
        unheard.max_by_key(|item| item.minutes_left(life))
    }

    /// Whoever close to it has died most lately, or [`NONE`].
    pub(super) fn mourned(&self, life: &Life, now: u32) -> u32 {
        let close = self.items(life, now).filter(|(_, item)| item.retellings == CLOSE);
        close.min_by_key(|(_, item)| item.age).map_or(NONE, |(_, item)| item.about)
    }
}

impl Town<'_> {
    /// What a kind of news does, if the town has it.
    pub fn news_rule(&self, news: News) -> Option<NewsRule> {
        let rule = self.parts.life.news(news)?;
        Some(NewsRule::new(rule.remembered_hours, rule.retold_hours, rule.opinion as i8))
    }

    /// Changes a built-in kind of news, or adds one of [`News::OWN`].
    pub fn set_news_rule(&mut self, news: News, rule: &NewsRule) -> Result<(), Error> {
        let fits = (News::ALL.contains(&news) || News::OWN.contains(&news.0))
            && (1..=MAX_HOURS).contains(&rule.remembered_hours)
            && i16::from(rule.opinion).abs() <= MAX_OPINION;
        if !fits {
            return Err(Error::OutOfRange);
        }
        self.parts.life.news[usize::from(news.0)] = (*rule).into();
        self.parts.stir_all();
        Ok(())
    }

    /// What a citizen remembers: at most four things, the latest first.
    pub fn memories(
        &self,
        id: CitizenId,
    ) -> Result<impl Iterator<Item = Memory> + Clone + use<>, Error> {
        let (citizen, now) = (self.parts.citizens.get(id.0)?, self.time());
        let mut all = [None; MEMORIES];
        citizen.items(self.parts.life, now).for_each(|(slot, it)| all[slot] = Some(it.memory(now)));
        all.sort_unstable_by_key(|memory| memory.map(|memory| !memory.at));
        Ok(all.into_iter().flatten())
    }

    /// What a citizen thinks of the player, from -100 to 100. Several players share one opinion.
    pub fn opinion(&self, id: CitizenId) -> Result<i8, Error> {
        self.parts.citizens.get(id.0).map(|citizen| citizen.opinion)
    }
}
