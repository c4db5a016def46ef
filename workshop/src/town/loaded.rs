//! A town in memory of its own, with its names.

use tacit_core::town::{Activity, Capacity, CitizenId, Error, Names, PlaceId, Stored, Town};

use crate::tree::suggestion;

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

/// The names of a town's citizens, places and activities.
#[derive(Clone, Debug)]
pub struct NameBook {
    citizens: Vec<String>,
    places: Vec<String>,
    activities: Vec<String>,
}

impl Loaded {
    pub fn open(bytes: &[u8], spare: Capacity) -> Result<Self, Error> {
        let stored = Stored::open(bytes)?;
        let mut memory = vec![0; stored.memory_len(spare)? / 8];
        let capacity = stored.load(spare, bytemuck::cast_slice_mut(&mut memory))?.capacity();
        // A game's own save may have no names, or any.
        let or = |name: Option<&str>, sort: &str, number: u32| {
            name.map_or_else(
                || format!("{sort} {number}"),
                |name| name.replace(char::is_control, " "),
            )
        };
        let names = NameBook {
            citizens: (0..capacity.citizens)
                .map(|n| or(stored.citizen_name(CitizenId(n)), "citizen", n))
                .collect(),
            places: (0..capacity.places)
                .map(|n| or(stored.place_name(PlaceId(n)), "place", n))
                .collect(),
            activities: (0..=u8::MAX)
                .map(|n| or(stored.activity_name(Activity(n)), "activity", n.into()))
                .collect(),
        };
        Ok(Self { memory: Memory(memory), names })
    }

    pub fn save(&mut self) -> Result<Vec<u8>, Error> {
        let own_activities = &self.names.activities[usize::from(*Activity::OWN.start())..];
        let [citizens, places, activities] =
            [&self.names.citizens[..], &self.names.places, own_activities]
                .map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        let mut names = Names::default();
        (names.citizens, names.places, names.activities) = (&citizens, &places, &activities);
        let town = self.memory.town();
        let mut bytes = vec![0; town.save_len(&names)];
        town.save(&names, &mut bytes)?;
        Ok(bytes)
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

    /// The index of a citizen, by its name, its number from 0, or the start of its name alone.
    pub fn find_citizen(&self, wanted: &str) -> Result<usize, String> {
        let folded = wanted.trim().to_lowercase();
        let names = || self.citizens.iter().map(|name| name.to_lowercase());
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
