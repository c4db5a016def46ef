//! Reading a state between ticks: which nodes are running, and how long timers have left.

use super::branching::PARKED;
use super::cells::{Cells, load};
use super::encoding::{Shape, memory_len};
use super::node::{Record, Subtree};
use super::timers::Timer;
use super::turns::CHILD_RUNS;
use super::{Instance, MAX_DEPTH, Op, Status};

impl Shape {
    /// The position of the one running child of a node whose bytes are at `at`.
    #[inline]
    pub(super) fn running_child(self, state: &Cells, at: usize) -> Option<u8> {
        let byte = |offset| load::<1>(state, at + offset)[0];
        match self {
            Self::Plain => Some(0),
            Self::Counter | Self::Timer => (byte(4) != 0).then_some(0),
            Self::Turn => (byte(1) & CHILD_RUNS != 0).then_some(byte(0)),
            _ => Some(byte(0)),
        }
    }
}

/// A running node, and where its bytes are in the state.
#[derive(Clone, Copy)]
pub(super) struct Running<'a> {
    pub(super) node: Subtree<'a>,
    pub(super) at: usize,
    pub(super) depth: u8,
    /// Whether it is in a layer, where a point would be a fault of the tree's bytes.
    in_layer: bool,
}

impl<'a> Running<'a> {
    pub(super) fn below(self, node: Subtree<'a>, at: usize) -> Self {
        let in_layer = self.in_layer || self.node.root.shape() == Shape::Point;
        Self { node, at, depth: self.depth + 1, in_layer }
    }

    /// Each child of a node whose children run side by side.
    pub(super) fn side_by_side(self) -> impl Iterator<Item = Self> {
        let mut next = self.at + self.node.numbered().count();
        self.node.numbered().map(move |(_, child)| {
            next += child.root.path_len();
            self.below(child, next - child.root.path_len())
        })
    }
}

impl<'a> Instance<'a> {
    /// Visits each running node, parents first.
    pub fn for_each_running(&self, mut visit: impl FnMut(u16)) {
        self.walk_running(&mut |running| visit(self.blackboard.tree.index_of(running.node.root)));
    }

    /// Visits each `Timeout`, `Delay`, `Sleep` and `Cooldown` that has time left, with that time in
    /// milliseconds.
    pub fn for_each_timer(&self, now_ms: u64, mut visit: impl FnMut(u16, u64)) {
        let (tree, state) = (self.blackboard.tree, self.blackboard.state);
        let mut report = |record: &Record, left: u64| {
            if left > 0 {
                visit(tree.index_of(record), left);
            }
        };
        self.walk_running(&mut |Running { node, at, .. }| {
            if matches!(node.root.op(), Some(Op::Timeout | Op::Delay | Op::Sleep)) {
                report(node.root, Timer::load(node.root, state, at, now_ms).left(now_ms).into());
            }
        });
        for (node, at) in self.lasting().filter(|(node, _)| node.root.op() == Some(Op::Cooldown)) {
            report(node.root, u64::from_le_bytes(load(state, at)).saturating_sub(now_ms));
        }
    }

    pub(super) fn root(&self) -> Running<'a> {
        Running {
            node: self.blackboard.tree.main,
            at: self.flags().last_path,
            depth: 0,
            in_layer: false,
        }
    }

    pub(super) fn walk_running(&self, visit: &mut dyn FnMut(Running<'a>)) {
        if self.is_running() {
            self.walk_from(self.root(), visit);
        }
    }

    fn walk_from(&self, running: Running<'a>, visit: &mut dyn FnMut(Running<'a>)) {
        if running.depth >= MAX_DEPTH {
            return;
        }
        visit(running);
        let (Running { node, at, .. }, state) = (running, self.blackboard.state);
        let (shape, [first]) = (node.root.shape(), load(state, at));
        let mut descend = |child: Option<Subtree<'a>>, at: usize| {
            child.into_iter().for_each(|child| self.walk_from(running.below(child, at), visit));
        };
        match shape {
            Shape::Together => {
                for (position, child) in running.side_by_side().enumerate() {
                    if load(state, at + position) == [Status::Running as u8] {
                        descend(Some(child.node), child.at);
                    }
                }
            }
            Shape::Either if first > PARKED => {
                descend(node.child(0), at + 1);
                descend(node.child(first & !PARKED), self.blackboard.parking(node.root));
            }
            Shape::Point => descend(self.branch_below(running, first.into()), at + 1),
            _ => {
                let child =
                    shape.running_child(state, at).and_then(|position| node.child(position));
                descend(child, at + shape.own_len(0));
            }
        }
    }

    /// What the layer at a position in the agent's list lays at a point.
    pub(super) fn branch_below(&self, point: Running<'a>, position: usize) -> Option<Subtree<'a>> {
        let layer = *self.layers.get(position).filter(|_| !point.in_layer)?;
        self.blackboard.tree.branch(layer, point.node.root).0?.child(0)
    }

    /// The main tree and each of the agent's layers, with the start of its lasting memory.
    pub(super) fn parts(&self) -> impl Iterator<Item = (Subtree<'a>, usize)> {
        self.blackboard.tree.parts(self.layers)
    }

    /// Each node that has lasting memory, and where that is.
    fn lasting(&self) -> impl Iterator<Item = (Subtree<'a>, usize)> {
        let tree = self.blackboard.tree;
        self.parts().flat_map(move |(part, start)| {
            with_memory(part).map(move |node| (node, start + tree.memory_of(node.root)))
        })
    }
}

/// The nodes of the main tree or of a layer that have lasting memory.
pub(super) fn with_memory(part: Subtree<'_>) -> impl Iterator<Item = Subtree<'_>> {
    part.subtrees().filter(|node| node.root.op().is_some_and(|op| memory_len(op) > 0))
}
