//! The conditions and actions that a town's tree may use. Their ports are declared in the shipped
//! `citizen.xml`, in the order in which they are read here. Both lists only ever grow at the end.

use super::Error;
use super::clock::MINUTE;
use crate::tree::{LeafType, Tree};

/// The id of the town's first condition or action. Lower ids are the game's own.
pub const FIRST_LEAF_ID: u16 = 0x8000;

macro_rules! leaves {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Word {
            $($name,)*
        }

        const WORDS: &[Word] = &[$(Word::$name),*];

        /// The town's conditions and actions, in order of id from [`FIRST_LEAF_ID`].
        pub const LEAF_NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

leaves! {
    Time OnDays Chance Weather Dry Wet Has Is Due Tired
    Threatened FairChance Impressive Protected HealthAtMost ManaAbove Alarmed Bereaved
    Quarry Noticed Saw PartnerIs
    Visit Do BreakAway CarryOn Tally RaiseAlarm Chat Gesture Answer
}

impl Word {
    /// Its bit in a set of conditions.
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(super) const fn id(self) -> u16 {
        FIRST_LEAF_ID + self as u16
    }

    #[inline]
    pub(super) fn of(id: u16) -> Option<Self> {
        WORDS.get(usize::from(id.wrapping_sub(FIRST_LEAF_ID))).copied()
    }
}

/// Checks that a tree's ids mean what this release takes them to.
pub(super) fn check(tree: &Tree<'_>) -> Result<(), Error> {
    let mut ours = tree.leaf_types().filter(|leaf| leaf.id >= FIRST_LEAF_ID).peekable();
    let known =
        |leaf: LeafType| LEAF_NAMES.get(usize::from(leaf.id - FIRST_LEAF_ID)) == Some(&leaf.name);
    if ours.peek().is_some() && ours.all(known) { Ok(()) } else { Err(Error::NotATownTree) }
}

/// The most sleep that any `Tired` in a tree asks for.
pub(super) fn rested_seconds(tree: &Tree<'_>) -> u32 {
    let minutes = tree.leaves_of(Word::Tired.id()).map(|leaf| leaf.int(0).max(0).cast_unsigned());
    minutes.max().unwrap_or(0).saturating_mul(MINUTE)
}
