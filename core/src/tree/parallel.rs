//! Nodes whose children run at the same time. Each keeps one status for each child.

use super::node::{Record, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Fault, Op, Status};

/// How many children end a parallel node.
struct Quotas {
    successes: u32,
    failures: u32,
    /// Whether a skipped child counts as a success, as it does if the count was given as negative.
    skips_succeed: bool,
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    fn quotas(&self, node: &Record) -> Result<Quotas, Fault> {
        if !node.is_general() {
            let (successes, failures) = (node.value() & 0xffff, node.value() >> 16);
            return Ok(Quotas { successes, failures, skips_succeed: node.number() != 0 });
        }
        let children = i64::from(node.count());
        let count = |given: i64| match given {
            ..0 => Ok((children + 1 + given).max(0) as u32),
            _ if given <= children => Ok(given as u32),
            _ => Err(Fault::OutOfRange),
        };
        let first = self.port(node, 0)?.whole()?;
        let last =
            if node.op() == Some(Op::Parallel) { self.port(node, 1)?.whole()? } else { first };
        Ok(Quotas { successes: count(first)?, failures: count(last)?, skips_succeed: first < 0 })
    }

    #[inline(never)]
    pub(super) fn parallel(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let quotas = match self.quotas(node.root) {
            Ok(quotas) => quotas,
            Err(fault) => return self.abandon(node, frame, resuming, fault),
        };
        let children = u32::from(node.root.count());
        let waits_for_all = node.root.op() == Some(Op::ParallelAll);
        let (mut successes, mut failures, mut skips) = (0, 0, 0);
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
                skips += u32::from(status == Status::Skipped);
            }
            if skips == children {
                return Status::Skipped;
            }
            let enough =
                successes + if quotas.skips_succeed { skips } else { 0 } >= quotas.successes;
            let hopeless =
                failures >= quotas.failures || children.saturating_sub(failures) < quotas.successes;
            if !waits_for_all && (enough || hopeless) {
                self.halt_together(node, frame, self.next_path, position);
                return enough.into();
            }
            inner = inner.beside(child.root.path_len());
        }
        if successes + failures + skips < children {
            Status::Running
        } else {
            (waits_for_all && failures < quotas.failures).into()
        }
    }

    /// Halts the running children of such a node. Those after `reached` have not been ticked this
    /// time, so their bytes are still in the last tick's path.
    pub(super) fn halt_together(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        path: usize,
        reached: u8,
    ) {
        let mut inner = frame.inner(node.numbered().count());
        for (position, child) in node.numbered() {
            if self.load(path + frame.beside(position.into()).at()) == [Status::Running as u8] {
                self.halt(child, inner, if position <= reached { path } else { self.last_path });
            }
            inner = inner.beside(child.root.path_len());
        }
    }
}
