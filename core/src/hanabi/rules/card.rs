//! Cards, and sets of them as bit masks.

use core::fmt;
use core::ops::Not;

/// A card's colour, in hanab.live's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs)]
pub enum Suit {
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
}

impl Suit {
    /// Every suit, by index.
    pub const ALL: [Self; 5] = [Self::Red, Self::Yellow, Self::Green, Self::Blue, Self::Purple];

    /// The suit with this index, from 0 to 4.
    #[inline]
    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 5 { Some(Self::ALL[index as usize]) } else { None }
    }

    /// From 0 to 4.
    #[inline]
    pub const fn index(self) -> u8 {
        self as u8
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue", "purple"][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One of the 25 identities that a card can have. The default is the red 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Card(u8);

impl Card {
    /// How many identities there are.
    pub const COUNT: usize = 25;

    /// The card of this suit and rank, if the rank is from 1 to 5.
    #[inline]
    pub const fn new(suit: Suit, rank: u8) -> Option<Self> {
        if matches!(rank, 1..=5) { Some(Self(suit as u8 * 5 + rank - 1)) } else { None }
    }

    /// The card with this [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 25 { Some(Self(index)) } else { None }
    }

    /// `5 * suit + rank - 1`, from 0 to 24.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The colour.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.suit_index() as usize]
    }

    /// From 1 to 5.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 - self.suit_index() * 5 + 1
    }

    /// How many of this card a deck has.
    #[inline]
    pub const fn copies(self) -> u8 {
        match self.rank() {
            1 => 3,
            5 => 1,
            _ => 2,
        }
    }

    // A division by 5, for processors that have no divide instruction.
    #[inline]
    const fn suit_index(self) -> u8 {
        ((self.0 as u32 * 13) >> 6) as u8
    }
}

impl From<Card> for u8 {
    fn from(card: Card) -> Self {
        card.0
    }
}

impl TryFrom<u8> for Card {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::from_index(index).ok_or("a card's index is from 0 to 24")
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.suit(), self.rank())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &self.suit().name()[..1], self.rank())
    }
}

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
        Self(1 << card.0)
    }

    /// The five cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(0b11111 << (5 * suit as u32))
    }

    /// The five cards of a rank; none if there is no such rank.
    #[inline]
    pub const fn of_rank(rank: u8) -> Self {
        if matches!(rank, 1..=5) { Self(0x10_8421 << (rank - 1)) } else { Self::EMPTY }
    }

    /// Whether `card` is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 != 0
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

    /// The card, if the set has exactly one.
    #[inline]
    pub const fn single(self) -> Option<Card> {
        if self.0 != 0 && self.0 & (self.0 - 1) == 0 {
            Some(Card(self.0.trailing_zeros() as u8))
        } else {
            None
        }
    }

    /// The card one rank above each card of the set.
    #[inline]
    pub const fn successors(self) -> Self {
        Self((self.0 & !Self::of_rank(5).0) << 1)
    }

    /// The cards, by index.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            (bits != 0).then(|| {
                let card = Card(bits.trailing_zeros() as u8);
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
