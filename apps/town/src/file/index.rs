//! The things in a town's file, by name.

use std::borrow::Borrow;
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use super::description::{Name, TownFile};
use tacit_tree::{Problem, suggestion};

/// A name without its letter case, or the sort and amount of space in it.
pub(crate) fn fold(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Many names in one piece of text.
#[derive(Default)]
pub(crate) struct Roll {
    text: String,
    ends: Vec<u32>,
}

impl Roll {
    fn push(&mut self, name: &str) {
        self.text += name;
        self.ends.push(self.text.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, position: usize) -> Option<&str> {
        let end = *self.ends.get(position)? as usize;
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        self.text.get(start..end)
    }
}

/// Finds things by name, whatever the letter case. A thing's handle is its position in the file.
pub(crate) struct Index<'a> {
    file: &'a TownFile,
    sort: &'static str,
    pub(crate) names: Roll,
    positions: HashTable<u32>,
    hasher: RandomState,
}

impl<'a> Index<'a> {
    pub(crate) fn new(
        file: &'a TownFile,
        sort: &'static str,
        names: impl ExactSizeIterator<Item = impl Borrow<Name>>,
    ) -> Result<Self, Problem> {
        let positions = HashTable::with_capacity(names.len());
        let mut index =
            Self { file, sort, names: Roll::default(), positions, hasher: RandomState::new() };
        for (position, name) in (0..).zip(names) {
            let text = file.one_line(name.borrow(), sort)?;
            let Err(hash) = index.position(text) else {
                let why = format!("there is already a {sort} called {text:?}; rename one");
                return Err(file.at(name.borrow()).problem(why));
            };
            index.positions.insert_unique(hash, position, |_| unreachable!("it has room for all"));
            index.names.push(text);
        }
        Ok(index)
    }

    /// Where a name is, or else its hash.
    fn position(&self, text: &str) -> Result<u32, u64> {
        let folded = fold(text);
        let hash = self.hasher.hash_one(&folded);
        let is_it = |name: &str| name == text || fold(name) == folded;
        self.positions
            .find(hash, |&at| self.names.get(at as usize).is_some_and(is_it))
            .copied()
            .ok_or(hash)
    }

    pub(crate) fn find(&self, name: &Name) -> Result<u32, Problem> {
        let text = name.get_ref();
        self.position(text).map_err(|_| {
            let known = (0..self.names.len()).filter_map(|position| self.names.get(position));
            let close = Some(suggestion(text, known)).filter(|hint| !hint.is_empty());
            let advice = close.unwrap_or_else(|| format!("; add it as a [[{}]]", self.sort));
            self.file.at(name).problem(format_args!("there is no {} {text:?}{advice}", self.sort))
        })
    }
}
