//! Gives each entry of the blackboard its place in an agent's state, and in a group's bytes.

use tacit_core::tree::encoding::{self, GROUP_HEADER_LEN, Mode, Opcode, SCRIPT_LEN_BITS, Source};
use tacit_core::tree::{Op, ValueType};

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

    /// Puts the place of each plain `int` in the ports that are joined to it, and in the conditions
    /// that only compare it with a small number. That spares a tick a look at the entry.
    pub(super) fn note_plain_ints(&mut self, entries: &[encoding::Entry]) {
        let place = |key: [u8; 2]| {
            entries[usize::from(u16::from_le_bytes(key))].plain_int_at().to_le_bytes()
        };
        for (parameter, &source) in self.tables.parameters.iter_mut().zip(&self.tables.sources) {
            if source == Source::Input as u8 || source == Source::Output as u8 {
                [parameter[2], parameter[3]] = place([parameter[0], parameter[1]]);
            }
        }
        for record in
            self.records.iter_mut().filter(|record| record[0] == Op::ScriptCondition as u8)
        {
            let script =
                u32::from_le_bytes([record[8], record[9], record[10], record[11]]) as usize;
            let (first, len) = (script >> SCRIPT_LEN_BITS, script % (1 << SCRIPT_LEN_BITS));
            if let [load, test] = self.tables.instructions[first..first + len]
                && [load.opcode, load.mode] == [Opcode::Load as u8, Mode::Entry as u8]
                && test.opcode >= Opcode::Equal as u8
                && test.mode == Mode::Small as u8
            {
                [record[4], record[5]] = place(load.operand);
            }
        }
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
