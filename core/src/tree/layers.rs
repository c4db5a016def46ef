//! Points, and the branches that an agent's layers lay there. A point keeps the position of its
//! running layer in one byte.

use super::node::{Record, Siblings, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Status};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// The branch that a layer lays at a point, and the size of the layer's lasting memory.
    #[inline]
    pub(super) fn branch(&self, layer: u16, point: &Record) -> (Option<Subtree<'a>>, usize) {
        let Some(layer) = self.tree.layer(layer) else { return (None, 0) };
        let found = layer
            .children()
            .take(u8::MAX.into())
            .find(|branch| branch.root.number() == point.number());
        (found, layer.root.number().into())
    }

    /// Whether any of the agent's layers may have a branch at a point.
    #[inline]
    pub(super) fn has_branch(&self, point: &Record) -> bool {
        self.points >> (point.number() % 32) & 1 != 0
    }

    #[inline(never)]
    pub(super) fn point(&mut self, point: &'a Record, frame: Frame, resuming: bool) -> Status {
        let running = self.running_child(frame, resuming);
        let outer_memory = self.memory;
        let mut memory = outer_memory + usize::from(self.tree.memory_len);
        // Taken away meanwhile, so that a point inside a branch cannot lead back to the branch.
        let layers = core::mem::take(&mut self.layers);
        let mut outcome = None;
        for (position, &layer) in (0..u8::MAX).zip(layers) {
            let (branch, memory_len) = self.branch(layer, point);
            if let Some(branch) = branch {
                self.memory = memory;
                let resumed = running == Some(position);
                let shortcuts = self.agent.shortcuts().filter(|_| !resumed);
                let status = match shortcuts {
                    Some(known) if self.passes_over(&mut branch.children(), known) => {
                        Status::Failure
                    }
                    _ => self.tick_child(branch.child(0), frame.inner(1), resumed),
                };
                self.agent.visited(self.tree.index_of(branch.root), status);
                if status != Status::Failure {
                    outcome = Some((position, status));
                    break;
                }
            }
            memory += memory_len;
        }
        (self.layers, self.memory) = (layers, outer_memory);
        let Some((position, status)) = outcome else { return Status::Failure };
        if running.is_some_and(|running| running > position) {
            self.interrupt(point, Siblings::NONE, frame);
        }
        self.keep(frame, [position]);
        status
    }
}
