//! Sequences and fallbacks in general: those that yield, catch, or have a child that may be
//! skipped. `composites` has the quick forms of the plain ones.

use super::encoding::Shape;
use super::node::Subtree;
use super::script::truth;
use super::tick::{Frame, Walk};
use super::{Agent, Op, Status};

/// The flags that follow such a node's position in a path.
pub(super) const CHILD_RUNS: u8 = 1;
/// Some child was not skipped, so neither will the node be.
pub(super) const HAS_RUN: u8 = 2;

const TURN_LEN: usize = Shape::Turn.own_len(0);

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline(never)]
    pub(super) fn in_turn(
        &mut self,
        op: Op,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let go_on =
            Status::from(!matches!(op, Op::Fallback | Op::FallbackWithMemory | Op::AsyncFallback));
        let yields = matches!(op, Op::AsyncSequence | Op::AsyncFallback);
        let memory = matches!(op, Op::SequenceWithMemory | Op::FallbackWithMemory)
            .then(|| self.memory + usize::from(node.root.number()));
        let [first, mut flags] = self.kept(frame, resuming).unwrap_or_else(|| {
            let [first] = memory.map_or([0], |memory| self.load(memory));
            [first, if first > 0 { HAS_RUN } else { 0 }]
        });
        let steps = node.root.count().saturating_sub((op == Op::TryCatch).into());
        if op == Op::TryCatch && first == steps {
            return self.catch(node, frame, resuming);
        }
        let mut outcome = None;
        for (position, child) in node.numbered().take(steps.into()).skip(first.into()) {
            let was_running = flags & CHILD_RUNS != 0;
            flags &= !CHILD_RUNS;
            let status = self.tick_child(Some(child), frame.inner(TURN_LEN), was_running);
            if status == go_on {
                flags |= HAS_RUN;
                if yields && !was_running && position + 1 < steps {
                    self.keep(frame, [position + 1, flags]);
                    return Status::Running;
                }
            } else if status == Status::Failure && op == Op::TryCatch {
                return self.catch(node, frame, false);
            } else if status != Status::Skipped {
                self.keep(frame, [position, flags | CHILD_RUNS]);
                outcome = Some((status, position));
                break;
            }
        }
        let at_the_end = if flags & HAS_RUN != 0 { go_on } else { Status::Skipped };
        let (status, reached) = outcome.unwrap_or((at_the_end, 0));
        if let Some(memory) = memory {
            self.store(memory, [reached]);
        }
        status
    }

    /// Ticks the last child of a `TryCatch`.
    fn catch(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let last = node.root.count().saturating_sub(1);
        self.keep(frame, [last, CHILD_RUNS]);
        match self.tick_child(node.child(last), frame.inner(TURN_LEN), resuming) {
            Status::Running => Status::Running,
            _ => Status::Failure,
        }
    }

    /// Gives one tick to the catch of a node that has been halted, if it asks for that.
    #[cold]
    pub(super) fn catch_on_halt(&mut self, node: Subtree<'a>, frame: Frame, path: usize) {
        let was_trying = self.load(path + frame.at()) != [node.root.count().saturating_sub(1)];
        if was_trying && self.port(node.root, 0).and_then(truth) == Ok(true) {
            // The other path may hold the interrupter by now, and this one is finished with.
            let paths = (self.last_path, self.next_path);
            (self.last_path, self.next_path) = (path, path);
            if self.catch(node, frame, false) == Status::Running {
                self.halt_below(node, frame, path);
            }
            (self.last_path, self.next_path) = paths;
        }
    }

    /// A reactive node with a child that may be skipped.
    #[inline(never)]
    pub(super) fn react_in_turn(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let running = self.running_child(frame, resuming);
        let mut at_the_end = Status::Skipped;
        for (position, child) in node.numbered() {
            let status = self.tick_child(Some(child), frame.inner(1), running == Some(position));
            if status == go_on {
                at_the_end = go_on;
            } else if status != Status::Skipped {
                if let Some(later) = running.filter(|&running| running > position) {
                    self.halt_child(node, later, frame, self.last_path);
                }
                self.keep(frame, [position]);
                return status;
            }
        }
        at_the_end
    }
}
