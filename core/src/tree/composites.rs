//! Nodes that choose among children. Each keeps the position of its running child in one byte;
//! a parallel node keeps one status for each child.

use super::node::{Record, Siblings, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Op, Status};
use crate::random;

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline]
    fn running_child(&self, frame: Frame, resuming: bool) -> Option<u8> {
        self.kept(frame, resuming).map(|[position]| position)
    }

    /// A reactive sequence. Most go no further than the conditions that they open with.
    #[inline(always)]
    pub(super) fn guarded(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let (mut children, mut position) = (node.children(), 0);
        while let Some(condition) = children.next_condition() {
            if self.ask(condition) == Status::Failure {
                if resuming {
                    self.interrupt(node.root, node.children(), frame);
                }
                return Status::Failure;
            }
            position += 1;
        }
        // Nothing else in the sequence can have been running.
        let Some(action) = children.last_action() else {
            return self.reactive::<true>(children, position, frame, resuming);
        };
        self.keep(frame, [position as u8]);
        self.act(action, resuming)
    }

    #[cold]
    #[inline(never)]
    fn interrupt(&mut self, root: &'a Record, children: Siblings<'a>, frame: Frame) {
        self.halt(children.under(root), frame, self.last_path);
    }

    #[inline(never)]
    pub(super) fn reactive<const SEQUENCE: bool>(
        &mut self,
        children: Siblings<'a>,
        position: usize,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        self.react::<SEQUENCE>(children, position, frame, resuming)
    }

    /// Ticks the `children` of a reactive node, the first of which is at `position`.
    #[inline(always)]
    pub(super) fn react<const SEQUENCE: bool>(
        &mut self,
        mut children: Siblings<'a>,
        mut position: usize,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        if frame.too_deep() {
            return Status::Failure;
        }
        let go_on = Status::from(SEQUENCE);
        let running = self.running_child(frame, resuming).map_or(usize::MAX, usize::from);
        while let Some(child) = children.next() {
            let status = self.tick(child, frame.inner(1), position == running);
            if status != go_on {
                if resuming && running > position {
                    self.halt_sibling(children, running - position - 1, frame);
                }
                self.keep(frame, [position as u8]);
                return status;
            }
            position += 1;
        }
        go_on
    }

    #[cold]
    fn halt_sibling(&mut self, mut siblings: Siblings<'a>, skip: usize, frame: Frame) {
        if let Some(sibling) = siblings.nth(skip) {
            self.halt(sibling, frame.inner(1), self.last_path);
        }
    }

    #[inline(never)]
    pub(super) fn in_order(
        &mut self,
        children: Siblings<'a>,
        go_on: Status,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let first = self.running_child(frame, resuming).unwrap_or(0);
        self.onwards(children, frame, (first, resuming), go_on).0
    }

    #[inline(never)]
    pub(super) fn remember(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        let [first] = self.load(memory);
        let (status, reached) = self.onwards(node.children(), frame, (first, resuming), go_on);
        self.store(memory, [reached]);
        status
    }

    /// Ticks from the `first` child, and returns the outcome and where to go on from.
    #[inline(always)]
    fn onwards(
        &mut self,
        children: Siblings<'a>,
        frame: Frame,
        (first, resuming): (u8, bool),
        go_on: Status,
    ) -> (Status, u8) {
        if frame.too_deep() {
            return (Status::Failure, 0);
        }
        let first = usize::from(first);
        for (position, child) in children.enumerate().filter(|&(position, _)| position >= first) {
            let status = self.tick(child, frame.inner(1), resuming && position == first);
            if status != go_on {
                self.keep(frame, [position as u8]);
                return (status, position as u8);
            }
        }
        (go_on, 0)
    }

    #[inline(never)]
    pub(super) fn parallel(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let children = u32::from(node.root.count());
        let (to_succeed, to_fail) = (node.root.value() & 0xffff, node.root.value() >> 16);
        let waits_for_all = node.root.op() == Some(Op::ParallelAll);
        let (mut successes, mut failures) = (0, 0);
        for position in 0..children as usize {
            let [status] = self.kept(frame.beside(position), resuming).unwrap_or([0]);
            self.keep(frame.beside(position), [status]);
            successes += u32::from(status == Status::Success as u8);
            failures += u32::from(status == Status::Failure as u8);
        }
        let mut inner = frame.inner(children as usize);
        for (position, child) in node.numbered() {
            let own = frame.beside(position.into());
            let [before] = self.load(self.next_path + own.at());
            if before != Status::Success as u8 && before != Status::Failure as u8 {
                let status = self.tick_child(Some(child), inner, before == Status::Running as u8);
                self.keep(own, [status as u8]);
                successes += u32::from(status == Status::Success);
                failures += u32::from(status == Status::Failure);
            }
            let hopeless = failures >= to_fail || children.saturating_sub(failures) < to_succeed;
            if !waits_for_all && (successes >= to_succeed || hopeless) {
                self.halt_parallel(node, frame, self.next_path, position);
                return (successes >= to_succeed).into();
            }
            inner = inner.beside(child.root.path_len());
        }
        if successes + failures < children {
            Status::Running
        } else {
            (waits_for_all && failures < to_fail).into()
        }
    }

    #[inline(never)]
    pub(super) fn random_choice(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let mut tried = [0u8; 32];
        let mut running = self.running_child(frame, resuming);
        while let Some(position) = running.or_else(|| self.draw(node, &tried)) {
            let resumed = running.take().is_some();
            let status = self.tick_child(node.child(position), frame.inner(1), resumed);
            if status != Status::Failure {
                self.keep(frame, [position]);
                return status;
            }
            tried[usize::from(position / 8)] |= 1 << (position % 8);
        }
        Status::Failure
    }

    fn draw(&mut self, node: Subtree<'a>, tried: &[u8; 32]) -> Option<u8> {
        let tree = self.tree;
        let weight = |position: u8| match tried[usize::from(position / 8)] >> (position % 8) & 1 {
            0 => tree.parameter(node.root, position.into()).cast_unsigned() & 0xff_ffff,
            _ => 0,
        };
        let mut positions = 0..node.root.count();
        let mut ticket =
            random::below(self.rng.as_deref_mut()?, positions.clone().map(weight).sum());
        positions.find(|&position| {
            let won = ticket < weight(position);
            ticket = ticket.saturating_sub(weight(position));
            won
        })
    }

    #[inline(never)]
    pub(super) fn either(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let running = self.running_child(frame, resuming);
        let chosen = match running {
            Some(chosen @ 1..) if node.root.op() == Some(Op::IfThenElse) => chosen,
            _ => match self.tick_child(node.child(0), frame.inner(1), running == Some(0)) {
                Status::Running => 0,
                Status::Success => 1,
                Status::Failure => 2,
            },
        };
        if let Some(other) = running.filter(|&other| other != 0 && other != chosen) {
            self.halt_child(node, other, frame, self.last_path);
        }
        self.keep(frame, [chosen]);
        match chosen {
            0 => Status::Running,
            _ => self.tick_child(node.child(chosen), frame.inner(1), running == Some(chosen)),
        }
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
                let status = self.tick_child(branch.child(0), frame.inner(1), resumed);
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
