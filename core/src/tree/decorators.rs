//! Nodes that change one child's outcome or timing, and the built-in leaves.

use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Op, Status};

/// A counter or a timer keeps four bytes, then whether its child is running.
pub(super) const COUNTER_LEN: usize = 5;

/// The count of a loop that never ends.
const FOR_EVER: u32 = u32::MAX;

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline(never)]
    pub(super) fn decorator(
        &mut self,
        op: Op,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let child = node.child(0);
        match op {
            Op::Inverter | Op::ForceSuccess | Op::ForceFailure => {
                match (self.tick_child(child, frame.inner(0), resuming), op) {
                    (Status::Running, _) => Status::Running,
                    (status, Op::Inverter) => (status == Status::Failure).into(),
                    _ => (op == Op::ForceSuccess).into(),
                }
            }
            Op::Repeat | Op::KeepRunningUntilFailure => {
                self.again(node, frame, resuming, Status::Success)
            }
            Op::RetryUntilSuccessful => self.again(node, frame, resuming, Status::Failure),
            Op::Timeout | Op::Delay | Op::Sleep => self.timed(op, node, frame, resuming),
            Op::Cooldown => self.cooldown(node, frame, resuming),
            _ => (op == Op::AlwaysSuccess).into(),
        }
    }

    fn counter(&self, frame: Frame, resuming: bool) -> Option<(u32, bool)> {
        let [a, b, c, d, child_runs] = self.kept(frame, resuming)?;
        Some((u32::from_le_bytes([a, b, c, d]), child_runs != 0))
    }

    fn keep_counter(&mut self, frame: Frame, count: u32, child_runs: bool) {
        let [a, b, c, d] = count.to_le_bytes();
        self.keep(frame, [a, b, c, d, child_runs.into()]);
    }

    /// Restarts the child whenever it ends in `go_on`, until the count is reached. A turn that
    /// began in this tick is the tick's last.
    fn again(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool, go_on: Status) -> Status {
        let limit = node.root.value();
        let yields = node.root.op() == Some(Op::KeepRunningUntilFailure);
        let (mut done, mut child_runs) = self.counter(frame, resuming).unwrap_or((0, false));
        while done < limit {
            let status = self.tick_child(node.child(0), frame.inner(COUNTER_LEN), child_runs);
            done += u32::from(status == go_on && limit != FOR_EVER);
            self.keep_counter(frame, done, status == Status::Running);
            if status != go_on {
                return status;
            }
            if done < limit && (yields || !child_runs) {
                return Status::Running;
            }
            child_runs = false;
        }
        go_on
    }

    fn timed(&mut self, op: Op, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let now = self.now_ms as u32;
        let (started, child_runs) = self.counter(frame, resuming).unwrap_or((now, false));
        let due = now.wrapping_sub(started) >= node.root.value();
        match op {
            Op::Timeout if due && resuming && node.root.value() != 0 => {
                self.halt(node, frame, self.last_path);
                Status::Failure
            }
            Op::Sleep if due => Status::Success,
            Op::Sleep | Op::Delay if !due && !child_runs => {
                self.keep_counter(frame, started, false);
                Status::Running
            }
            _ => {
                self.keep_counter(frame, started, true);
                self.tick_child(node.child(0), frame.inner(COUNTER_LEN), child_runs)
            }
        }
    }

    fn cooldown(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        if !resuming && self.now_ms < u64::from_le_bytes(self.load(memory)) {
            return Status::Failure;
        }
        let status = self.tick_child(node.child(0), frame.inner(0), resuming);
        if status == Status::Success {
            self.store(memory, self.now_ms.saturating_add(node.root.value().into()).to_le_bytes());
        }
        status
    }
}
