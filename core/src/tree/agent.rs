//! The game's side of a tick.

use super::Tree;
use super::node::Record;

/// How a node came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Status {
    /// It is done, or it holds.
    Success = 1,
    /// It cannot be done, or it does not hold.
    Failure = 2,
    /// It needs more ticks.
    Running = 3,
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// The conditions and actions of one agent.
pub trait Agent {
    /// Whether a condition holds.
    fn condition(&mut self, leaf: Leaf<'_>) -> bool;

    /// Does one tick of an action. It is `starting` unless it was left running by the last tick.
    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status;

    /// Called once when a running action is interrupted. As in BehaviorTree.CPP, the action that
    /// interrupts it has already had its first tick.
    fn halt(&mut self, leaf: Leaf<'_>) {
        let _ = leaf;
    }

    /// Called after each node is ticked, children first, for a debugger. See [`Tree::node`].
    fn visited(&mut self, node: u16, status: Status) {
        let _ = (node, status);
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
    pub(crate) ruled_out: u32,
    pub(crate) first_id: u16,
    /// Whether none of its actions needs to be told of an interruption.
    pub(crate) ignores_halts: bool,
}

impl Shortcuts {
    #[inline]
    pub(super) fn rule_out(self, id: u16) -> bool {
        let bit = id.wrapping_sub(self.first_id);
        bit < 32 && self.ruled_out >> bit & 1 != 0
    }
}

/// A condition or action in a tree, with its parameters.
#[derive(Clone, Copy, Debug)]
pub struct Leaf<'a> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) record: &'a Record,
}

impl<'a> Leaf<'a> {
    /// Its type: the position of its declaration in the `TreeNodesModel`, from 0. See
    /// [`Tree::leaf_id`].
    #[inline]
    pub fn id(&self) -> u16 {
        self.record.number()
    }

    /// Its place in the tree, which tells apart two leaves of one type.
    #[inline]
    pub fn node(&self) -> u16 {
        self.tree.index_of(self.record)
    }

    /// How many parameters it has: one for each declared port, in their order.
    #[inline]
    pub fn parameter_count(&self) -> usize {
        self.record.count().into()
    }

    /// A whole-number parameter, or 0 if there is none at `index`. A `bool` is 0 or 1. For speed
    /// it takes the port's type on trust, which [`try_int`](Self::try_int) does not.
    #[inline]
    pub fn int(&self, index: usize) -> i32 {
        self.tree.parameter(self.record, index)
    }

    /// The first `N` parameters, or zeroes if it has fewer.
    #[inline]
    pub(crate) fn ints<const N: usize>(&self) -> [i32; N] {
        let all = self.tree.parameters.get(self.record.value() as usize..).unwrap_or_default();
        all.first_chunk()
            .filter(|_| N <= self.parameter_count())
            .map_or([0; N], |first| first.map(i32::from_le_bytes))
    }
}
