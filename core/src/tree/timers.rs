//! `Timeout`, `Delay`, `Sleep` and `Cooldown`, and what they do when the clock goes back.

use super::cells::{Cells, load, store};
use super::node::{Record, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Fault, Instance, Op, Status};

/// A running timer. It keeps the low 32 bits of the clock.
pub(super) struct Timer {
    started: u32,
    duration: u32,
    child_runs: bool,
}

impl Timer {
    pub(super) fn load(node: &Record, state: &Cells, at: usize, now_ms: u64) -> Self {
        let read = |offset| u32::from_le_bytes(load(state, at + offset));
        let (started, duration) = (read(0), if node.is_general() { read(5) } else { node.value() });
        // A start that lies ahead means that the clock went back, and the timer starts again.
        let is_ahead = (now_ms as u32).wrapping_sub(started).cast_signed() < 0;
        let started = if is_ahead && duration.cast_signed() >= 0 { now_ms as u32 } else { started };
        Self { started, duration, child_runs: load(state, at + 4) != [0] }
    }

    pub(super) fn left(&self, now_ms: u64) -> u32 {
        self.duration.saturating_sub((now_ms as u32).wrapping_sub(self.started))
    }
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    fn duration(&self, node: &Record) -> Result<u32, Fault> {
        if !node.is_general() {
            return Ok(node.value());
        }
        self.port(node, 0)?.whole()?.try_into().map_err(|_| Fault::OutOfRange)
    }

    /// A time from an entry is read once, at the start.
    #[inline(never)]
    pub(super) fn timed(
        &mut self,
        op: Op,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let timer = if resuming {
            Timer::load(node.root, self.blackboard.state, self.last_path + frame.at(), self.now_ms)
        } else {
            match self.duration(node.root) {
                Ok(duration) => Timer { started: self.now_ms as u32, duration, child_runs: false },
                Err(fault) => return self.fail(node.root, fault),
            }
        };
        let due = timer.left(self.now_ms) == 0;
        if !due {
            self.agent.timer(timer.left(self.now_ms).into());
        }
        if op == Op::Timeout && due && timer.duration != 0 {
            self.halt_below(node, frame, self.last_path);
            return Status::Failure;
        }
        let waits = op != Op::Timeout && !due && !timer.child_runs;
        self.keep_counter(frame, timer.started, !waits);
        if node.root.is_general() {
            self.keep(frame.beside(5), timer.duration.to_le_bytes());
        }
        let status = match op {
            _ if waits => Status::Running,
            Op::Sleep => Status::Success,
            _ => {
                let inner = frame.inner(node.root.shape().own_len(0));
                self.tick_child(node.child(0), inner, timer.child_runs)
            }
        };
        if !resuming && status == Status::Running {
            // A later tick that started it would note another start.
            self.agent.timer(0);
        }
        status
    }

    /// A cooldown keeps the time at which it ends.
    #[inline(never)]
    pub(super) fn cooldown(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        let ends = u64::from_le_bytes(self.load(memory));
        if !resuming && self.now_ms < ends {
            // It never has more than its length to go, whatever clock or tree it was set by.
            if !node.root.is_general() {
                let latest = self.now_ms.saturating_add(node.root.value().into());
                self.store(memory, ends.min(latest).to_le_bytes());
            }
            self.agent.timer(ends - self.now_ms);
            return Status::Failure;
        }
        let duration = match self.duration(node.root) {
            Ok(duration) => duration,
            Err(fault) => return self.abandon(node, frame, resuming, fault),
        };
        let status = self.tick_child(node.child(0), frame.inner(0), resuming);
        if status == Status::Success {
            // A later tick would note another end.
            self.agent.timer(0);
            self.store(memory, self.now_ms.saturating_add(duration.into()).to_le_bytes());
        }
        status
    }
}

impl Instance<'_> {
    /// Notes the time. If the clock has gone back, the end of each cooldown goes back with it.
    #[inline(never)]
    pub(super) fn follow_clock(&self, now_ms: u64) {
        let (state, back) = (self.blackboard.state, self.last_tick_ms().saturating_sub(now_ms));
        store(state, self.blackboard.tree.memory_at(), now_ms.to_le_bytes());
        if back == 0 {
            return;
        }
        for (part, start) in self.parts() {
            for cooldown in part.records().filter(|node| node.is(Op::Cooldown)) {
                let at = start + usize::from(cooldown.number());
                store(
                    state,
                    at,
                    u64::from_le_bytes(load(state, at)).saturating_sub(back).to_le_bytes(),
                );
            }
        }
    }
}
