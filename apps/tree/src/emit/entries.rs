//! Gives each entry of the blackboard its place in an agent's state, and in a group's bytes.

use tacit_core::tree::ValueType;
use tacit_core::tree::encoding::{self, GROUP_HEADER_LEN};

use super::Emitter;
use crate::Problem;
use crate::keys::{Entry, KeyRef};
use crate::tables::small;
use crate::values::read_as;

pub(super) struct Entries {
    pub(super) records: Vec<encoding::Entry>,
    pub(super) group_len: usize,
}

/// A byte for whether it has a value, the value, and perhaps a count of writes.
fn room(entry: &Entry<'_>) -> usize {
    1 + entry.key_type().len() + if entry.is_watched { 4 } else { 0 }
}

impl Emitter<'_, '_> {
    /// Adds the entries to the main tree's lasting memory, which starts at `memory_at`.
    pub(super) fn entries(
        &mut self,
        order: &[KeyRef],
        memory_at: usize,
    ) -> Result<Entries, Problem> {
        let keys = self.keys;
        let mut places = vec![0; keys.entries.len()];
        for &key in order.iter().filter(|key| !key.shared) {
            places[key.entry] = memory_at + self.memory_len;
            self.memory_len += room(&keys[key]);
        }
        if let Some(pair) = order.windows(2).find(|pair| keys.name(pair[0]) == keys.name(pair[1])) {
            let message = format!("two entries would be named {}; rename one", keys.name(pair[1]));
            return Err(keys[pair[1]].at.problem(message));
        }
        let (mut records, mut group_end) = (Vec::new(), GROUP_HEADER_LEN);
        for &key in order {
            let group_at = if key.shared { group_end } else { 0 };
            group_end += if key.shared { room(&keys[key]) } else { 0 };
            let record = self.entry(key, places[key.entry], group_at);
            records.push(record.map_err(|why| keys[key].at.problem(why))?);
        }
        Ok(Entries { records, group_len: if group_end > GROUP_HEADER_LEN { group_end } else { 0 } })
    }

    fn entry(
        &mut self,
        key: KeyRef,
        at: usize,
        group_at: usize,
    ) -> Result<encoding::Entry, String> {
        let entry = &self.keys[key];
        let kind = entry.key_type();
        let initial =
            match entry.initial.filter(|text| !text.is_empty() || kind.kind == ValueType::Name) {
                Some(text) => {
                    let clash =
                        |why| format!("a type clash: {} is {kind}: \"{text}\" {why}", entry.name);
                    self.tables.constant(read_as(text, kind.kind).map_err(clash)?, text)? + 1
                }
                None => 0,
            };
        let flags = [
            (entry.is_watched, encoding::Entry::COUNTED),
            (entry.in_subtree, encoding::Entry::IN_SUBTREE),
            (entry.is_written, encoding::Entry::WRITTEN),
        ];
        Ok(encoding::Entry {
            name: self.tables.text(&self.keys.name(key))?.to_le_bytes(),
            value_type: kind.kind as u8,
            flags: flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum(),
            at: small(at)?.to_le_bytes(),
            group_at: small(group_at)?.to_le_bytes(),
            len: small(kind.len())?.to_le_bytes(),
            initial: initial.to_le_bytes(),
        })
    }
}
