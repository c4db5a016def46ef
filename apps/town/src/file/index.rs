//! The things in a town's file, by name.

use std::collections::HashMap;

use super::description::{Name, TownFile};
use tacit_tree::{Problem, suggestion};

/// A name without its letter case, or the sort and amount of space in it.
pub(crate) fn fold(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Finds things by name, whatever the letter case. A thing's handle is its position in the file.
pub(crate) struct Index<'a> {
    file: &'a TownFile,
    sort: &'static str,
    pub(crate) names: Vec<&'a str>,
    positions: HashMap<String, u32>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(
        file: &'a TownFile,
        sort: &'static str,
        names: impl Iterator<Item = &'a Name>,
    ) -> Result<Self, Problem> {
        let mut index = Self { file, sort, names: Vec::new(), positions: HashMap::new() };
        for (position, name) in (0..).zip(names) {
            let text = file.one_line(name, sort)?;
            if index.positions.insert(fold(text), position).is_some() {
                let why = format!("there is already a {sort} called {text:?}; rename one");
                return Err(file.at(name).problem(why));
            }
            index.names.push(text);
        }
        Ok(index)
    }

    pub(crate) fn find(&self, name: &Name) -> Result<u32, Problem> {
        let text = name.get_ref();
        self.positions.get(&fold(text)).copied().ok_or_else(|| {
            let close =
                Some(suggestion(text, self.names.iter().copied())).filter(|hint| !hint.is_empty());
            let advice = close.unwrap_or_else(|| format!("; add it as a [[{}]]", self.sort));
            self.file.at(name).problem(format_args!("there is no {} {text:?}{advice}", self.sort))
        })
    }
}
