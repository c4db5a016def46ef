//! What everyone knows of a hand.

use core::fmt;

use super::{CardSet, Clue, MAX_HAND};

/// A set of slots in one hand. Combine sets with `&`, `|` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Slots(u8);

impl Slots {
    /// No slot.
    pub const EMPTY: Self = Self(0);

    /// The set in which bit `n` stands for slot `n`. Bits above 4 are ignored.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0b11111)
    }

    /// Just this slot; none if no hand has such a slot.
    #[inline]
    pub const fn of(slot: u8) -> Self {
        if slot < MAX_HAND as u8 { Self(1 << slot) } else { Self::EMPTY }
    }

    /// The mask, as [`from_bits`](Self::from_bits) takes it.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The slots of a hand whose items pass `test`.
    #[inline]
    pub(crate) fn matching<T>(hand: &[T], mut test: impl FnMut(&T) -> bool) -> Self {
        Self::from_bits(hand.iter().rev().fold(0, |bits, item| bits << 1 | u8::from(test(item))))
    }

    /// Whether `slot` is in the set.
    #[inline]
    pub const fn contains(self, slot: u8) -> bool {
        slot < 8 && self.0 >> slot & 1 != 0
    }

    /// Whether the set has no slot.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many slots the set has.
    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The lowest slot.
    #[inline]
    pub const fn oldest(self) -> Option<u8> {
        if self.0 == 0 { None } else { Some(self.0.trailing_zeros() as u8) }
    }

    /// The highest slot.
    #[inline]
    pub const fn newest(self) -> Option<u8> {
        if self.0 == 0 { None } else { Some(self.0.ilog2() as u8) }
    }

    /// The slots, oldest first.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        SlotsIter(self)
    }
}

#[derive(Clone)]
struct SlotsIter(Slots);

impl Iterator for SlotsIter {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.0.oldest().inspect(|&slot| self.0 -= Slots::of(slot))
    }
}

impl DoubleEndedIterator for SlotsIter {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        self.0.newest().inspect(|&slot| self.0 -= Slots::of(slot))
    }
}

set_operators!(Slots);

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Slots {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u8::deserialize(from).map(Self::from_bits)
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// What clues have established about one card. No convention or weight ever changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts(u32);

impl Facts {
    /// A card just drawn.
    pub(crate) const UNKNOWN: Self = Self(CardSet::ALL.bits());
    const SUIT_TOLD: u32 = 1 << 25;
    const RANK_TOLD: u32 = 1 << 26;

    /// The identities that fit every clue, whether it touched the card or not.
    #[inline]
    pub const fn possible(self) -> CardSet {
        CardSet::from_bits(self.0)
    }

    /// Whether a colour clue has touched the card.
    #[inline]
    pub const fn suit_told(self) -> bool {
        self.0 & Self::SUIT_TOLD != 0
    }

    /// Whether a rank clue has touched the card.
    #[inline]
    pub const fn rank_told(self) -> bool {
        self.0 & Self::RANK_TOLD != 0
    }

    /// Whether any clue has touched the card.
    #[inline]
    pub const fn is_clued(self) -> bool {
        self.0 & (Self::SUIT_TOLD | Self::RANK_TOLD) != 0
    }

    /// The facts after a clue to this hand that did or did not touch the card.
    #[inline]
    #[must_use]
    pub const fn after(self, clue: Clue, touched: bool) -> Self {
        let named = clue.cards().bits();
        if !touched {
            return Self(self.0 & !named);
        }
        let told = if matches!(clue, Clue::Suit(_)) { Self::SUIT_TOLD } else { Self::RANK_TOLD };
        Self(self.0 & (named | !CardSet::ALL.bits()) | told)
    }
}

/// The public side of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hand {
    pub facts: [Facts; MAX_HAND],
    pub positions: [u8; MAX_HAND],
    pub len: u8,
}

impl Hand {
    pub const EMPTY: Self =
        Self { facts: [Facts::UNKNOWN; MAX_HAND], positions: [0; MAX_HAND], len: 0 };

    #[inline]
    pub fn draw(&mut self, position: u8) {
        self.positions[usize::from(self.len)] = position;
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, slot: u8) {
        close_gap(&mut self.facts, slot, Facts::UNKNOWN);
        close_gap(&mut self.positions, slot, 0);
        self.len -= 1;
    }
}

/// Drops the item in `slot` as a hand does: newer ones move down, and `blank` fills the end.
#[inline]
pub(crate) fn close_gap<T: Copy>(items: &mut [T; MAX_HAND], slot: u8, blank: T) {
    for place in 0..MAX_HAND - 1 {
        items[place] = items[place + usize::from(place >= usize::from(slot))];
    }
    items[MAX_HAND - 1] = blank;
}
