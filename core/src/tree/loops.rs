//! Nodes that start their child again. Each keeps a count, and whether the child is running.

use super::encoding::{Shape, Source};
use super::node::{Record, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Fault, Key, Op, Status, Value};

const COUNTER_LEN: usize = Shape::Counter.own_len(0);

/// The ports of a `Loop` node. A literal queue is its length, and its items follow the ports.
mod port {
    pub const QUEUE: usize = 0;
    pub const VALUE: usize = 1;
    pub const IF_EMPTY: usize = 2;
    pub const ITEMS: usize = 3;
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    fn counter(&self, frame: Frame, resuming: bool) -> (u32, bool) {
        let [a, b, c, d, child_runs] = self.kept(frame, resuming).unwrap_or_default();
        (u32::from_le_bytes([a, b, c, d]), child_runs != 0)
    }

    pub(super) fn keep_counter(&mut self, frame: Frame, count: u32, child_runs: bool) {
        let [a, b, c, d] = count.to_le_bytes();
        self.keep(frame, [a, b, c, d, child_runs.into()]);
    }

    /// Restarts the child whenever it ends in `go_on`, until the count is reached. A turn that
    /// began in this tick is the tick's last.
    #[inline(never)]
    pub(super) fn again(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let limit = match node.root.is_general() {
            true => self.port(node.root, 0).and_then(Value::whole),
            false => Ok(node.root.value().cast_signed().into()),
        };
        let limit = match limit {
            Ok(-1) => i64::MAX,
            Ok(limit) => limit,
            Err(fault) => return self.abandon(node, frame, resuming, fault),
        };
        let yields = node.root.op() == Some(Op::KeepRunningUntilFailure);
        let (mut done, mut child_runs) = self.counter(frame, resuming);
        while i64::from(done) < limit {
            let status = match self.tick_child(node.child(0), frame.inner(COUNTER_LEN), child_runs)
            {
                Status::Skipped if yields => go_on,
                status => status,
            };
            done = done.saturating_add((status == go_on).into());
            self.keep_counter(frame, done, status == Status::Running);
            if status != go_on {
                return status;
            }
            if i64::from(done) < limit && (yields || !child_runs) {
                return Status::Running;
            }
            child_runs = false;
        }
        // The count has fallen to the turns already made.
        if child_runs {
            self.halt_below(node, frame, self.last_path);
        }
        go_on
    }

    /// `LoopInt` and its kin.
    #[inline(never)]
    pub(super) fn for_each(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let (mut taken, child_runs) = self.counter(frame, resuming);
        if !child_runs {
            self.keep_counter(frame, taken, false);
            match self.take_item(node.root, taken) {
                Ok(None) => taken = taken.saturating_add(1),
                Ok(Some(if_empty)) => return if_empty,
                Err(fault) => return self.fail(node.root, fault),
            }
        }
        let status = self.tick_child(node.child(0), frame.inner(COUNTER_LEN), child_runs);
        self.keep_counter(frame, taken, status == Status::Running);
        if status == Status::Failure { status } else { Status::Running }
    }

    /// Writes the next item to the port `value`. If there is none, returns the node's status.
    fn take_item(&self, node: &Record, taken: u32) -> Result<Option<Status>, Fault> {
        let item = match self.source(node, port::QUEUE) {
            (Source::Output, key) => self.blackboard.pop(Key::from_index(key as u16)),
            (_, len) if taken < len => Some(self.port(node, port::ITEMS + taken as u16 as usize)?),
            _ => None,
        };
        match (item, self.source(node, port::VALUE)) {
            (None, _) => self.status_port(node, port::IF_EMPTY).map(Some),
            (Some(item), (Source::Output, key)) => {
                self.blackboard.write(Key::from_index(key as u16), item).map(|()| None)
            }
            _ => Ok(None),
        }
    }
}
