//! Telling the running actions under a node that they have been interrupted.

use super::decorators::COUNTER_LEN;
use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Op};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// Halts a running node, whose bytes are in the path that starts at `path`.
    #[inline(never)]
    pub(super) fn halt(&mut self, node: Subtree<'a>, frame: Frame, path: usize) {
        let Some(op) = node.root.op().filter(|_| !frame.too_deep()) else { return };
        let [position] = self.load(path + frame.at());
        match op {
            Op::Action => self.agent.halt(self.leaf(node.root)),
            Op::Parallel | Op::ParallelAll => self.halt_parallel(node, frame, path, u8::MAX),
            Op::WhileDoElse => self.halt_either(node, frame, path),
            Op::Point => {
                let layers = core::mem::take(&mut self.layers);
                let layer = layers.get(usize::from(position));
                if let Some(branch) = layer.and_then(|&layer| self.branch(layer, node.root).0) {
                    self.halt_child(branch, 0, frame, path);
                }
                self.layers = layers;
            }
            Op::Inverter | Op::ForceSuccess | Op::ForceFailure | Op::Cooldown => {
                if let Some(child) = node.child(0) {
                    self.halt(child, frame.inner(0), path);
                }
            }
            Op::Repeat
            | Op::RetryUntilSuccessful
            | Op::KeepRunningUntilFailure
            | Op::Timeout
            | Op::Delay => {
                let [.., child_runs] = self.load::<COUNTER_LEN>(path + frame.at());
                if let Some(child) = node.child(0).filter(|_| child_runs != 0) {
                    self.halt(child, frame.inner(COUNTER_LEN), path);
                }
            }
            _ => self.halt_child(node, position, frame, path),
        }
    }

    /// Halts one child of a node that keeps one byte.
    #[inline(never)]
    pub(super) fn halt_child(&mut self, node: Subtree<'a>, child: u8, frame: Frame, path: usize) {
        if let Some(child) = node.child(child) {
            self.halt(child, frame.inner(1), path);
        }
    }
}
