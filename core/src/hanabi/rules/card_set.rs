//! Sets of cards, as bit masks.

use core::fmt;
use core::ops::Not;

use super::{Card, Suit};

/// The 1 of each suit.
const ONES: u32 = 0b00001_00001_00001_00001_00001;

/// A set of identities. Combine sets with `&`, `|`, `-` and `!`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CardSet(u32);

impl CardSet {
    /// No identity.
    pub const EMPTY: Self = Self(0);
    /// All 25 identities.
    pub const ALL: Self = Self((1 << 25) - 1);

    /// The set in which bit [`Card::index`] stands for each card. Higher bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The mask, as [`from_bits`](Self::from_bits) takes it.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Just this card.
    #[inline]
    pub const fn of(card: Card) -> Self {
        Self(1 << card.index())
    }

    /// The five cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(0b11111 << (5 * suit as u32))
    }

    /// The five cards of a rank; none if there is no such rank.
    #[inline]
    pub const fn of_rank(rank: u8) -> Self {
        if matches!(rank, 1..=5) { Self(ONES << (rank - 1)) } else { Self::EMPTY }
    }

    /// Whether `card` is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    /// Whether the set has no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many identities the set has.
    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether the two sets share a card.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether this set has a card, and all its cards are in `other`: "known to be playable" is
    /// `possible.within(playable)`.
    #[inline]
    pub const fn within(self, other: Self) -> bool {
        (self.0 != 0) & (self.0 & !other.0 == 0)
    }

    /// The card one rank above each card of the set.
    #[inline]
    pub(crate) const fn successors(self) -> Self {
        Self((self.0 & !Self::of_rank(5).0) << 1)
    }

    /// The cards, by index.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            (bits != 0).then(|| {
                let card = Card::lowest(bits);
                bits &= bits - 1;
                card
            })
        })
    }
}

set_operators!(CardSet);

impl Not for CardSet {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
