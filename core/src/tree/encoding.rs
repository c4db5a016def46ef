//! What the compiler and the core agree on. `docs/tree-format.md` describes it. It is no part of
//! the promised interface.

#![expect(clippy::exhaustive_enums, clippy::exhaustive_structs)]

use bytemuck::{Pod, Zeroable};

pub use super::cells::ANY_LEN;
use super::cells::{cells, encode};
use super::{Fault, Op, Value, ValueType};

/// Set in a node's code if it needs the slower, general form of its kind: it has a port that is no
/// plain literal, or it is a sequence or fallback with a child that may be skipped.
pub const GENERAL: u8 = 0x80;

/// Set in a tree's flags if its lasting memory starts with the time of the last tick.
pub const KEEPS_TIME: u8 = 1;
/// Set in a tree's flags if a halt may run a script or a catch.
pub const ACTS_ON_HALT: u8 = 2;
/// Set in a tree's flags if its root is a list of priorities, whose leaves have links.
pub const HAS_PRIORITIES: u8 = 4;

/// The most children of a `UtilitySelector`.
pub const MAX_SCORES: usize = 32;
/// The most values that a script may set aside while it works out another.
pub const MAX_STACK: usize = 32;
/// A script is named by its first instruction, shifted by this, and its length.
pub const SCRIPT_LEN_BITS: u32 = 12;

/// The attributes that any node may have, in the order of a `Scripted` node's parameters.
pub const HOOKS: [&str; 8] = [
    "_failureIf",
    "_successIf",
    "_skipIf",
    "_while",
    "_onSuccess",
    "_onFailure",
    "_post",
    "_onHalted",
];

coded! {
    /// What the four bytes of a parameter are.
    pub enum Source {
        Int = 0,
        Unsigned = 1,
        Bool = 2,
        /// A time of day or a word: a whole number, but no quantity.
        Code = 3,
        Float = 4,
        /// The number of a text.
        Text = 5,
        /// The numbers of a constant and of its text, 16 bits each.
        Constant = 6,
        /// The number of an entry to read, and its [`Entry::plain_int_at`], 16 bits each.
        Input = 7,
        /// The same, of an entry to read or write.
        Output = 8,
        Script = 9,
        Omitted = 10,
    }
}

/// How a node uses its own bytes of a running path. Its children's follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// None: its child, if it has one, runs whenever it does.
    Plain,
    /// The position of the running child.
    Position,
    /// A position, and a byte of flags.
    Turn,
    /// A count or a starting time, and whether the child is running.
    Counter,
    /// As a counter, and then a duration that was read from an entry.
    Timer,
    /// The position of the running branch, and whether it is parked.
    Either,
    /// A status for each child. The children's bytes lie side by side.
    Together,
    /// The position of the running layer.
    Point,
}

impl Shape {
    #[inline]
    pub fn of(op: Op, general: bool) -> Self {
        use Op::*;
        match op {
            Sequence | Fallback | SequenceWithMemory | FallbackWithMemory if general => Self::Turn,
            Sequence | Fallback | SequenceWithMemory | FallbackWithMemory => Self::Position,
            ReactiveSequence | ReactiveFallback | RandomChoice | UtilitySelector => Self::Position,
            Switch2 | Switch3 | Switch4 | Switch5 | Switch6 => Self::Position,
            AsyncSequence | AsyncFallback | TryCatch => Self::Turn,
            Precondition | SkipUnlessUpdated | WaitValueUpdate => Self::Turn,
            Timeout | Delay | Sleep if general => Self::Timer,
            Timeout | Delay | Sleep => Self::Counter,
            Repeat | RetryUntilSuccessful | KeepRunningUntilFailure => Self::Counter,
            LoopInt | LoopBool | LoopDouble | LoopString => Self::Counter,
            IfThenElse | WhileDoElse => Self::Either,
            Parallel | ParallelAll | Control | Decorator => Self::Together,
            Point => Self::Point,
            _ => Self::Plain,
        }
    }

    #[inline]
    pub const fn own_len(self, children: usize) -> usize {
        match self {
            Self::Plain => 0,
            Self::Position | Self::Either | Self::Point => 1,
            Self::Turn => 2,
            Self::Counter => 5,
            Self::Timer => 9,
            Self::Together => children,
        }
    }
}

/// The bytes of a node that outlast a run.
pub fn memory_len(op: Op) -> usize {
    match op {
        Op::Cooldown | Op::Control | Op::Decorator => 8,
        Op::WasEntryUpdated | Op::SkipUnlessUpdated | Op::WaitValueUpdate => 4,
        Op::SequenceWithMemory | Op::FallbackWithMemory | Op::RunOnce => 1,
        _ => 0,
    }
}

/// An entry of the blackboard. In a state it is a byte that says whether it has a value, the
/// value, and, if it is `COUNTED`, four bytes that count its writes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub name: [u8; 2],
    pub value_type: u8,
    pub flags: u8,
    /// Its place in an agent's state.
    pub at: [u8; 2],
    /// Its place in a group's bytes, or 0 if its name has no `@`.
    pub group_at: [u8; 2],
    /// The length of its value.
    pub len: [u8; 2],
    /// One more than the number of the constant that it starts as, or 0.
    pub initial: [u8; 2],
}

impl Entry {
    pub const COUNTED: u8 = 1;
    pub const IN_SUBTREE: u8 = 2;
    /// A script or an output port writes it.
    pub const WRITTEN: u8 = 4;

    /// Its place if it is an `int` that is neither a group's nor watched, or else 0. Many entries
    /// are such, and a tick reads and writes them without a call.
    #[inline(always)]
    pub fn plain_int_at(&self) -> u16 {
        let is_plain = self.value_type == ValueType::Int as u8
            && self.flags & Self::COUNTED == 0
            && self.group_at == [0; 2];
        if is_plain { u16::from_le_bytes(self.at) } else { 0 }
    }
}

/// A group's bytes start with the fingerprint of their tree.
pub const GROUP_HEADER_LEN: usize = 4;

/// A queue is the number of its items, and room for them all.
pub const QUEUE_HEADER_LEN: usize = 2;

/// The bytes of a constant, if an entry of this type can hold it.
pub fn constant(value: Value, kind: ValueType) -> Result<[u8; ANY_LEN], Fault> {
    encode(value, kind, cells(&mut [0; ANY_LEN]))?;
    let mut bytes = [0; ANY_LEN];
    encode(value, ValueType::Any, cells(&mut bytes)).map(|()| bytes)
}

/// One step of a script. A script works on one value, and has a stack for others.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instruction {
    pub opcode: u8,
    pub mode: u8,
    pub operand: [u8; 2],
}

coded! {
    pub enum Opcode {
        /// Takes up the operand.
        Load = 0,
        /// Sets the value aside, and takes up the operand.
        PushAndLoad = 1,
        /// Writes the value to an entry.
        Store = 2,
        /// Empties an entry.
        Unset = 3,
        /// Copies to an entry from the one whose number is the value.
        Copy = 4,
        /// Passes over some instructions. No jump leads back, so every script ends.
        Jump = 5,
        JumpUnless = 6,
        Negate = 7,
        Not = 8,
        Complement = 9,
        Add = 10,
        Subtract = 11,
        Multiply = 12,
        Divide = 13,
        BitAnd = 14,
        BitOr = 15,
        BitXor = 16,
        And = 17,
        Or = 18,
        Equal = 19,
        NotEqual = 20,
        Less = 21,
        LessOrEqual = 22,
        Greater = 23,
        GreaterOrEqual = 24,
    }
}

/// What an instruction's operand is. For an operator it is the right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mode {
    /// A signed number of 16 bits.
    Small = 0,
    Constant = 1,
    Entry = 2,
    /// The value is the right side, and the left was set aside.
    Stack = 3,
    /// As `Stack`, for a comparison in a chain. If it holds the right side is kept; if not, the
    /// value is false, and the operand says how many instructions to pass over.
    Chain = 4,
}
