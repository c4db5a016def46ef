//! A town in memory of its own, with its names.

use tacit_core::town::{Activity, Capacity, CitizenId, Error, NameList, NameSource, Stored, Town};

use super::file::index::fold;
use tacit_tree::suggestion;

/// A running town that owns its memory.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub memory: Memory,
    pub names: Names,
}

/// The block that a town lives in.
#[derive(Clone, Debug)]
pub struct Memory(pub(crate) Vec<u64>);

impl Memory {
    pub fn town(&mut self) -> Town<'_> {
        Town::attach(bytemuck::cast_slice_mut(&mut self.0)).expect("it was loaded with a town")
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * 8
    }
}

/// The names of a town's citizens, places and words. A game's own save may have no names, or any,
/// so each is made fit to print.
#[derive(Clone, Debug)]
pub struct Names {
    lists: [Vec<String>; LISTS.len()],
    /// The id of the citizen at each index, or `u32::MAX`.
    ids: Vec<u32>,
}

/// Each list, and what to call a nameless thing in it.
const LISTS: [(NameList, &str); 8] = [
    (NameList::Citizens, "citizen"),
    (NameList::Places, "place"),
    (NameList::Activities, "activity"),
    (NameList::PlaceKinds, "kind"),
    (NameList::Tasks, "task"),
    (NameList::Traits, "trait"),
    (NameList::Needs, "need"),
    (NameList::News, "news"),
];

impl Loaded {
    pub fn open(bytes: &[u8], spare: Capacity) -> Result<Self, Error> {
        let stored = Stored::open(bytes)?;
        let mut memory = vec![0; stored.memory_len(spare)? / 8];
        stored.load(spare, bytemuck::cast_slice_mut(&mut memory))?;
        Ok(Self::of(Memory(memory), &|list, index| stored.name_at(list, index)))
    }

    pub(crate) fn of<'a>(
        mut memory: Memory,
        name_at: &dyn Fn(NameList, usize) -> Option<&'a str>,
    ) -> Self {
        let capacity = memory.town().capacity();
        let names = LISTS.map(|(list, sort)| {
            let count = match list {
                NameList::Citizens => capacity.citizens,
                NameList::Places => capacity.places,
                _ => 256,
            };
            let names = (0..count as usize).map(|index| match name_at(list, index) {
                None | Some("") => format!("{sort} {index}"),
                Some(name) => name.replace(char::is_control, " "),
            });
            names.collect()
        });
        let town = memory.town();
        let ids = (0..capacity.citizens).map(|it| town.citizen_at(it).map_or(u32::MAX, |id| id.0));
        let names = Names { lists: names, ids: ids.collect() };
        Self { memory, names }
    }
}

pub(crate) fn save(town: &Town<'_>, names: &dyn NameSource) -> Vec<u8> {
    let mut bytes = vec![0; town.save_len(names)];
    town.save(names, &mut bytes).expect("the bytes are as long as it asked for");
    bytes
}

impl NameSource for Names {
    fn name(&self, list: NameList, id: u32) -> Option<&str> {
        // A word's code is its own index.
        self.lists.get(list as usize)?.get(CitizenId(id).index()).map(String::as_str)
    }
}

impl Names {
    pub fn citizen(&self, index: usize) -> &str {
        self.name(NameList::Citizens, index as u32).unwrap_or("nobody")
    }

    /// The name of one who may since have been removed, and whose index may now be another's.
    pub fn citizen_by_id(&self, id: CitizenId) -> &str {
        let is_there = self.ids.get(id.index()) == Some(&id.0);
        if is_there { self.citizen(id.index()) } else { "someone" }
    }

    pub fn place(&self, index: usize) -> &str {
        self.name(NameList::Places, index as u32).unwrap_or("nowhere")
    }

    pub fn activity(&self, activity: Activity) -> &str {
        self.word(NameList::Activities, activity.0)
    }

    pub fn word(&self, list: NameList, code: u8) -> &str {
        &self.lists[list as usize][usize::from(code)]
    }

    /// The index of a citizen, by its name, its number from 0, or the start of its name alone.
    pub fn find_citizen(&self, wanted: &str) -> Result<usize, String> {
        let (folded, citizens) = (fold(wanted), &self.lists[NameList::Citizens as usize]);
        let names = || citizens.iter().map(|name| fold(name));
        let numbered = folded.parse().ok().filter(|&index: &usize| index < citizens.len());
        if let Some(index) = names().position(|name| name == folded).or(numbered) {
            return Ok(index);
        }
        let starting = names().enumerate().filter(|(_, name)| name.starts_with(&folded));
        match starting.map(|(index, _)| index).take(5).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(format!(
                "there is no citizen {wanted:?} (by number, there are {} from 0){}",
                citizens.len(),
                suggestion(wanted, citizens.iter().map(String::as_str))
            )),
            ref several => {
                let names: Vec<&str> = several.iter().map(|&index| self.citizen(index)).collect();
                Err(format!("{wanted:?} could be {}; give more of the name", names.join(" or ")))
            }
        }
    }
}
