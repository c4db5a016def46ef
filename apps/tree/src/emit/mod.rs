//! Writes an expanded tree in the compiled format, which `docs/tree-format.md` describes.

mod entries;
mod layout;
mod ports;
mod priorities;

use std::collections::HashMap;

use tacit_core::format::{self, HEADER_LEN};
use tacit_core::tree::encoding::{ACTS_ON_HALT, GENERAL, HAS_PRIORITIES, KEEPS_TIME, memory_len};
use tacit_core::tree::{KIND, Op};

use crate::expand::{Expanded, Given, Node};
use crate::keys::Keys;
use crate::library::Library;
use crate::tables::{Tables, small};
use crate::values::PortType;
use crate::{Problem, typing};

const MAX_PORTS_TEXT: usize = 2000;

/// The bytes that hold the time of the last tick.
const CLOCK_LEN: usize = 8;

struct Emitter<'e, 'a> {
    keys: &'e Keys<'a>,
    /// The type of each port of each of the game's types of node.
    port_types: HashMap<u16, Vec<PortType>>,
    /// The longest running path of any branch at each point.
    branch_paths: HashMap<u16, usize>,
    records: Vec<[u8; 16]>,
    tables: Tables,
    /// The lasting memory of the main tree, or of the layer being written.
    memory_len: usize,
    parking_len: usize,
}

pub(crate) fn emit<'a>(
    library: &Library,
    expanded: &Expanded<'a>,
    mut keys: Keys<'a>,
) -> Result<Vec<u8>, Problem> {
    let whole = |why: String| expanded.main.at.problem(why);
    let order = keys.put_in_order();
    let keeps_time = expanded.nodes().any(|node| node.kind.op == Op::Cooldown);
    let acts_on_halt =
        expanded.nodes().any(|node| matches!(node.kind.op, Op::Scripted | Op::TryCatch));
    let mut emitter = Emitter {
        port_types: typing::port_types(library, expanded, &keys),
        keys: &keys,
        branch_paths: HashMap::new(),
        records: Vec::new(),
        tables: Tables::default(),
        memory_len: if keeps_time { CLOCK_LEN } else { 0 },
        parking_len: 0,
    };
    for branch in expanded.layers.iter().flat_map(|layer| &layer.children) {
        let path = emitter.layout(branch).path_len;
        let longest = emitter.branch_paths.entry(branch.point).or_default();
        *longest = path.max(*longest);
    }
    let path_len = emitter.node(&expanded.main)?.path_len;
    let entries = emitter.entries(&order, 1 + 2 * path_len)?;
    let main_memory = emitter.memory_len;
    let mut layers = Vec::new();
    for layer in &expanded.layers {
        emitter.memory_len = 0;
        layers.push((emitter.records.len() as u16).to_le_bytes());
        emitter.node(layer)?;
    }
    emitter.note_plain_ints(&entries.records);
    let leaf_types = emitter.leaf_types(library).map_err(whole)?;

    let mut bytes = vec![0; HEADER_LEN];
    let flags = (u8::from(keeps_time) * KEEPS_TIME)
        | (u8::from(acts_on_halt) * ACTS_ON_HALT)
        | (u8::from(priorities::link(&mut emitter.records)) * HAS_PRIORITIES);
    for field in [path_len, main_memory, emitter.parking_len, entries.group_len, flags.into()] {
        bytes.extend(small(field).map_err(whole)?.to_le_bytes());
    }
    let tables = &emitter.tables;
    table(&mut bytes, &emitter.records);
    table(&mut bytes, &tables.parameters);
    table(&mut bytes, &leaf_types);
    table(&mut bytes, &layers);
    table(&mut bytes, &tables.text_ends);
    table(&mut bytes, &tables.text);
    table(&mut bytes, &tables.sources);
    table(&mut bytes, &entries.records);
    table(&mut bytes, &tables.constants);
    table(&mut bytes, &tables.names());
    table(&mut bytes, &tables.instructions);
    format::seal(KIND, &mut bytes).map_err(|error| whole(error.to_string()))?;
    Ok(bytes)
}

fn table<T: bytemuck::Pod>(bytes: &mut Vec<u8>, items: &[T]) {
    bytes.extend((items.len() as u32).to_le_bytes());
    bytes.extend_from_slice(bytemuck::cast_slice(items));
}

/// Ports as a text for people to read, cut short if they are very many.
fn listed(ports: impl Iterator<Item = String>, separator: &str) -> String {
    let mut text = ports.collect::<Vec<_>>().join(separator);
    text.truncate(text.floor_char_boundary(MAX_PORTS_TEXT));
    text
}

impl<'a> Emitter<'_, 'a> {
    fn leaf_types(&mut self, library: &Library) -> Result<Vec<[u8; 8]>, String> {
        let mut types: Vec<_> =
            library.model.types.iter().filter(|(_, kind)| kind.op.is_the_games()).collect();
        types.sort_by_key(|(_, kind)| kind.id);
        let mut rows = Vec::new();
        for (name, kind) in types {
            let ports = kind.ports.iter().zip(&self.port_types[&kind.id]);
            let ports =
                listed(ports.map(|(port, kind)| format!("{}: {}", port.name, kind.name())), ", ");
            let outputs = (kind.ports.len() - kind.input_count()) as u8;
            let op = u16::from_le_bytes([kind.op as u8, outputs]);
            let fields =
                [kind.id, op, self.tables.text(name.trim_end())?, self.tables.text(&ports)?];
            rows.push(bytemuck::cast(fields.map(u16::to_le_bytes)));
        }
        Ok(rows)
    }

    /// The ports that were written, with the values that they came to.
    fn ports_text(&self, node: &Node<'a>) -> String {
        let ports = node.kind.ports.iter().zip(&node.values).enumerate();
        let shown = ports.filter_map(|(number, (port, given))| {
            let written = node.element.get(&port.name)?;
            let value = match (given, node.key(number, self.keys)) {
                (Given::Nothing, _) => return None,
                (Given::Script(_), _) => written.split_whitespace().collect::<Vec<_>>().join(" "),
                (_, Some(key)) => format!("{{{}}}", self.keys.name(key)),
                _ => node.literal(number, self.keys).ok()?.into(),
            };
            Some(format!("{}={value}", port.name))
        });
        listed(shown, " ")
    }

    fn node(&mut self, node: &Node<'a>) -> Result<layout::Layout, Problem> {
        let here = |why: String| node.at.problem(why);
        let (op, index, memory_at) = (node.kind.op, self.records.len(), self.memory_len);
        self.records.push([0; 16]);
        self.memory_len += memory_len(op);
        let value = self.value(node, memory_at as u32)?;
        let children = node.children.iter().map(|child| self.node(child));
        let children: Vec<_> = children.collect::<Result<_, _>>()?;
        let layout = self.layout_over(node, &children);
        let number = match op {
            _ if op.is_the_games() => node.kind.id.into(),
            Op::Point | Op::Branch => node.point.into(),
            Op::Layer => self.memory_len,
            Op::Parallel => {
                node.literal(0, self.keys).is_ok_and(|count| count.trim().starts_with('-')).into()
            }
            Op::WhileDoElse if children[0].can_wait => {
                let room = children[1..].iter().map(|branch| branch.path_len).max().unwrap_or(0);
                self.parking_len += room;
                self.parking_len - room
            }
            _ if memory_len(op) > 0 => memory_at,
            _ => 0,
        };
        let count = if op.is_the_games() { node.kind.input_count() } else { children.len() };
        let fields = [
            u16::from_le_bytes([
                op as u8 | if layout.is_general { GENERAL } else { 0 },
                count as u8,
            ]),
            (self.records.len() - index) as u16,
            small(number).map_err(here)?,
            small(layout.path_len).map_err(here)?,
            value as u16,
            (value >> 16) as u16,
            self.tables.text(node.name).map_err(here)?,
            self.tables.text(&self.ports_text(node)).map_err(here)?,
        ];
        self.records[index] = bytemuck::cast(fields.map(u16::to_le_bytes));
        Ok(layout)
    }
}
