//! A town in memory of its own, with its names.

use tacit_core::town::{
    Activity, Capacity, CitizenId, Error, NameList, NameSource, PlaceId, PlaceKind, Stored, Task,
    Town, Trait,
};

use super::index::fold;
use tacit_tree::suggestion;

/// A running town that owns its memory.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub memory: Memory,
    pub names: NameBook,
}

/// The block that a town lives in.
#[derive(Clone, Debug)]
pub struct Memory(Vec<u64>);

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
pub struct NameBook {
    citizens: Vec<String>,
    places: Vec<String>,
    /// These four are by code.
    activities: Vec<String>,
    kinds: Vec<String>,
    tasks: Vec<String>,
    traits: Vec<String>,
}

impl Loaded {
    pub fn open(bytes: &[u8], spare: Capacity) -> Result<Self, Error> {
        let stored = Stored::open(bytes)?;
        let mut memory = vec![0; stored.memory_len(spare)? / 8];
        let capacity = stored.load(spare, bytemuck::cast_slice_mut(&mut memory))?.capacity();
        let list = |list, sort: &str, count: u32| {
            let names = (0..count as usize).map(|index| match stored.name_at(list, index) {
                None | Some("") => format!("{sort} {index}"),
                Some(name) => name.replace(char::is_control, " "),
            });
            names.collect()
        };
        let names = NameBook {
            citizens: list(NameList::Citizens, "citizen", capacity.citizens),
            places: list(NameList::Places, "place", capacity.places),
            activities: list(NameList::Activities, "activity", 256),
            kinds: list(NameList::PlaceKinds, "kind", 256),
            tasks: list(NameList::Tasks, "task", 256),
            traits: list(NameList::Traits, "trait", 256),
        };
        Ok(Self { memory: Memory(memory), names })
    }

    pub fn save(&mut self) -> Result<Vec<u8>, Error> {
        let town = self.memory.town();
        let mut bytes = vec![0; town.save_len(&self.names)];
        town.save(&self.names, &mut bytes)?;
        Ok(bytes)
    }
}

impl NameSource for NameBook {
    fn name(&self, list: NameList, id: u32) -> Option<&str> {
        Some(match list {
            NameList::Citizens => self.citizen(CitizenId(id).index()),
            NameList::Places => self.place(PlaceId(id).index()),
            NameList::Activities => self.activity(Activity(id as u8)),
            NameList::PlaceKinds => self.kind(PlaceKind(id as u8)),
            NameList::Tasks => self.task(Task(id as u8)),
            NameList::Traits => self.trait_name(Trait(id as u8)),
            _ => return None,
        })
    }
}

impl NameBook {
    pub fn citizen(&self, index: usize) -> &str {
        self.citizens.get(index).map_or("nobody", String::as_str)
    }

    pub fn place(&self, index: usize) -> &str {
        self.places.get(index).map_or("nowhere", String::as_str)
    }

    pub fn activity(&self, activity: Activity) -> &str {
        &self.activities[usize::from(activity.0)]
    }

    pub fn kind(&self, kind: PlaceKind) -> &str {
        &self.kinds[usize::from(kind.0)]
    }

    pub fn task(&self, task: Task) -> &str {
        &self.tasks[usize::from(task.0)]
    }

    pub fn trait_name(&self, word: Trait) -> &str {
        &self.traits[usize::from(word.0)]
    }

    /// The index of a citizen, by its name, its number from 0, or the start of its name alone.
    pub fn find_citizen(&self, wanted: &str) -> Result<usize, String> {
        let folded = fold(wanted);
        let names = || self.citizens.iter().map(|name| fold(name));
        let numbered = folded.parse().ok().filter(|&index: &usize| index < self.citizens.len());
        if let Some(index) = names().position(|name| name == folded).or(numbered) {
            return Ok(index);
        }
        let starting = names().enumerate().filter(|(_, name)| name.starts_with(&folded));
        match starting.map(|(index, _)| index).take(5).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(format!(
                "there is no citizen {wanted:?} (by number, there are {} from 0){}",
                self.citizens.len(),
                suggestion(wanted, self.citizens.iter().map(String::as_str))
            )),
            ref several => {
                let names: Vec<&str> = several.iter().map(|&index| self.citizen(index)).collect();
                Err(format!("{wanted:?} could be {}; give more of the name", names.join(" or ")))
            }
        }
    }
}
