//! The kinds of node, and the sixteen bytes that hold one.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::encoding::{GENERAL, MAX_SCORES, Shape};

macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident = $code:literal, $children:expr;)*) => {
        /// A kind of node. Its name is its XML tag, and its number is its code in compiled bytes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Op {
            $($(#[$doc])* $name = $code,)*
        }

        impl Op {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its XML tag.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// How many children it may have.
            pub fn children(self) -> RangeInclusive<usize> {
                match self {
                    $(Self::$name => $children,)*
                }
            }

            #[inline]
            fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

ops! {
    /// One of the game's conditions.
    Condition = 0, 0..=0;
    /// One of the game's actions.
    Action = 1, 0..=0;
    /// Ticks from its first child every time, until one does not succeed.
    ReactiveSequence = 2, 1..=255;
    /// Ticks from its first child every time, until one does not fail.
    ReactiveFallback = 3, 1..=255;
    /// Goes on from its running child until one does not succeed.
    Sequence = 4, 1..=255;
    /// Goes on from its running child until one does not fail.
    Fallback = 5, 1..=255;
    /// A sequence that keeps its place after a failure or an interruption.
    SequenceWithMemory = 6, 1..=255;
    /// A fallback that keeps its place after a success or an interruption.
    FallbackWithMemory = 7, 1..=255;
    /// Ticks every unfinished child until enough have succeeded or failed.
    Parallel = 8, 1..=255;
    /// Lets every child finish, and fails if too many have failed.
    ParallelAll = 9, 1..=255;
    /// Picks a child by weight, and another if that one fails.
    RandomChoice = 10, 1..=255;
    /// Its first child chooses between the second and the third, once.
    IfThenElse = 11, 2..=3;
    /// Its first child chooses between the second and the third, on every tick.
    WhileDoElse = 12, 2..=3;
    /// Swaps success and failure.
    Inverter = 13, 1..=1;
    /// Succeeds however its child ends.
    ForceSuccess = 14, 1..=1;
    /// Fails however its child ends.
    ForceFailure = 15, 1..=1;
    /// Needs a number of successes, and yields after an instant one.
    Repeat = 16, 1..=1;
    /// Makes a number of attempts, and yields after an instant one.
    RetryUntilSuccessful = 17, 1..=1;
    /// Runs until its child fails.
    KeepRunningUntilFailure = 18, 1..=1;
    /// Interrupts its child and fails after a time, unless that is 0.
    Timeout = 19, 1..=1;
    /// Waits before starting its child.
    Delay = 20, 1..=1;
    /// Fails for a time after its child has succeeded.
    Cooldown = 21, 1..=1;
    /// Runs for a time.
    Sleep = 22, 0..=0;
    /// Succeeds.
    AlwaysSuccess = 23, 0..=0;
    /// Fails.
    AlwaysFailure = 24, 0..=0;
    /// A named point: a reactive fallback over the branches that the agent's layers lay there.
    Point = 25, 0..=0;
    /// The root of a layer.
    Layer = 26, 0..=255;
    /// What a layer lays at one point.
    Branch = 27, 1..=1;
    /// One of the game's controls.
    Control = 28, 1..=255;
    /// One of the game's decorators.
    Decorator = 29, 1..=1;
    /// Holds the `_skipIf` and like attributes that were written on its child. It has no tag.
    Scripted = 30, 1..=1;
    /// Runs a script, and succeeds.
    Script = 31, 0..=0;
    /// Succeeds if a script's result is true.
    ScriptCondition = 32, 0..=0;
    /// Starts its child only if a script's result is true.
    Precondition = 33, 1..=1;
    /// Writes an entry.
    SetBlackboard = 34, 0..=0;
    /// Empties an entry.
    UnsetBlackboard = 35, 0..=0;
    /// Runs its child to its end once in an agent's life.
    RunOnce = 36, 1..=1;
    /// A sequence whose last child runs only after a failure.
    TryCatch = 37, 2..=255;
    /// A sequence that yields after each child that ends at once.
    AsyncSequence = 38, 1..=255;
    /// A fallback that yields after each child that ends at once.
    AsyncFallback = 39, 1..=255;
    /// Chooses by a value among two cases and a default.
    Switch2 = 40, 3..=3;
    /// Chooses by a value among three cases and a default.
    Switch3 = 41, 4..=4;
    /// Chooses by a value among four cases and a default.
    Switch4 = 42, 5..=5;
    /// Chooses by a value among five cases and a default.
    Switch5 = 43, 6..=6;
    /// Chooses by a value among six cases and a default.
    Switch6 = 44, 7..=7;
    /// Runs its child for each whole number in a queue.
    LoopInt = 45, 1..=1;
    /// Runs its child for each truth in a queue.
    LoopBool = 46, 1..=1;
    /// Runs its child for each real number in a queue.
    LoopDouble = 47, 1..=1;
    /// Runs its child for each name in a queue.
    LoopString = 48, 1..=1;
    /// Succeeds if an entry has been written since it last asked.
    WasEntryUpdated = 49, 0..=0;
    /// Is skipped unless an entry has been written since it last asked.
    SkipUnlessUpdated = 50, 1..=1;
    /// Waits until an entry has been written since it last asked.
    WaitValueUpdate = 51, 1..=1;
    /// Runs the child with the best score, and keeps to it unless another is better by a margin.
    UtilitySelector = 52, 1..=MAX_SCORES;
}

impl Op {
    /// Whether it may keep a tree running. A subtree with no such node always ends at once.
    pub fn can_wait(self) -> bool {
        use Op::*;
        matches!(self, Action | Sleep | Delay | Point | WhileDoElse | Control | Decorator)
            || matches!(self, Repeat | RetryUntilSuccessful | KeepRunningUntilFailure)
            || matches!(self, LoopInt | LoopBool | LoopDouble | LoopString)
            || matches!(self, AsyncSequence | AsyncFallback | Precondition | WaitValueUpdate)
    }

    /// Whether a node of this kind has a type that the game declares and answers.
    pub fn is_the_games(self) -> bool {
        matches!(self, Self::Condition | Self::Action | Self::Control | Self::Decorator)
    }
}

/// A description of one node, for drawing or explaining a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Its kind.
    pub op: Op,
    /// Its XML tag: for a condition or action, the name of its type.
    pub tag: &'a str,
    /// The name that its author gave it, or nothing.
    pub name: &'a str,
    /// Its ports as they were written, such as `msec=500`.
    pub ports: &'a str,
    /// How many nodes it spans, itself included. Its descendants follow it, in order.
    pub span: u16,
    /// For a condition or action, the id of its type. Two types may share a name.
    pub leaf: Option<u16>,
}

/// One of the game's types of node, as its `TreeNodesModel` declared it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeafType<'a> {
    /// What [`Leaf::id`](super::Leaf::id) reports.
    pub id: u16,
    /// Its XML tag.
    pub name: &'a str,
    /// [`Op::Condition`], [`Op::Action`], [`Op::Control`] or [`Op::Decorator`].
    pub op: Op,
    /// Its parameters in order, for people to read, such as `speed: float, to: string`.
    pub ports: &'a str,
    /// How many of those ports are outputs. They come last.
    pub outputs: u8,
}

/// A node as it is stored. `docs/tree-format.md` gives the meaning of each field for each kind.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    pub(super) code: u8,
    count: u8,
    span: [u8; 2],
    number: [u8; 2],
    path_len: [u8; 2],
    value: [u8; 4],
    name: [u8; 2],
    ports: [u8; 2],
}

impl Record {
    #[inline]
    pub(super) fn op(&self) -> Option<Op> {
        Op::from_code(self.code & !GENERAL)
    }

    /// Whether it is of a kind, in either form.
    #[inline]
    pub(super) fn is(&self, op: Op) -> bool {
        self.code & !GENERAL == op as u8
    }

    /// For a leaf in a list of [priorities](super::priorities).
    #[inline]
    pub(super) fn link(&self) -> [u8; 2] {
        self.path_len
    }

    #[inline]
    pub(super) fn is_general(&self) -> bool {
        self.code & GENERAL != 0
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        self.op().map_or(Shape::Plain, |op| Shape::of(op, self.is_general()))
    }

    /// Its inputs if it is the game's, otherwise its children.
    #[inline]
    pub(super) fn count(&self) -> u8 {
        self.count
    }

    #[inline]
    pub(super) fn span(&self) -> usize {
        u16::from_le_bytes(self.span).into()
    }

    /// A leaf's type, a point's number, or a place in (for a layer, the size of) lasting memory.
    #[inline]
    pub(super) fn number(&self) -> u16 {
        u16::from_le_bytes(self.number)
    }

    /// The bytes that it and its descendants need while they run.
    #[inline]
    pub(super) fn path_len(&self) -> usize {
        u16::from_le_bytes(self.path_len).into()
    }

    /// A time, a count, the index of its first parameter, or a bit for each of a layer's points.
    #[inline]
    pub(super) fn value(&self) -> u32 {
        u32::from_le_bytes(self.value)
    }

    pub(super) fn name(&self) -> u16 {
        u16::from_le_bytes(self.name)
    }

    pub(super) fn ports(&self) -> u16 {
        u16::from_le_bytes(self.ports)
    }
}

/// A node and its descendants. Children are cut from it, so that even unchecked bytes cannot make
/// a walk leave it or visit a node twice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subtree<'a> {
    pub(super) root: &'a Record,
    below: &'a [Record],
}

impl<'a> Subtree<'a> {
    /// Cuts the first subtree from the front of `records`.
    #[inline]
    pub(super) fn take(records: &mut &'a [Record]) -> Option<Self> {
        let (root, rest) = records.split_first()?;
        let (below, after) = rest.split_at_checked(root.span().wrapping_sub(1))?;
        *records = after;
        Some(Self { root, below })
    }

    #[inline]
    pub(super) fn children(self) -> Siblings<'a> {
        Siblings(self.below)
    }

    /// Its root and all that is below.
    pub(super) fn records(self) -> impl Iterator<Item = &'a Record> {
        core::iter::once(self.root).chain(self.below)
    }

    /// Each node below it with its own descendants, after itself.
    pub(super) fn subtrees(self) -> impl Iterator<Item = Self> {
        let below =
            (0..self.below.len()).filter_map(move |at| Self::take(&mut self.below.get(at..)?));
        core::iter::once(self).chain(below)
    }

    /// The child at a position. A node has at most 255.
    #[inline]
    pub(super) fn child(self, position: u8) -> Option<Self> {
        self.children().nth(position.into())
    }

    /// Its children with their positions.
    #[inline]
    pub(super) fn numbered(self) -> impl Iterator<Item = (u8, Self)> {
        (0..u8::MAX).zip(self.children())
    }
}

/// The children of a node, from one of them on.
#[derive(Clone, Copy)]
pub(super) struct Siblings<'a>(&'a [Record]);

impl<'a> Siblings<'a> {
    pub(super) const NONE: Self = Self(&[]);

    /// The subtree whose children these are.
    #[inline]
    pub(super) fn under(self, root: &'a Record) -> Subtree<'a> {
        Subtree { root, below: self.0 }
    }

    /// The next, if it is an action and the last.
    #[inline]
    pub(super) fn last_action(self) -> Option<&'a Record> {
        match self.0 {
            [last] if last.is(Op::Action) => Some(last),
            _ => None,
        }
    }

    /// The next, and the node after it: its first child, if it has any.
    #[inline]
    pub(super) fn next_two(self) -> Option<&'a [Record; 2]> {
        self.0.first_chunk()
    }

    /// Those that follow the first `count`.
    #[inline]
    pub(super) fn after(mut self, count: u8) -> Self {
        for _ in 0..count {
            if self.next().is_none() {
                break;
            }
        }
        self
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn records(self) -> &'a [Record] {
        self.0
    }

    /// Those that follow the first `count`, which have no children.
    pub(super) fn after_leaves(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    /// Takes the next if it is a condition with no key, which needs no look at its span.
    #[inline]
    pub(super) fn next_condition(&mut self) -> Option<&'a Record> {
        let (first, rest) =
            self.0.split_first().filter(|(first, _)| first.code == Op::Condition as u8)?;
        self.0 = rest;
        Some(first)
    }
}

impl<'a> Iterator for Siblings<'a> {
    type Item = Subtree<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Subtree::take(&mut self.0)
    }
}
