//! Points, and the branches that an agent's layers lay there. A point keeps the position of its
//! running layer in one byte.

use super::node::{Record, Siblings, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Status, Tree};

impl<'a> Tree<'a> {
    /// The branch that a layer lays at a point, and the size of the layer's lasting memory.
    #[inline]
    pub(super) fn branch(&self, layer: u16, point: &Record) -> (Option<Subtree<'a>>, usize) {
        let Some(layer) = self.layer(layer) else { return (None, 0) };
        let found = layer
            .children()
            .take(u8::MAX.into())
            .find(|branch| branch.root.number() == point.number());
        (found, layer.root.number().into())
    }

    /// The main tree and each of an agent's layers, with the start of its lasting memory.
    pub(super) fn parts(&self, layers: &[u16]) -> impl Iterator<Item = (Subtree<'a>, usize)> {
        let mut next = self.memory_at() + usize::from(self.memory_len);
        let layers = layers.iter().filter_map(|&layer| self.layer(layer)).map(move |layer| {
            let len = usize::from(layer.root.number());
            next += len;
            (layer, next - len)
        });
        core::iter::once((self.main, self.memory_at())).chain(layers)
    }
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// Whether any of the agent's layers may have a branch at a point.
    #[inline]
    pub(super) fn has_branch(&self, point: &Record) -> bool {
        self.points >> (point.number() % 32) & 1 != 0
    }

    #[inline(never)]
    pub(super) fn point(&mut self, point: &'a Record, frame: Frame, resuming: bool) -> Status {
        let (tree, running) = (self.blackboard.tree, self.running_child(frame, resuming));
        let outer_memory = self.memory;
        let mut memory = outer_memory + usize::from(tree.memory_len);
        // Taken away meanwhile, so that a point inside a branch cannot lead back to the branch.
        let layers = core::mem::take(&mut self.layers);
        let mut outcome = None;
        for (position, &layer) in (0..u8::MAX).zip(layers) {
            let (branch, memory_len) = tree.branch(layer, point);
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
                self.visited(branch.root, status);
                if matches!(status, Status::Success | Status::Running) {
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

    pub(super) fn halt_point(&mut self, point: &Record, frame: Frame, path: usize) {
        let (tree, [position]) = (self.blackboard.tree, self.load(path + frame.at()));
        let (layers, outer_memory) = (core::mem::take(&mut self.layers), self.memory);
        let branch =
            layers.get(usize::from(position)).and_then(|&layer| tree.branch(layer, point).0);
        if let Some((branch, (_, memory))) =
            branch.zip(tree.parts(layers).nth(usize::from(position) + 1))
        {
            self.memory = memory;
            self.halt_child(branch, 0, frame, path);
        }
        (self.layers, self.memory) = (layers, outer_memory);
    }
}
