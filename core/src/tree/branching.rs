//! `IfThenElse` and `WhileDoElse`. Each keeps one byte: the position of its running branch, or 0.
//!
//! A condition and a branch share their room in a path. So while the condition of a `WhileDoElse`
//! runs, the branch that waits for its answer is *parked* at the end of the agent's state.

use super::node::{Record, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Blackboard, Fault, Op, Status};

/// Set in the node's byte while its branch is parked.
pub(super) const PARKED: u8 = 0x80;

/// A position at which no child is, so that choosing it fails.
const NEITHER: u8 = 3;

/// The room that the first `count` nodes need for parking, which version 1 does not store.
pub(super) fn parking_len(records: &[Record], count: usize) -> usize {
    let loops = records.iter().enumerate().take(count);
    let loops = loops.filter(|(_, record)| record.code == Op::WhileDoElse as u8);
    let room = |(at, _)| {
        let mut children = Subtree::take(&mut records.get(at..)?)?.children();
        let waits = children.next()?.records().any(|node| node.op().is_none_or(Op::can_wait));
        children.take(2).map(|branch| branch.root.path_len()).max().filter(|_| waits)
    };
    loops.filter_map(room).fold(0, usize::saturating_add)
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline(never)]
    pub(super) fn either(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let kept = self.running_child(frame, resuming);
        let (branch, parked) = kept.map_or((0, false), |kept| (kept & !PARKED, kept & PARKED != 0));
        let inner = frame.inner(1);
        let chosen = if branch != 0 && node.root.op() == Some(Op::IfThenElse) {
            branch
        } else {
            match self.tick_child(node.child(0), inner, parked || kept == Some(0)) {
                Status::Running => 0,
                Status::Success => 1,
                Status::Failure => 2,
                Status::Skipped => {
                    self.fail(node.root, Fault::SkippedCondition);
                    NEITHER
                }
            }
        };
        if let Some(running) = node.child(branch).filter(|_| branch != 0) {
            let (in_path, len) = (self.last_path + inner.at(), running.root.path_len());
            if chosen == 0 {
                if !parked {
                    self.copy(in_path, self.blackboard.parking(node.root), len);
                }
                self.keep(frame, [branch | PARKED]);
                return Status::Running;
            }
            if parked {
                self.copy(self.blackboard.parking(node.root), in_path, len);
            }
            if chosen != branch {
                self.halt(running, inner, self.last_path);
            }
        }
        self.keep(frame, [chosen]);
        match chosen {
            0 => Status::Running,
            _ => self.tick_child(node.child(chosen), inner, chosen == branch),
        }
    }

    /// Halts the condition if it is running, and then the branch.
    pub(super) fn halt_either(&mut self, node: Subtree<'a>, frame: Frame, path: usize) {
        let [kept] = self.load(path + frame.at());
        let branch = kept & !PARKED;
        if let Some(parked) = node.child(branch).filter(|_| kept != branch && branch != 0) {
            self.halt_child(node, 0, frame, path);
            self.copy(
                self.blackboard.parking(node.root),
                path + frame.inner(1).at(),
                parked.root.path_len(),
            );
        }
        self.halt_child(node, branch, frame, path);
    }
}

impl Blackboard<'_> {
    /// Where in the state a node parks its branch.
    pub(super) fn parking(&self, node: &Record) -> usize {
        let offset = match self.tree.version {
            1 => parking_len(self.tree.records, self.tree.index_of(node).into()),
            _ => node.number().into(),
        };
        self.state.len().saturating_sub(self.tree.parking_len.into()) + offset
    }
}
