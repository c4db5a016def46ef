//! The game's side of a tick.

use super::{Control, Fault, Leaf, Step};

coded! {
    /// How a node came out.
    #[non_exhaustive]
    pub enum Status {
        /// It is done, or it holds.
        Success = 1,
        /// It cannot be done, or it does not hold.
        Failure = 2,
        /// It needs more ticks.
        Running = 3,
        /// It was passed over, as by `_skipIf`. From an action, it counts as a failure.
        Skipped = 4,
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// Something that happened to a node. See [`Tree::node`](super::Tree::node).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are what they are named")]
pub enum Event {
    /// It was ticked. An agent is told of this by [`Agent::visited`], and a trace has it so.
    Ticked { node: u16, status: Status },
    /// It was interrupted while it ran.
    Halted { node: u16 },
    /// It failed for a reason that its author cannot have meant.
    Faulted { node: u16, fault: Fault },
    /// The `UtilitySelector` above it gave it a score, before any margin.
    Scored { node: u16, score: f32 },
}

/// The conditions and actions of one agent.
pub trait Agent {
    /// Whether a condition holds.
    fn condition(&mut self, leaf: Leaf<'_>) -> bool;

    /// Does one tick of an action. It is `starting` unless it was left running by the last tick.
    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status;

    /// Called once when a running action, or one of the game's controls, is interrupted. As in
    /// BehaviorTree.CPP, the action that interrupts it has already had its first tick.
    fn halt(&mut self, leaf: Leaf<'_>) {
        let _ = leaf;
    }

    /// The next step of one of the game's own controls or decorators. With none, the node fails.
    fn control(&mut self, node: Leaf<'_>, control: &mut Control) -> Option<Step> {
        let _ = (node, control);
        None
    }

    /// Called after each node is ticked, children first, for a debugger.
    fn visited(&mut self, node: u16, status: Status) {
        let _ = (node, status);
    }

    /// Called for each halt, fault and score, for a debugger or a log.
    fn event(&mut self, event: Event) {
        let _ = event;
    }

    /// Called when a `Timeout`, `Delay`, `Sleep` or `Cooldown` is ticked, with the time until that
    /// tick could go differently, so that an agent that leaves out idle ticks knows when to tick again.
    #[inline]
    fn timer(&mut self, left_ms: u64) {
        let _ = left_ms;
    }

    /// Only the core's own agents can name the type that this returns, and so give any.
    #[doc(hidden)]
    #[inline]
    fn shortcuts(&self) -> Option<Shortcuts> {
        None
    }
}

/// What an agent knows that spares a tick some work. The outcome is the same without it.
#[derive(Clone, Copy, Debug)]
#[expect(unnameable_types, reason = "it seals `Agent::shortcuts`")]
pub struct Shortcuts {
    /// A bit for each type of condition, from `first_id`, that does not hold whatever its ports.
    pub(crate) ruled_out: u64,
    pub(crate) first_id: u16,
    /// Whether none of its actions needs to be told of an interruption.
    pub(crate) ignores_halts: bool,
}

impl Shortcuts {
    #[inline]
    pub(super) fn rule_out(self, id: u16) -> bool {
        let bit = id.wrapping_sub(self.first_id);
        bit < 64 && self.ruled_out >> bit & 1 != 0
    }
}
