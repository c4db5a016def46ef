//! Moves, and the events that they produce.

use core::fmt;

use super::{Card, CardSet, Slots, Suit};

/// What a clue names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(clippy::exhaustive_enums, reason = "the rules have two kinds")]
pub enum Clue {
    /// A colour.
    Suit(Suit),
    /// A rank, from 1 to 5.
    Rank(u8),
}

impl Clue {
    /// The ten clues: colours, then ranks.
    pub const ALL: [Self; 10] = {
        let mut all = [Self::Rank(1); 10];
        let mut index = 0;
        while index < 5 {
            all[index] = Self::Suit(Suit::ALL[index]);
            all[index + 5] = Self::Rank(index as u8 + 1);
            index += 1;
        }
        all
    };

    /// The identities that the clue touches.
    #[inline]
    pub const fn cards(self) -> CardSet {
        match self {
            Self::Suit(suit) => CardSet::of_suit(suit),
            Self::Rank(rank) => CardSet::of_rank(rank),
        }
    }

    /// The slots of `hand` that the clue touches.
    #[inline]
    pub fn touches(self, hand: &[Card]) -> Slots {
        let named = self.cards();
        Slots::matching(hand, |&card| named.contains(card))
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suit(suit) => suit.fmt(f),
            Self::Rank(rank) => rank.fmt(f),
        }
    }
}

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(clippy::exhaustive_enums, reason = "the rules have three kinds")]
pub enum Move {
    /// Play the card in this slot.
    Play(u8),
    /// Discard the card in this slot.
    Discard(u8),
    /// Give a clue.
    Clue {
        /// The receiver's seat.
        to: u8,
        /// What is named.
        clue: Clue,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(slot) => write!(f, "play slot {slot}"),
            Self::Discard(slot) => write!(f, "discard slot {slot}"),
            Self::Clue { to, clue } => write!(f, "clue {clue} to seat {to}"),
        }
    }
}

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(clippy::exhaustive_enums, reason = "one for each kind of move")]
pub enum Outcome {
    /// A card was played.
    Played {
        /// Where it was.
        slot: u8,
        /// What it was.
        card: Card,
        /// Whether it fitted its stack. If not, it cost a strike.
        success: bool,
    },
    /// A card was discarded.
    Discarded {
        /// Where it was.
        slot: u8,
        /// What it was.
        card: Card,
    },
    /// A clue was given.
    Clued {
        /// The receiver's seat.
        to: u8,
        /// What was named.
        clue: Clue,
        /// The receiver's cards that match.
        touched: Slots,
    },
}

/// A move as every player saw it. It never says which card was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// Who moved.
    pub seat: u8,
    /// What came of it.
    pub outcome: Outcome,
    /// Whether the player then drew a card, into their last slot.
    pub drew: bool,
}

impl Event {
    /// An event reported from elsewhere, for [`View::follow`](super::View::follow).
    pub const fn new(seat: u8, outcome: Outcome, drew: bool) -> Self {
        Self { seat, outcome, drew }
    }

    /// The move that was made.
    #[inline]
    pub const fn action(&self) -> Move {
        match self.outcome {
            Outcome::Played { slot, .. } => Move::Play(slot),
            Outcome::Discarded { slot, .. } => Move::Discard(slot),
            Outcome::Clued { to, clue, .. } => Move::Clue { to, clue },
        }
    }

    /// The slot and identity of the card that left the player's hand, if one did.
    #[inline]
    pub const fn revealed(&self) -> Option<(u8, Card)> {
        match self.outcome {
            Outcome::Played { slot, card, .. } | Outcome::Discarded { slot, card } => {
                Some((slot, card))
            }
            Outcome::Clued { .. } => None,
        }
    }
}
