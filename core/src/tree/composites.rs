//! Nodes that choose among children. Each keeps the position of its running child in one byte;
//! a parallel node keeps one status for each child.

use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Op, Status};
use crate::random;

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline]
    fn running_child(&self, frame: Frame, resuming: bool) -> Option<u8> {
        self.kept(frame, resuming).map(|[position]| position)
    }

    #[inline(never)]
    pub(super) fn reactive<const SEQUENCE: bool>(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let go_on = Status::from(SEQUENCE);
        let running = self.running_child(frame, resuming).map_or(usize::MAX, usize::from);
        for (position, child) in node.children().enumerate() {
            let status = self.tick(child, frame.inner(1), position == running);
            if status != go_on {
                if resuming && running > position {
                    self.halt_child(node, running as u8, frame, self.last_path);
                }
                self.keep(frame, [position as u8]);
                return status;
            }
        }
        go_on
    }

    pub(super) fn in_order(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let first = self.running_child(frame, resuming).unwrap_or(0);
        self.onwards(node, frame, (first, resuming), go_on).0
    }

    pub(super) fn remember(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        let [first] = self.load(memory);
        let (status, reached) = self.onwards(node, frame, (first, resuming), go_on);
        self.store(memory, [reached]);
        status
    }

    /// Ticks from the `first` child, and returns the outcome and where to go on from.
    #[inline]
    fn onwards(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        (first, resuming): (u8, bool),
        go_on: Status,
    ) -> (Status, u8) {
        for (position, child) in node.numbered().skip(first.into()) {
            let status = self.tick(child, frame.inner(1), resuming && position == first);
            if status != go_on {
                self.keep(frame, [position]);
                return (status, position);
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

    pub(super) fn point(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let running = self.running_child(frame, resuming);
        let outer_memory = self.memory;
        let mut memory = outer_memory + usize::from(self.tree.memory_len);
        // Taken away meanwhile, so that a point inside a branch cannot lead back to the branch.
        let layers = core::mem::take(&mut self.layers);
        let mut outcome = None;
        for (position, &layer) in (0..u8::MAX).zip(layers) {
            let (branch, memory_len) = self.branch(layer, node.root);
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
            self.halt(node, frame, self.last_path);
        }
        self.keep(frame, [position]);
        status
    }
}
