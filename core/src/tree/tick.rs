//! One tick of one agent.
//!
//! An agent's state is a byte of flags, two *paths* and its lasting memory. A path holds what the
//! running nodes need to go on, each node's bytes after its parent's, so siblings share their room.
//! A tick reads the last tick's path and writes the other. That is why a reactive node can try an
//! earlier child and still find the later one intact, to resume it or to halt it.

use rand_core::Rng;

use super::node::{Record, Siblings, Subtree};
use super::{Agent, Error, Leaf, MAX_DEPTH, Op, Status, Tree};

const RUNNING: u8 = 1;
const SECOND_PATH: u8 = 2;

impl Tree<'_> {
    /// Ticks one agent. A tree that succeeds or fails starts afresh on the next tick.
    ///
    /// `layers` must stay the same from tick to tick: to change them, [`halt`](Self::halt) the
    /// agent and zero its state. `now_ms` is any clock that does not go back.
    #[inline]
    pub fn tick<A: Agent + ?Sized, R: Rng>(
        &self,
        state: &mut [u8],
        layers: &[u16],
        now_ms: u64,
        rng: &mut R,
        agent: &mut A,
    ) -> Result<Status, Error> {
        let (mut walk, flags) = Walk::new(self, state, layers, agent)?;
        let main = self.main().ok_or(Error::Malformed)?;
        walk.now_ms = now_ms;
        walk.rng = Some(rng);
        let resuming = flags & RUNNING != 0;
        // The usual root is ticked without a call.
        let status = if main.root.code == Op::ReactiveFallback as u8 {
            let status = walk.react::<false>(main.children(), 0, Frame::ROOT, resuming);
            walk.visited(main.root, status)
        } else {
            walk.tick_child(Some(main), Frame::ROOT, resuming)
        };
        walk.store(0, [(!flags & SECOND_PATH) | u8::from(status == Status::Running)]);
        Ok(status)
    }

    /// Interrupts whatever an agent is running. Cooldowns and remembered places are kept.
    pub fn halt<A: Agent + ?Sized>(
        &self,
        state: &mut [u8],
        layers: &[u16],
        agent: &mut A,
    ) -> Result<(), Error> {
        let (mut walk, flags) = Walk::new(self, state, layers, agent)?;
        if flags & RUNNING != 0 {
            walk.halt(self.main().ok_or(Error::Malformed)?, Frame::ROOT, walk.last_path);
            walk.store(0, [flags & !RUNNING]);
        }
        Ok(())
    }
}

/// Where a node's bytes start in a path, and how deep the node is, packed to fit a register.
#[derive(Clone, Copy)]
pub(super) struct Frame(u32);

impl Frame {
    const ROOT: Self = Self(0);
    const LEVEL: u32 = 1 << 24;

    /// The frame of a child, after `len` bytes.
    #[inline]
    pub(super) fn inner(self, len: usize) -> Self {
        Self(self.0.wrapping_add(Self::LEVEL + len as u32))
    }

    /// The frame of a sibling that runs at the same time as this one.
    pub(super) fn beside(self, len: usize) -> Self {
        Self(self.0.saturating_add(len as u32))
    }

    #[inline]
    pub(super) fn too_deep(self) -> bool {
        self.0 >= u32::from(MAX_DEPTH) * Self::LEVEL
    }

    #[inline]
    pub(super) fn at(self) -> usize {
        (self.0 % Self::LEVEL) as usize
    }
}

pub(super) struct Walk<'a, A: ?Sized> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) agent: &'a mut A,
    pub(super) layers: &'a [u16],
    /// A bit for each point at which those layers have a branch, by its number modulo 32.
    pub(super) points: u32,
    pub(super) rng: Option<&'a mut dyn Rng>,
    pub(super) now_ms: u64,
    pub(super) last_path: usize,
    pub(super) next_path: usize,
    /// Where the lasting memory of the main tree, or of the layer being ticked, starts.
    pub(super) memory: usize,
    pub(super) state: &'a mut [u8],
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline]
    fn new(
        tree: &'a Tree<'a>,
        state: &'a mut [u8],
        layers: &'a [u16],
        agent: &'a mut A,
    ) -> Result<(Self, u8), Error> {
        let (len, points) = tree.survey(layers)?;
        let state = state.get_mut(..len).ok_or(Error::StateTooShort)?;
        let flags = state.first().copied().unwrap_or_default();
        let second = 1 + usize::from(tree.path_len);
        let (last_path, next_path) =
            if flags & SECOND_PATH == 0 { (1, second) } else { (second, 1) };
        let (memory, rng, now_ms) = (tree.memory_at(), None, 0);
        Ok((
            Self { tree, agent, layers, points, rng, now_ms, last_path, next_path, memory, state },
            flags,
        ))
    }

    #[inline]
    pub(super) fn load<const N: usize>(&self, at: usize) -> [u8; N] {
        self.state.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }

    #[inline]
    pub(super) fn store<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        if let Some(room) = self.state.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
            *room = bytes;
        }
    }

    /// What a node kept on the last tick, if it is `resuming`.
    #[inline]
    pub(super) fn kept<const N: usize>(&self, frame: Frame, resuming: bool) -> Option<[u8; N]> {
        resuming.then(|| self.load(self.last_path + frame.at()))
    }

    #[inline]
    pub(super) fn keep<const N: usize>(&mut self, frame: Frame, bytes: [u8; N]) {
        self.store(self.next_path + frame.at(), bytes);
    }

    #[inline]
    pub(super) fn leaf(&self, record: &'a Record) -> Leaf<'a> {
        Leaf { tree: self.tree, record }
    }

    #[inline(always)]
    pub(super) fn visited(&mut self, record: &Record, status: Status) -> Status {
        self.agent.visited(self.tree.index_of(record), status);
        status
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, condition: &'a Record) -> Status {
        let holds = self.agent.condition(self.leaf(condition));
        self.visited(condition, holds.into())
    }

    #[inline(always)]
    pub(super) fn act(&mut self, action: &'a Record, resuming: bool) -> Status {
        let status = self.agent.action(self.leaf(action), !resuming);
        self.visited(action, status)
    }

    /// Ticks any node. Leaves, and the conditions that open a reactive sequence, are most of what a
    /// tick visits, so they are ticked without a call.
    #[inline(always)]
    pub(super) fn tick(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let code = node.root.code;
        let status = if code == Op::ReactiveSequence as u8 {
            self.guarded(node, frame, resuming)
        } else if code == Op::Condition as u8 {
            return self.ask(node.root);
        } else if code == Op::Action as u8 {
            return self.act(node.root, resuming);
        } else {
            self.composite(node.root, node.children(), frame, resuming)
        };
        self.visited(node.root, status)
    }

    /// As [`Self::tick`], for rarer nodes, where small code matters more than speed.
    #[inline(never)]
    pub(super) fn tick_child(
        &mut self,
        child: Option<Subtree<'a>>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        child.map_or(Status::Failure, |child| self.tick(child, frame, resuming))
    }

    /// A node is passed in two parts, which fit in registers. Each arm is a jump, not a call.
    #[inline(never)]
    pub(super) fn composite(
        &mut self,
        root: &'a Record,
        children: Siblings<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        if root.code == Op::ReactiveFallback as u8 {
            self.reactive::<false>(children, 0, frame, resuming)
        } else if root.code == Op::Sequence as u8 || root.code == Op::Fallback as u8 {
            self.in_order(children, (root.code == Op::Sequence as u8).into(), frame, resuming)
        } else if root.code != Op::Point as u8 {
            self.other(root, children, frame, resuming)
        } else if self.has_branch(root) {
            self.point(root, frame, resuming)
        } else {
            Status::Failure
        }
    }

    #[inline(never)]
    fn other(
        &mut self,
        root: &'a Record,
        children: Siblings<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let node = children.under(root);
        match node.root.op().filter(|_| !frame.too_deep()) {
            Some(Op::SequenceWithMemory) => self.remember(node, frame, resuming, Status::Success),
            Some(Op::FallbackWithMemory) => self.remember(node, frame, resuming, Status::Failure),
            Some(Op::Parallel | Op::ParallelAll) => self.parallel(node, frame, resuming),
            Some(Op::RandomChoice) => self.random_choice(node, frame, resuming),
            Some(Op::IfThenElse | Op::WhileDoElse) => self.either(node, frame, resuming),
            Some(op) => self.decorator(op, node, frame, resuming),
            None => Status::Failure,
        }
    }
}
