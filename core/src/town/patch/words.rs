//! Matching a save's own words with those of an edited town, whose file may list them in any order.

use core::ops::RangeInclusive;

use bytemuck::Zeroable;

use crate::town::storage::life::{Life, NeedRecord};
use crate::town::storage::memory::{Parts, section};
use crate::town::storage::records::{MEMORIES, MarkerRecord, PlaceRecord};
use crate::town::{Error, NameList, News, Stored, Task};

const LISTS: [NameList; 6] = {
    use NameList::*;
    [Activities, PlaceKinds, Tasks, Traits, Needs, News]
};

/// The most words of its own that a town has in one list.
const MAX_WORDS: usize = 127;

/// For each list, the new code of each of the save's own words, in order of its old code.
#[derive(Clone, Debug)]
pub(super) struct WordMaps<'a> {
    codes: [[Option<u8>; MAX_WORDS]; LISTS.len()],
    save: Stored<'a>,
    edited: Option<Stored<'a>>,
}

fn own_codes(list: NameList) -> RangeInclusive<u8> {
    list.own_codes().unwrap_or(RangeInclusive::new(1, 0))
}

fn named<'a>(town: &Stored<'a>, list: NameList, code: u8) -> Option<&'a str> {
    town.name_at(list, code.into()).filter(|name| !name.is_empty())
}

/// As in a town's file, letter case does not count, and `_`, `-` and a space are the same.
fn same_word(a: &str, b: &str) -> bool {
    fn folded(word: &str) -> impl Iterator<Item = char> {
        let letters = word.trim().chars().flat_map(char::to_lowercase);
        letters.map(|letter| if matches!(letter, '_' | ' ') { '-' } else { letter })
    }
    folded(a).eq(folded(b))
}

fn life_of(town: &Stored<'_>) -> Option<Life> {
    bytemuck::try_pod_read_unaligned(town.sections[section::LIFE]).ok()
}

/// For each list, whether anything in a save has the word with each code.
fn used_codes(save: &Stored<'_>) -> [[bool; 256]; LISTS.len()] {
    let mut used = [[false; 256]; LISTS.len()];
    let [activities, kinds, tasks, traits, needs, news] = &mut used;
    // What a game has added without a name is kept, like any word that is in use.
    if let Some(life) = life_of(save) {
        let is_nameless = |list, code: usize| named(save, list, code as u8).is_none();
        for (code, rule) in life.needs.iter().enumerate() {
            needs[code] = rule.exists() && is_nameless(NameList::Needs, code);
        }
        for (code, rule) in life.news.iter().enumerate() {
            news[code] = rule.exists() && is_nameless(NameList::News, code);
        }
    }
    save.records::<PlaceRecord>(1).for_each(|place| kinds[usize::from(place.kind)] = true);
    save.records::<MarkerRecord>(2).for_each(|it| activities[usize::from(it.activity())] = true);
    for citizen in save.citizens() {
        activities[usize::from(citizen.activity)] = true;
        (0..32).for_each(|code| kinds[code] |= citizen.errands >> code & 1 != 0);
        for code in 0..16 {
            tasks[usize::from(code)] |= citizen.tally(Task(code)) > 0;
            traits[usize::from(code)] |= citizen.traits >> code & 1 != 0;
        }
    }
    used
}

/// The new codes of one list. A word that the edited town has dropped is kept under a free code,
/// since the save's places and citizens may still have it.
fn match_list(
    list: NameList,
    (save, edited): (&Stored<'_>, Option<&Stored<'_>>),
    used: &[bool; 256],
) -> Result<[Option<u8>; MAX_WORDS], Error> {
    let (own, mut codes) = (own_codes(list), [None; MAX_WORDS]);
    // Without names on both sides, the codes are all that there is to go by.
    let has_names = own.clone().any(|code| named(save, list, code).is_some());
    let Some(edited) = edited.filter(|_| has_names) else {
        codes.iter_mut().zip(own).for_each(|(new, old)| *new = Some(old));
        return Ok(codes);
    };
    for (at, old) in own.clone().enumerate() {
        let is_same = |&new: &u8| {
            let names = named(save, list, old).zip(named(edited, list, new));
            names.is_some_and(|(a, b)| same_word(a, b)) && !codes.contains(&Some(new))
        };
        codes[at] = own.clone().find(is_same);
    }
    // Those in use get room first, and each keeps its code if it can.
    for (in_use, may_move) in [(true, false), (true, true), (false, false), (false, true)] {
        for (at, old) in own.clone().enumerate() {
            let exists = in_use || named(save, list, old).is_some();
            if codes[at].is_none() && used[usize::from(old)] == in_use && exists {
                let is_free =
                    |&new: &u8| named(edited, list, new).is_none() && !codes.contains(&Some(new));
                codes[at] = own.clone().filter(|&new| may_move || new == old).find(is_free);
                if in_use && may_move && codes[at].is_none() {
                    return Err(Error::TooManyWords);
                }
            }
        }
    }
    Ok(codes)
}

impl<'a> WordMaps<'a> {
    pub(super) fn new(save: &Stored<'a>, edited: Option<Stored<'a>>) -> Result<Self, Error> {
        let mut codes = [[None; MAX_WORDS]; LISTS.len()];
        for ((codes, list), used) in codes.iter_mut().zip(LISTS).zip(&used_codes(save)) {
            *codes = match_list(list, (save, edited.as_ref()), used)?;
        }
        Ok(Self { codes, save: *save, edited })
    }

    fn pairs(&self, list: NameList) -> impl Iterator<Item = (u8, Option<u8>)> {
        let codes = LISTS.iter().zip(&self.codes).filter(move |(other, _)| **other == list);
        own_codes(list).zip(codes.flat_map(|(_, codes)| codes.iter().copied()))
    }

    pub(super) fn new_code(&self, list: NameList, code: u8) -> Option<u8> {
        if !own_codes(list).contains(&code) {
            return Some(code);
        }
        let at = LISTS.iter().position(|&other| other == list)?;
        self.codes[at][usize::from(code - own_codes(list).start())]
    }

    /// The name of an own word by its new code: empty if it has none, or `None` if no later one has.
    pub(super) fn name(&self, list: NameList, code: usize) -> Option<&'a str> {
        let name = |code: u8| {
            let kept =
                || named(&self.save, list, self.pairs(list).find(|it| it.1 == Some(code))?.0);
            self.edited.and_then(|edited| named(&edited, list, code)).or_else(kept)
        };
        let code = u8::try_from(code).ok().filter(|code| own_codes(list).contains(code))?;
        name(code).or_else(|| (code..=*own_codes(list).end()).find_map(name).map(|_| ""))
    }

    fn new_bits(&self, list: NameList, bits: u32) -> u32 {
        let codes = (0..32).filter(|code| bits >> code & 1 != 0);
        codes.filter_map(|code| self.new_code(list, code)).fold(0, |bits, code| bits | 1 << code)
    }

    /// Renumbers needs and news, and takes the rules that the edited town has for them.
    fn apply_to_life(&self, town: &mut Parts<'_>) {
        let (old, life, now) = (*town.life, &mut *town.life, town.header.clock.now);
        let new = |list, code: usize| self.new_code(list, code as u8).map(usize::from);
        let activity = |code| self.new_code(NameList::Activities, code);
        (life.needs, life.news) = Zeroable::zeroed();
        for (code, rule) in old.needs.iter().enumerate().filter(|(_, rule)| rule.exists()) {
            let met_by = rule.met_by.map(|it| activity(it).unwrap_or(NeedRecord::NO_ACTIVITY));
            new(NameList::Needs, code).into_iter().for_each(|new| {
                life.needs[new] = NeedRecord { met_by, ..*rule };
            });
        }
        for (code, rule) in old.news.iter().enumerate().filter(|(_, rule)| rule.exists()) {
            new(NameList::News, code).into_iter().for_each(|new| life.news[new] = *rule);
        }
        life.responses.iter_mut().for_each(|it| it.activity = activity(it.activity).unwrap_or(0));
        if let Some(edited) = self.edited.as_ref().and_then(life_of) {
            let needs = life.needs.iter_mut().zip(edited.needs);
            needs.filter(|(_, rule)| rule.exists()).for_each(|(to, rule)| *to = rule);
            let news = life.news.iter_mut().zip(edited.news);
            news.filter(|(_, rule)| rule.exists()).for_each(|(to, rule)| *to = rule);
        }
        let needs_moved =
            self.pairs(NameList::Needs).any(|(old, new)| new.is_some_and(|it| it != old));
        for citizen in town.citizens.used_mut() {
            if needs_moved || life.needs != old.needs {
                citizen.settle_needs(&old, now);
                for (code, level) in core::mem::take(&mut citizen.needs).into_iter().enumerate() {
                    let new = new(NameList::Needs, code).filter(|_| old.needs[code].exists());
                    new.into_iter().for_each(|new| citizen.needs[new] = level);
                }
                citizen.pace_needs(life, now);
            }
            for slot in 0..MEMORIES {
                let mut item = citizen.item(slot, now);
                item.news = News(self.new_code(NameList::News, item.news.0).unwrap_or(0));
                citizen.keep(slot, item, now);
            }
        }
    }

    /// Renumbers every word in a town's records.
    pub(super) fn apply(&self, town: &mut Parts<'_>) {
        let new = |list, code| self.new_code(list, code).unwrap_or(0);
        for citizen in town.citizens.used_mut() {
            citizen.activity = new(NameList::Activities, citizen.activity);
            citizen.errands = self.new_bits(NameList::PlaceKinds, citizen.errands);
            citizen.traits = self.new_bits(NameList::Traits, citizen.traits.into()) as u16;
            let old = *citizen;
            citizen.tallies = [0; 8];
            for code in 0..16 {
                let task = Task(new(NameList::Tasks, code));
                (0..old.tally(Task(code))).for_each(|_| citizen.count(task));
            }
        }
        self.apply_to_life(town);
        for place in town.places.used_mut() {
            place.kind = new(NameList::PlaceKinds, place.kind);
        }
        for marker in town.markers.used_mut() {
            let activity = new(NameList::Activities, marker.activity());
            marker.set_spot(marker.place_index(), marker.offset, activity);
        }
        for district in town.districts.used_mut() {
            let old = district.places;
            own_codes(NameList::PlaceKinds)
                .for_each(|code| district.places[usize::from(code)] = Default::default());
            for (code, new) in self.pairs(NameList::PlaceKinds) {
                new.into_iter()
                    .for_each(|new| district.places[usize::from(new)] = old[usize::from(code)]);
            }
        }
    }
}
