//! Telling the running nodes under a node that they have been interrupted, innermost first.

use super::encoding::Shape;
use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Event, Fault, Op, Status};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// Halts a running node, whose bytes are in the path that starts at `path`.
    #[inline(never)]
    pub(super) fn halt(&mut self, node: Subtree<'a>, frame: Frame, path: usize) {
        let Some(op) = node.root.op().filter(|_| !frame.too_deep()) else { return };
        if op != Op::Action {
            self.halt_below(node, frame, path);
        }
        match op {
            Op::Action | Op::Control | Op::Decorator => self.leaves().halt(node.root),
            Op::Scripted => self.run_on_halted(node.root),
            Op::TryCatch => self.catch_on_halt(node, frame, path),
            _ => {}
        }
        self.agent.event(Event::Halted { node: self.index_of(node.root) });
    }

    /// Halts whatever a running node has left running.
    #[inline(never)]
    pub(super) fn halt_below(&mut self, node: Subtree<'a>, frame: Frame, path: usize) {
        let shape = node.root.shape();
        match shape {
            Shape::Together => self.halt_together(node, frame, path, u8::MAX),
            Shape::Either => self.halt_either(node, frame, path),
            Shape::Point => self.halt_point(node.root, frame, path),
            _ => {
                let running = shape.running_child(self.blackboard.state, path + frame.at());
                if let Some(child) = running.and_then(|position| node.child(position)) {
                    self.halt(child, frame.inner(shape.own_len(0)), path);
                }
            }
        }
    }

    /// Halts one child of a node that keeps one byte.
    #[inline(never)]
    pub(super) fn halt_child(&mut self, node: Subtree<'a>, child: u8, frame: Frame, path: usize) {
        if let Some(child) = node.child(child) {
            self.halt(child, frame.inner(1), path);
        }
    }

    /// Fails a node that has ticked no child yet, and halts what it had left running.
    #[cold]
    pub(super) fn abandon(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        fault: Fault,
    ) -> Status {
        if resuming {
            self.halt_below(node, frame, self.last_path);
        }
        self.fail(node.root, fault)
    }
}
