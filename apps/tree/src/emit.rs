//! Writes an expanded tree in the compiled format, which `docs/trees.md` describes.

use std::collections::HashMap;

use tacit_core::format::{self, HEADER_LEN};
use tacit_core::tree::{KIND, Op};

use super::expand::{Expanded, Node};
use super::library::Library;
use super::values::PortType;
use super::{Compiled, Location, Problem};

const MAX_WEIGHT: u32 = 1_000_000;
const MAX_PORTS_TEXT: usize = 2000;

#[derive(Default)]
struct Emitter {
    /// The type of each port of each leaf.
    port_types: HashMap<u16, Vec<PortType>>,
    /// The longest running path of any branch at each point.
    branch_paths: HashMap<u16, usize>,
    records: Vec<[u8; 16]>,
    parameters: Vec<[u8; 4]>,
    text_numbers: HashMap<String, u16>,
    text_ends: Vec<[u8; 4]>,
    text: Vec<u8>,
    /// The lasting memory of the main tree, or of the layer being written.
    memory_len: usize,
    parking_len: usize,
}

pub(super) fn emit(library: &Library, expanded: &Expanded<'_>) -> Result<Compiled, Problem> {
    let at = expanded.main.at;
    let mut emitter = Emitter { port_types: port_types(library, expanded), ..Emitter::default() };
    for branch in expanded.layers.iter().flat_map(|layer| &layer.children) {
        let path = emitter.path_len(branch);
        let longest = emitter.branch_paths.entry(branch.point).or_default();
        *longest = path.max(*longest);
    }
    emitter.node(&expanded.main)?;
    let mut bytes = vec![0; HEADER_LEN];
    bytes.extend(small(emitter.path_len(&expanded.main), at)?.to_le_bytes());
    bytes.extend(small(emitter.memory_len, at)?.to_le_bytes());
    let mut layers = Vec::new();
    for layer in &expanded.layers {
        emitter.memory_len = 0;
        layers.push((emitter.records.len() as u16).to_le_bytes());
        emitter.node(layer)?;
    }

    bytes.extend(small(emitter.parking_len, at)?.to_le_bytes());

    let mut types: Vec<_> =
        library.model.types.iter().filter(|(_, kind)| is_leaf(kind.op)).collect();
    types.sort_by_key(|(_, kind)| kind.id);
    let mut leaf_table: Vec<[u8; 8]> = Vec::new();
    for (name, kind) in types {
        let ports = kind.ports.iter().zip(&emitter.port_types[&kind.id]);
        let ports =
            listed(ports.map(|(port, kind)| format!("{}: {}", port.name, kind.name())), ", ");
        let fields = [kind.id, kind.op as u16, emitter.text(name, at)?, emitter.text(&ports, at)?];
        leaf_table.push(bytemuck::cast(fields.map(u16::to_le_bytes)));
    }

    table(&mut bytes, &emitter.records);
    table(&mut bytes, &emitter.parameters);
    table(&mut bytes, &leaf_table);
    table(&mut bytes, &layers);
    table(&mut bytes, &emitter.text_ends);
    table(&mut bytes, &emitter.text);
    format::seal(KIND, &mut bytes).map_err(|error| at.problem(error))?;
    Ok(Compiled {
        bytes,
        unused: expanded.unused.clone(),
        files: library.files_read.iter().cloned().collect(),
    })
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

fn is_leaf(op: Op) -> bool {
    matches!(op, Op::Condition | Op::Action)
}

fn small(number: usize, at: &Location) -> Result<u16, Problem> {
    let message = "too large: a tree may have 65535 texts, and as many bytes of state of each kind";
    u16::try_from(number).map_err(|_| at.problem(message))
}

fn port_types(library: &Library, expanded: &Expanded<'_>) -> HashMap<u16, Vec<PortType>> {
    let mut given: HashMap<(u16, usize), Vec<&str>> = HashMap::new();
    let mut unseen: Vec<&Node> = expanded.layers.iter().chain([&expanded.main]).collect();
    while let Some(node) = unseen.pop() {
        unseen.extend(&node.children);
        for (port, value) in node.values.iter().enumerate().filter(|_| is_leaf(node.kind.op)) {
            given.entry((node.kind.id, port)).or_default().push(value);
        }
    }
    let leaves = library.model.types.values().filter(|kind| is_leaf(kind.op));
    let types = leaves.map(|leaf| {
        let ports = leaf.ports.iter().enumerate().map(|(number, port)| {
            let values = given.get(&(leaf.id, number)).map_or(&[][..], Vec::as_slice);
            port.kind.clone().unwrap_or_else(|| PortType::holding(values))
        });
        (leaf.id, ports.collect())
    });
    types.collect()
}

impl Node<'_> {
    fn refuse(&self, port: usize, why: &str) -> Problem {
        let (name, value) = (&self.kind.ports[port].name, self.values[port]);
        self.at.problem(format_args!("{name}=\"{value}\" {why}"))
    }

    fn number(&self, port: usize, kind: &PortType) -> Result<i32, Problem> {
        kind.number(self.values[port]).map_err(|why| self.refuse(port, &why))
    }

    /// A number of children. As in BehaviorTree.CPP, -1 is all of them, -2 all but one, and so on.
    fn child_count(&self, port: usize) -> Result<u32, Problem> {
        let children = self.children.len() as i32;
        let count = self.number(port, &PortType::Int)?;
        let count = if count < 0 { count.saturating_add(children + 1) } else { count };
        if (1..=children).contains(&count) {
            Ok(count.cast_unsigned())
        } else {
            Err(self.refuse(port, &format!("must be from 1 to {children}, or -1 for all children")))
        }
    }

    fn weights(&self) -> Result<Vec<i32>, Problem> {
        if self.values[0].trim().is_empty() {
            return Ok(vec![1; self.children.len()]);
        }
        let words = self.values[0].split([';', ',', ' ']).filter(|word| !word.is_empty());
        let weight = |word: &str| word.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
        let weights: Option<Vec<i32>> =
            words.map(|word| weight(word).map(u32::cast_signed)).collect();
        let usable =
            |all: &Vec<i32>| all.len() == self.children.len() && all.iter().any(|&w| w > 0);
        weights.filter(usable).ok_or_else(|| {
            let why = format!(
                "must be {} whole numbers up to {MAX_WEIGHT}, one for each child and not all 0, \
                 such as \"3;1\"",
                self.children.len()
            );
            self.refuse(0, &why)
        })
    }

    fn can_wait(&self) -> bool {
        self.kind.op.can_wait() || self.children.iter().any(Self::can_wait)
    }

    /// The ports that were written, with the values that they came to.
    fn ports_text(&self) -> String {
        let ports = self.kind.ports.iter().zip(&self.values);
        let written = ports.filter(|(port, _)| self.element.get(&port.name).is_some());
        listed(written.map(|(port, value)| format!("{}={value}", port.name)), " ")
    }
}

impl Emitter {
    /// The bytes that a node and its descendants need while they run.
    fn path_len(&self, node: &Node<'_>) -> usize {
        let children = node.children.iter().map(|child| self.path_len(child));
        let own = match node.kind.op {
            Op::Parallel | Op::ParallelAll => return node.children.len() + children.sum::<usize>(),
            Op::Point => 1 + self.branch_paths.get(&node.point).unwrap_or(&0),
            Op::Repeat | Op::RetryUntilSuccessful | Op::KeepRunningUntilFailure => 5,
            Op::Timeout | Op::Delay | Op::Sleep => 5,
            Op::Inverter | Op::ForceSuccess | Op::ForceFailure | Op::Cooldown => 0,
            Op::Layer | Op::Branch => 0,
            _ => usize::from(!node.children.is_empty()),
        };
        own + children.max().unwrap_or(0)
    }

    fn text(&mut self, text: &str, at: &Location) -> Result<u16, Problem> {
        if text.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.text_numbers.get(text) {
            return Ok(number);
        }
        self.text.extend(text.as_bytes());
        self.text_ends.push((self.text.len() as u32).to_le_bytes());
        let number = small(self.text_ends.len(), at)?;
        self.text_numbers.insert(text.into(), number);
        Ok(number)
    }

    fn add_parameters(&mut self, parameters: &[i32]) -> u32 {
        self.parameters.extend(parameters.iter().map(|parameter| parameter.to_le_bytes()));
        (self.parameters.len() - parameters.len()) as u32
    }

    fn value(&mut self, node: &Node<'_>) -> Result<u32, Problem> {
        Ok(match node.kind.op {
            Op::Condition | Op::Action => {
                let mut parameters = Vec::new();
                for (port, value) in node.values.iter().enumerate() {
                    parameters.push(match &self.port_types[&node.kind.id][port] {
                        PortType::Text => self.text(value, node.at)?.into(),
                        kind => node.number(port, kind)?,
                    });
                }
                self.add_parameters(&parameters)
            }
            Op::RandomChoice => self.add_parameters(&node.weights()?),
            Op::Parallel => node.child_count(0)? | node.child_count(1)? << 16,
            Op::ParallelAll => node.child_count(0)? << 16,
            Op::Repeat | Op::RetryUntilSuccessful => match node.number(0, &PortType::Int)? {
                count @ -1.. => count.cast_unsigned(),
                _ => return Err(node.refuse(0, "must be 0 or more, or -1 for ever")),
            },
            Op::KeepRunningUntilFailure => u32::MAX,
            Op::Layer => {
                node.children.iter().fold(0, |points, branch| points | 1 << (branch.point % 32))
            }
            Op::Timeout | Op::Delay | Op::Sleep | Op::Cooldown => {
                node.number(0, &PortType::Unsigned)?.cast_unsigned()
            }
            _ => 0,
        })
    }

    fn node(&mut self, node: &Node<'_>) -> Result<(), Problem> {
        let (op, index, memory_at) = (node.kind.op, self.records.len(), self.memory_len);
        self.records.push([0; 16]);
        self.memory_len += match op {
            Op::Cooldown => 8,
            Op::SequenceWithMemory | Op::FallbackWithMemory => 1,
            _ => 0,
        };
        let parking_at = self.parking_len;
        if op == Op::WhileDoElse && node.children[0].can_wait() {
            let branches = node.children[1..].iter().map(|branch| self.path_len(branch));
            self.parking_len += branches.max().unwrap_or(0);
        }
        let value = self.value(node)?;
        node.children.iter().try_for_each(|child| self.node(child))?;
        let number = match op {
            Op::Condition | Op::Action => node.kind.id,
            Op::Point | Op::Branch => node.point,
            Op::WhileDoElse => small(parking_at, node.at)?,
            Op::Layer => small(self.memory_len, node.at)?,
            Op::Cooldown | Op::SequenceWithMemory | Op::FallbackWithMemory => {
                small(memory_at, node.at)?
            }
            _ => 0,
        };
        let count = if is_leaf(op) { node.values.len() } else { node.children.len() };
        let fields = [
            u16::from_le_bytes([op as u8, count as u8]),
            (self.records.len() - index) as u16,
            number,
            small(self.path_len(node), node.at)?,
            value as u16,
            (value >> 16) as u16,
            self.text(node.name, node.at)?,
            self.text(&node.ports_text(), node.at)?,
        ];
        self.records[index] = bytemuck::cast(fields.map(u16::to_le_bytes));
        Ok(())
    }
}
