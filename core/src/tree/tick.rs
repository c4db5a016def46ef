//! One tick of one agent: what every node needs, and the way from a node's kind to its code.

use rand_core::Rng;

use super::cells::{self, part};
use super::encoding::Source;
use super::leaves::Leaves;
use super::node::{Record, Siblings, Subtree};
use super::stamp::Flags;
use super::{Agent, Blackboard, Fault, Instance, MAX_DEPTH, Name, Op, Status, Value};

/// Where a node's bytes start in a path, and how deep the node is, packed to fit a register.
#[derive(Clone, Copy)]
pub(super) struct Frame(u32);

impl Frame {
    pub(super) const ROOT: Self = Self(0);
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
    pub(super) blackboard: Blackboard<'a>,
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
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline]
    pub(super) fn new(
        instance: &Instance<'a>,
        Flags { last_path, idle_path: next_path, .. }: Flags,
        now_ms: u64,
        rng: Option<&'a mut dyn Rng>,
        agent: &'a mut A,
    ) -> Self {
        let Instance { blackboard: Blackboard { tree, state, group, .. }, layers, points, .. } =
            *instance;
        let (blackboard, memory) =
            (Blackboard { group, ..Blackboard::new(tree, state) }, tree.memory_at());
        Self { blackboard, agent, layers, points, rng, now_ms, last_path, next_path, memory }
    }

    #[inline]
    pub(super) fn load<const N: usize>(&self, at: usize) -> [u8; N] {
        cells::load(self.blackboard.state, at)
    }

    #[inline]
    pub(super) fn store<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        cells::store(self.blackboard.state, at, bytes);
    }

    pub(super) fn copy(&mut self, from: usize, to: usize, len: usize) {
        let state = self.blackboard.state;
        cells::copy(part(state, from, len), part(state, to, len));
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
    pub(super) fn index_of(&self, record: &Record) -> u16 {
        self.blackboard.tree.index_of(record)
    }

    #[inline(always)]
    pub(super) fn leaves(&mut self) -> Leaves<'_, A> {
        Leaves { agent: self.agent, blackboard: &self.blackboard }
    }

    #[inline(always)]
    pub(super) fn visited(&mut self, record: &Record, status: Status) -> Status {
        self.leaves().visited(record, status)
    }

    #[cold]
    pub(super) fn fail(&mut self, node: &Record, fault: Fault) -> Status {
        self.leaves().fail(node, fault)
    }

    /// A parameter of a built-in node, as it is stored.
    #[inline]
    pub(super) fn source(&self, node: &Record, port: usize) -> (Source, u32) {
        self.blackboard.tree.source((node.value() as usize).saturating_add(port))
    }

    #[inline(never)]
    pub(super) fn port(&self, node: &Record, port: usize) -> Result<Value, Fault> {
        let (source, bits) = self.source(node, port);
        self.blackboard.resolve(source, bits)
    }

    /// A literal status is its code, and an entry has its name.
    pub(super) fn status_port(&self, node: &Record, port: usize) -> Result<Status, Fault> {
        const NAMES: [Name; 4] = [
            Name::new("SUCCESS"),
            Name::new("FAILURE"),
            Name::new("RUNNING"),
            Name::new("SKIPPED"),
        ];
        let code = match self.port(node, port)? {
            Value::Name(name) => {
                NAMES.iter().position(|&known| known == name).map_or(0, |at| at as u8 + 1)
            }
            code => code.whole()? as u8,
        };
        Status::from_code(code).ok_or(Fault::WrongType)
    }

    /// Ticks any node. Leaves, and the conditions that open a reactive sequence, are most of what a
    /// tick visits, so they are ticked without a call.
    #[inline(always)]
    pub(super) fn tick(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let code = node.root.code;
        let status = if code == Op::ReactiveSequence as u8 {
            self.guarded(node, frame, resuming)
        } else if code == Op::Condition as u8 {
            return self.leaves().ask_plain(node.root);
        } else if node.root.is(Op::Action) {
            return self.leaves().act(node.root, resuming);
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
        use Op::*;
        let node = children.under(root);
        let Some(op) = root.op().filter(|_| !frame.too_deep()) else { return Status::Failure };
        match op {
            Condition => self.leaves().ask_with_keys(root),
            Script | SetBlackboard | UnsetBlackboard => self.leaves().run_script(root),
            ScriptCondition => self.leaves().ask_script(root),
            WasEntryUpdated => self.has_news(root).into(),
            SequenceWithMemory | FallbackWithMemory if !root.is_general() => {
                self.remember(node, frame, resuming, (op == SequenceWithMemory).into())
            }
            Sequence | Fallback | SequenceWithMemory | FallbackWithMemory => {
                self.in_turn(op, node, frame, resuming)
            }
            AsyncSequence | AsyncFallback | TryCatch => self.in_turn(op, node, frame, resuming),
            ReactiveSequence | ReactiveFallback => {
                self.react_in_turn(node, frame, resuming, (op == ReactiveSequence).into())
            }
            Parallel | ParallelAll => self.parallel(node, frame, resuming),
            RandomChoice => self.random_choice(node, frame, resuming),
            UtilitySelector => self.by_utility(node, frame, resuming),
            Switch2 | Switch3 | Switch4 | Switch5 | Switch6 => self.switch(node, frame, resuming),
            IfThenElse | WhileDoElse => self.either(node, frame, resuming),
            Inverter | ForceSuccess | ForceFailure => self.force(op, node, frame, resuming),
            Repeat | KeepRunningUntilFailure => self.again(node, frame, resuming, Status::Success),
            RetryUntilSuccessful => self.again(node, frame, resuming, Status::Failure),
            LoopInt | LoopBool | LoopDouble | LoopString => self.for_each(node, frame, resuming),
            Timeout | Delay | Sleep => self.timed(op, node, frame, resuming),
            Cooldown => self.cooldown(node, frame, resuming),
            RunOnce => self.run_once(node, frame, resuming),
            Precondition | SkipUnlessUpdated | WaitValueUpdate => {
                self.gate(op, node, frame, resuming)
            }
            Scripted => self.scripted(node, frame, resuming),
            Control | Decorator => self.control(node, frame, resuming),
            AlwaysSuccess => Status::Success,
            AlwaysFailure | Action | Point | Layer | Branch => Status::Failure,
        }
    }
}
