//! The names of a table's columns.

/// A column's name without its case, spaces and punctuation, so that `t_ms` and `T (ms)` are both
/// `tms`. Either letter for micro becomes `u`, as does the byte that Windows writes in `µs`.
pub fn column_key(name: &str) -> String {
    let name = name.replace("\u{fffd}s", "us");
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.map(|c| if matches!(c, 'µ' | 'μ') { 'u' } else { c }).collect()
}

/// The names of a table's columns. They are matched by their [`column_key`].
#[derive(Clone, Debug, Default)]
pub struct Header {
    names: Vec<String>,
    keys: Vec<String>,
    is_numbered: bool,
}

impl Header {
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        Self {
            keys: names.iter().map(|name| column_key(name)).collect(),
            names,
            is_numbered: false,
        }
    }

    pub(super) fn numbered(width: usize) -> Self {
        let names = (1..=width).map(|number| format!("no. {number}")).collect();
        let keys = (1..=width).map(|number| number.to_string()).collect();
        Self { names, keys, is_numbered: true }
    }

    /// Whether the file has no header, so that its columns are found by their numbers from 1.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    /// The names as they were written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// The column of the first of `names` that is there.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| {
            let wanted = column_key(name);
            let exact = self.names.iter().position(|found| found == name);
            exact.or_else(|| self.keys.iter().position(|key| *key == wanted && !key.is_empty()))
        })
    }

    /// Whether another column has the very name of this one.
    pub fn is_repeated(&self, column: usize) -> bool {
        self.names.iter().filter(|&name| Some(name) == self.names.get(column)).count() > 1
    }

    /// The first few names, for a message.
    pub fn summary(&self) -> String {
        const SHOWN: usize = 12;
        let shown = self.names.iter().take(SHOWN).map(|name| crate::excerpt(name.as_bytes()));
        let list = shown.collect::<Vec<_>>().join(", ");
        match self.names.len().saturating_sub(SHOWN) {
            0 => list,
            more => format!("{list} and {more} more"),
        }
    }
}
