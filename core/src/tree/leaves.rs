//! Ticking a node with no children.

use super::node::Record;
use super::tick::Walk;
use super::{Agent, Event, Fault, Leaf, Status};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline(always)]
    fn call_condition(&mut self, record: &'a Record) -> Status {
        self.agent.condition(Leaf { blackboard: &self.blackboard, record }).into()
    }

    #[inline(always)]
    fn call_action(&mut self, record: &'a Record, resuming: bool) -> Status {
        match self.agent.action(Leaf { blackboard: &self.blackboard, record }, !resuming) {
            Status::Skipped => Status::Failure,
            status => status,
        }
    }

    /// A condition whose ports are all literals, and so cannot be at fault.
    #[inline(always)]
    pub(super) fn ask(&mut self, condition: &'a Record) -> Status {
        let status = self.call_condition(condition);
        self.visited(condition, status)
    }

    /// An action whose ports are all literals.
    #[inline(always)]
    pub(super) fn act(&mut self, action: &'a Record, resuming: bool) -> Status {
        let status = self.call_action(action, resuming);
        self.visited(action, status)
    }

    #[inline(always)]
    pub(super) fn ask_with_keys(&mut self, condition: &'a Record) -> Status {
        let status = self.call_condition(condition);
        if self.blackboard.fault.get().is_none() { status } else { self.reject(condition, status) }
    }

    #[inline(always)]
    pub(super) fn act_with_keys(&mut self, action: &'a Record, resuming: bool) -> Status {
        let status = self.call_action(action, resuming);
        if self.blackboard.fault.get().is_none() { status } else { self.reject(action, status) }
    }

    /// Fails a leaf that met a fault in its ports. If it took itself to be running, it is halted.
    #[cold]
    fn reject(&mut self, leaf: &'a Record, status: Status) -> Status {
        let fault = self.blackboard.fault.take().unwrap_or(Fault::Malformed);
        if status == Status::Running {
            self.agent.halt(Leaf { blackboard: &self.blackboard, record: leaf });
            self.blackboard.fault.take();
        }
        self.fail(leaf, fault)
    }

    pub(super) fn halt_leaf(&mut self, record: &'a Record) {
        self.agent.halt(Leaf { blackboard: &self.blackboard, record });
        if let Some(fault) = self.blackboard.fault.take() {
            self.fail(record, fault);
        }
    }

    /// `Script`, `SetBlackboard` and `UnsetBlackboard`.
    #[inline(always)]
    pub(super) fn run_script(&mut self, node: &Record) -> Status {
        match self.blackboard.run(node.value()) {
            Ok(_) => Status::Success,
            Err(fault) => self.fail(node, fault),
        }
    }

    #[inline(always)]
    pub(super) fn ask_script(&mut self, node: &Record) -> Status {
        match self.blackboard.holds(node.value()) {
            Ok(holds) => holds.into(),
            Err(fault) => self.fail(node, fault),
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, node: &Record, fault: Fault) -> Status {
        self.agent.event(Event::Faulted { node: self.index_of(node), fault });
        Status::Failure
    }
}
