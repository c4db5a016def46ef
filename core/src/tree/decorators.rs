//! Nodes that decide whether their one child is ticked, or change its outcome.

use super::encoding::Shape;
use super::node::{Record, Subtree};
use super::script::truth;
use super::tick::{Frame, Walk};
use super::turns::CHILD_RUNS;
use super::{Agent, Fault, Key, Op, Status};

/// The parameters of a `Scripted` node, as in [`HOOKS`](super::encoding::HOOKS).
mod hook {
    pub const FAILURE_IF: usize = 0;
    pub const SUCCESS_IF: usize = 1;
    pub const SKIP_IF: usize = 2;
    pub const WHILE: usize = 3;
    pub const ON_SUCCESS: usize = 4;
    pub const ON_FAILURE: usize = 5;
    pub const POST: usize = 6;
    pub const ON_HALTED: usize = 7;
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// `Inverter`, `ForceSuccess` and `ForceFailure`.
    #[inline(never)]
    pub(super) fn force(
        &mut self,
        op: Op,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        match (self.tick_child(node.child(0), frame.inner(0), resuming), op) {
            (status @ (Status::Running | Status::Skipped), _) => status,
            (status, Op::Inverter) => (status == Status::Failure).into(),
            _ => (op == Op::ForceSuccess).into(),
        }
    }

    #[inline(never)]
    pub(super) fn run_once(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        let [outcome] = self.load(memory);
        if outcome != 0 && !resuming {
            return match self.port(node.root, 0).and_then(truth) {
                Ok(true) => Status::Skipped,
                Ok(false) => (outcome == Status::Success as u8).into(),
                Err(fault) => self.fail(node.root, fault),
            };
        }
        let status = self.tick_child(node.child(0), frame.inner(0), resuming);
        if matches!(status, Status::Success | Status::Failure) {
            self.store(memory, [status as u8]);
        }
        status
    }

    /// `Precondition`, `SkipUnlessUpdated` and `WaitValueUpdate`, which ask nothing while their
    /// child runs.
    #[inline(never)]
    pub(super) fn gate(
        &mut self,
        op: Op,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let child_runs =
            self.kept(frame, resuming).is_some_and(|[_, flags]| flags & CHILD_RUNS != 0);
        if !child_runs {
            self.keep(frame, [0, 0]);
            match self.refusal(op, node.root) {
                Ok(None) => {}
                Ok(Some(status)) => return status,
                Err(fault) => return self.fail(node.root, fault),
            }
        }
        self.keep(frame, [0, CHILD_RUNS]);
        self.tick_child(node.child(0), frame.inner(Shape::Turn.own_len(0)), child_runs)
    }

    /// The status of a gate that stays shut.
    fn refusal(&mut self, op: Op, node: &Record) -> Result<Option<Status>, Fault> {
        Ok(match op {
            Op::Precondition if self.blackboard.holds(self.source(node, 0).1)? => None,
            Op::Precondition => Some(self.status_port(node, 1)?),
            _ if self.has_news(node) => None,
            Op::SkipUnlessUpdated => Some(Status::Skipped),
            _ => Some(Status::Running),
        })
    }

    /// Whether a node's entry has been written since it last asked.
    pub(super) fn has_news(&mut self, node: &Record) -> bool {
        let key = Key::from_index(self.source(node, 0).1 as u16);
        let Some(writes) = self.blackboard.writes(key).map(u32::to_le_bytes) else { return false };
        let memory = self.memory + usize::from(node.number());
        let seen = self.load(memory);
        self.store(memory, writes);
        seen != writes
    }

    /// The scripts of `_skipIf` and its kin, around the node on which they were written.
    #[inline(never)]
    pub(super) fn scripted(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let status = match self.before(node.root, resuming) {
            Ok(None) => self.tick_child(node.child(0), frame.inner(0), resuming),
            Ok(Some(status)) => {
                if resuming {
                    self.halt(node, frame, self.last_path);
                }
                status
            }
            Err(fault) => {
                if resuming {
                    self.halt(node, frame, self.last_path);
                }
                return self.fail(node.root, fault);
            }
        };
        let first = match status {
            Status::Success => hook::ON_SUCCESS,
            Status::Failure => hook::ON_FAILURE,
            _ => return status,
        };
        match self.run_hook(node.root, first).and_then(|()| self.run_hook(node.root, hook::POST)) {
            Ok(()) => status,
            Err(fault) => self.fail(node.root, fault),
        }
    }

    /// The status that replaces a node's tick, if any does.
    fn before(&self, node: &Record, resuming: bool) -> Result<Option<Status>, Fault> {
        const TESTS: [(usize, bool, Status); 4] = [
            (hook::FAILURE_IF, true, Status::Failure),
            (hook::SUCCESS_IF, true, Status::Success),
            (hook::SKIP_IF, true, Status::Skipped),
            (hook::WHILE, false, Status::Skipped),
        ];
        for &(hook, answer, status) in &TESTS[if resuming { hook::WHILE } else { 0 }..] {
            let script = self.source(node, hook).1;
            if script != 0 && self.blackboard.holds(script)? == answer {
                return Ok(Some(status));
            }
        }
        Ok(None)
    }

    fn run_hook(&self, node: &Record, hook: usize) -> Result<(), Fault> {
        match self.source(node, hook).1 {
            0 => Ok(()),
            script => self.blackboard.run(script).map(drop),
        }
    }

    pub(super) fn run_on_halted(&mut self, node: &Record) {
        if let Err(fault) = self.run_hook(node, hook::ON_HALTED) {
            self.fail(node, fault);
        }
    }
}
