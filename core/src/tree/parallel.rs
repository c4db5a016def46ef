//! Nodes whose children run at the same time. Each keeps one status for each child.

use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Op, Status};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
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

    /// Halts the running children of a parallel node. Those after `reached` have not been ticked
    /// this time, so their bytes are still in the last tick's path.
    pub(super) fn halt_parallel(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        path: usize,
        reached: u8,
    ) {
        let mut inner = frame.inner(node.root.count().into());
        for (position, child) in node.numbered() {
            if self.load(path + frame.beside(position.into()).at()) == [Status::Running as u8] {
                self.halt(child, inner, if position <= reached { path } else { self.last_path });
            }
            inner = inner.beside(child.root.path_len());
        }
    }
}
