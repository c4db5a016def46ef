//! A record of each tick, as bytes for the game to write to a file or send to a debugger.
//!
//! A trace is a run of blobs of kind `TRAC`: a tree, then ticks of it, then perhaps another tree. A
//! tick holds what happened and the agent's state afterwards, from which a reader gets the running
//! nodes, the timers and the entries. So each tick stands alone, and any may be left out.
//!
//! ```
//! # use tacit_core::rand_core::SeedableRng;
//! # use tacit_core::tree::{Agent, Event, Leaf, Status, Tree};
//! use tacit_core::tree::trace::{Record, Trace};
//!
//! # struct Guard;
//! # impl Agent for Guard {
//! #     fn condition(&mut self, _: Leaf<'_>) -> bool { false }
//! #     fn action(&mut self, _: Leaf<'_>, _: bool) -> Status { Status::Running }
//! # }
//! # let compiled = include_bytes!("../../../tests/formats/tree-v1.tree");
//! # let mut rng = tacit_core::rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
//! let tree = Tree::open(compiled)?;
//! let mut state = vec![0; tree.state_len(&[])?];
//! let mut buffer = [0; 4096];
//! let mut trace = Trace::new(&mut buffer);
//! trace.add_tree(compiled)?;
//! trace.tick(7, &tree.bind(&mut state, &[])?, 0, &mut rng, &mut Guard);
//!
//! let mut bytes = trace.bytes(); // to write or send, before `trace.clear()`
//! assert!(matches!(Record::take(&mut bytes)?, Some(Record::Tree(_))));
//! let Some(Record::Tick(tick)) = Record::take(&mut bytes)? else { panic!() };
//! assert_eq!(tick.agent, 7);
//! assert_eq!(tick.events().last(), Some(Event::Ticked { node: 0, status: Status::Running }));
//! # Ok::<(), tacit_core::tree::Error>(())
//! ```

use rand_core::Rng;

use super::cells::{self, Byte};
use super::{Agent, Control, Error, Event, Fault, Instance, Key, Leaf, Status, Step};
use crate::format::{self, HEADER_LEN, Header, Kind, Reader};

/// The kind and format version of each record of a trace.
pub const KIND: Kind = Kind::new(*b"TRAC", 1);

/// The first byte of a record's payload.
const TREE: u8 = 1;
const TICK: u8 = 2;

const EVENT_LEN: usize = 8;

/// Faults are stored by their position here, so it only grows at the end.
const FAULTS: [Fault; 10] = [
    Fault::Empty(Key::from_index(0)),
    Fault::WrongType,
    Fault::Overflow,
    Fault::Fraction,
    Fault::DivisionByZero,
    Fault::OutOfRange,
    Fault::SkippedCondition,
    Fault::NoSuchEntry,
    Fault::BadStep,
    Fault::Malformed,
];

fn encode(event: Event) -> [u8; EVENT_LEN] {
    let (kind, node, detail, extra) = match event {
        Event::Ticked { node, status } => (1, node, status as u8, 0),
        Event::Halted { node } => (2, node, 0, 0),
        Event::Faulted { node, fault: Fault::Empty(key) } => (3, node, 0, key.index().into()),
        Event::Faulted { node, fault } => {
            (3, node, FAULTS.iter().position(|&known| known == fault).unwrap_or(0) as u8, 0)
        }
        Event::Scored { node, score } => (4, node, 0, score.to_bits()),
    };
    let ([low, high], [a, b, c, d]) = (node.to_le_bytes(), extra.to_le_bytes());
    [kind, detail, low, high, a, b, c, d]
}

fn decode(&[kind, detail, low, high, a, b, c, d]: &[u8; EVENT_LEN]) -> Option<Event> {
    let (node, extra) = (u16::from_le_bytes([low, high]), u32::from_le_bytes([a, b, c, d]));
    Some(match (kind, detail) {
        (1, _) => Event::Ticked { node, status: Status::from_code(detail)? },
        (2, _) => Event::Halted { node },
        (3, 0) => Event::Faulted { node, fault: Fault::Empty(Key::from_index(extra as u16)) },
        (3, _) => Event::Faulted { node, fault: *FAULTS.get(usize::from(detail))? },
        (4, _) => Event::Scored { node, score: f32::from_bits(extra) },
        _ => return None,
    })
}

/// Writes a trace into the game's buffer, in whole records.
#[derive(Debug)]
pub struct Trace<'a> {
    buffer: &'a mut [u8],
    /// The length of the whole records.
    len: usize,
    /// The end of the record that is being written, which may be past that of the buffer.
    end: usize,
    dropped: u32,
}

impl<'a> Trace<'a> {
    /// Starts an empty trace. A tick takes 47 bytes, 8 for each event, and the agent's state.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self::resume(buffer, 0)
    }

    /// Goes on with a buffer that already has `len` bytes of a trace.
    pub fn resume(buffer: &'a mut [u8], len: usize) -> Self {
        let len = len.min(buffer.len());
        Self { buffer, len, end: len, dropped: 0 }
    }

    /// What has been recorded since the last [`clear`](Self::clear).
    pub fn bytes(&self) -> &[u8] {
        self.buffer.get(..self.len).unwrap_or_default()
    }

    /// Empties the buffer, once its bytes have been written or sent.
    pub fn clear(&mut self) {
        (self.len, self.end) = (0, 0);
    }

    /// How many ticks were left out because the buffer was full.
    pub fn dropped(&self) -> u32 {
        self.dropped
    }

    /// Records a compiled tree, which must come before its ticks. It takes 25 bytes more than that.
    pub fn add_tree(&mut self, compiled: &[u8]) -> Result<(), Error> {
        self.begin(TREE);
        self.put(compiled);
        Ok(self.seal()?)
    }

    /// As [`Instance::tick`], and records the tick under the game's own number for the agent.
    pub fn tick<A: Agent + ?Sized, R: Rng>(
        &mut self,
        agent_id: u32,
        instance: &Instance<'_>,
        now_ms: u64,
        rng: &mut R,
        agent: &mut A,
    ) -> Status {
        self.begin_tick();
        let status = instance.tick(now_ms, rng, &mut Traced { trace: self, agent });
        self.end_tick(agent_id, instance, now_ms);
        status
    }

    /// Starts the record of a tick that the game runs itself.
    pub fn begin_tick(&mut self) {
        self.begin(TICK);
    }

    /// Adds to that record what [`Agent::visited`] or [`Agent::event`] was told.
    pub fn add_event(&mut self, event: Event) {
        self.put(&encode(event));
    }

    /// Ends that record, with the agent as the tick has left it.
    pub fn end_tick(&mut self, agent_id: u32, instance: &Instance<'_>, now_ms: u64) {
        let blackboard = instance.blackboard();
        // A zero ends the events.
        self.put(&[0, instance.layers.len() as u8]);
        self.put(&blackboard.tree.fingerprint.to_le_bytes());
        self.put(&agent_id.to_le_bytes());
        self.put(&now_ms.to_le_bytes());
        self.put(&(blackboard.state.len() as u32).to_le_bytes());
        instance.layers.iter().for_each(|layer| self.put(&layer.to_le_bytes()));
        self.put(blackboard.state);
        self.put(blackboard.group);
        if self.seal().is_err() {
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    fn begin(&mut self, kind: u8) {
        self.end = self.len.saturating_add(HEADER_LEN);
        self.put(&[kind]);
    }

    fn put(&mut self, bytes: &[impl Byte]) {
        cells::copy(bytes, cells::cells(self.buffer.get_mut(self.end..).unwrap_or_default()));
        self.end = self.end.saturating_add(bytes.len());
    }

    fn seal(&mut self) -> Result<(), format::Error> {
        let end = core::mem::replace(&mut self.end, self.len);
        format::seal(KIND, self.buffer.get_mut(self.len..end).ok_or(format::Error::NoRoom)?)?;
        (self.len, self.end) = (end, end);
        Ok(())
    }
}

/// An agent whose ticks are recorded. One that is not wrapped in this pays nothing for tracing.
struct Traced<'t, 'a, A: ?Sized> {
    trace: &'t mut Trace<'a>,
    agent: &'t mut A,
}

impl<A: Agent + ?Sized> Agent for Traced<'_, '_, A> {
    fn timer(&mut self, left_ms: u64) {
        self.agent.timer(left_ms);
    }

    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.agent.condition(leaf)
    }

    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        self.agent.action(leaf, starting)
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.agent.halt(leaf);
    }

    fn control(&mut self, node: Leaf<'_>, control: &mut Control) -> Option<Step> {
        self.agent.control(node, control)
    }

    fn visited(&mut self, node: u16, status: Status) {
        self.trace.add_event(Event::Ticked { node, status });
        self.agent.visited(node, status);
    }

    fn event(&mut self, event: Event) {
        self.trace.add_event(event);
        self.agent.event(event);
    }
}

/// One record of a trace.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Record<'a> {
    /// A compiled tree, for [`Tree::open`](super::Tree::open).
    Tree(&'a [u8]),
    /// One tick of one agent.
    Tick(Tick<'a>),
}

/// One tick of one agent. To see its running nodes, timers and entries, [bind](super::Tree::bind) a
/// copy of its state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// The [fingerprint](super::Tree::fingerprint) of its tree.
    pub tree: u32,
    /// The game's number for the agent.
    pub agent: u32,
    /// The clock that it was given.
    pub now_ms: u64,
    /// The agent's state afterwards.
    pub state: &'a [u8],
    /// The bytes of its group afterwards, or none.
    pub group: &'a [u8],
    layers: &'a [[u8; 2]],
    events: &'a [[u8; EVENT_LEN]],
}

impl<'a> Record<'a> {
    /// Checks the first record of `bytes` and takes it from their front. If they hold only the start
    /// of one, they are left as they are, and there is none.
    pub fn take(bytes: &mut &'a [u8]) -> Result<Option<Self>, Error> {
        let header = match Header::read(KIND, bytes) {
            Err(format::Error::Truncated) => return Ok(None),
            header => header?,
        };
        let len = usize::try_from(header.payload_len).unwrap_or(usize::MAX);
        let Some((blob, rest)) = bytes.split_at_checked(len.saturating_add(HEADER_LEN)) else {
            return Ok(None);
        };
        let record = match format::open(KIND, blob)?.1 {
            [TREE, tree @ ..] => Self::Tree(tree),
            [TICK, tick @ ..] => Self::Tick(Tick::read(tick).map_err(|_| format::Error::Altered)?),
            _ => return Err(format::Error::Altered.into()),
        };
        *bytes = rest;
        Ok(Some(record))
    }
}

impl<'a> Tick<'a> {
    fn read(payload: &'a [u8]) -> Result<Self, format::Error> {
        let count = payload.iter().step_by(EVENT_LEN).take_while(|&&kind| kind != 0).count();
        let mut reader = Reader::new(payload);
        let events = reader.take(count * EVENT_LEN)?.as_chunks().0;
        let [_, layers] = reader.array()?;
        let (tree, agent, now_ms, len) =
            (reader.u32()?, reader.u32()?, reader.u64()?, reader.u32()?);
        let layers = reader.take(2 * usize::from(layers))?.as_chunks().0;
        let state = reader.take(len as usize)?;
        Ok(Self { tree, agent, now_ms, state, group: reader.rest, layers, events })
    }

    /// The agent's layers.
    pub fn layers(&self) -> impl Iterator<Item = u16> + use<'a> {
        self.layers.iter().map(|layer| u16::from_le_bytes(*layer))
    }

    /// What happened, in order. A node's status comes after those of its children.
    pub fn events(&self) -> impl Iterator<Item = Event> + use<'a> {
        self.events.iter().filter_map(decode)
    }
}
