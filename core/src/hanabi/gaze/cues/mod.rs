//! The cues: what the eyes can say, and how the agent puts it.
//!
//! To add one, give it a variant at the end of [`Cue`] and a file here that finds it, and call that
//! from `Turn::signs`. Stored trust has room for twelve.

mod counting;
mod focus;
mod new_card;
mod play_or_discard;
mod torn;
pub(super) mod turn;

use core::fmt;

use crate::hanabi::{CardSet, Weight};

/// A pattern of gaze that says something of one of the agent's cards. "Play or discard" and "new
/// card" each have two sides, which earn their trust apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cue {
    /// A look at a stack before a clue: the clued card goes there next.
    Play,
    /// A look at the discards before a clue: the clued card is not playable.
    Discard,
    /// To and fro between two cards before one is clued: the other is playable or critical.
    Torn,
    /// A visit to the discards of a rank and to one card, before the person parts with a card of
    /// that rank: the card looked at is one that settled what theirs was.
    Counting,
    /// A linger on the new card, then a scan of the others: it is playable.
    NewCardUseful,
    /// Only a glance at the new card: it is not playable.
    NewCardIdle,
    /// Looks at one of several cards that a clue then touches: it is playable or critical, and the
    /// others are not playable.
    Focus,
}

impl Cue {
    /// Every cue.
    pub const ALL: &[Self] = &[
        Self::Play,
        Self::Discard,
        Self::Torn,
        Self::Counting,
        Self::NewCardUseful,
        Self::NewCardIdle,
        Self::Focus,
    ];

    /// The name in lower case, with hyphens.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Discard => "discard",
            Self::Torn => "torn",
            Self::Counting => "counting",
            Self::NewCardUseful => "new-card-useful",
            Self::NewCardIdle => "new-card-idle",
            Self::Focus => "focus",
        }
    }

    /// The prior reliability, in 256ths. A cue that often comes by accident starts low.
    pub(super) const fn prior(self) -> i32 {
        const PRIORS: [u8; Cue::ALL.len()] = [140, 128, 100, 128, 80, 80, 128];
        PRIORS[self as usize] as i32
    }

    /// Whether it takes more than looking at the moves that one weighs.
    pub(super) const fn is_signal(self) -> bool {
        !matches!(self, Self::Torn | Self::Focus)
    }
}

/// A cue that has been seen, and what it says of a card that the agent still holds.
///
/// It displays as a sentence in the agent's voice, which holds no hint of the person's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Reading {
    /// The cue.
    pub cue: Cue,
    /// The agent's card that it is about, as the hand now lies.
    pub slot: u8,
    /// What it says that the card is.
    pub cards: CardSet,
    /// The factor that it puts on those identities, at the present trust.
    pub weight: Weight,
    /// The turn of the person's move that it came before, counting from 0.
    pub turn: u8,
    /// Whether what it says is that the card is not playable.
    pub doubts_play: bool,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let card = self.cards.iter().next().unwrap_or_default();
        let (suit, rank) = (card.suit(), card.rank());
        match self.cue {
            Cue::Play => {
                write!(f, "You looked at the {suit} stack, so I took that as a play clue.")
            }
            Cue::Discard => {
                f.write_str("You looked at the discards, so I doubt that you asked for a play.")
            }
            Cue::Torn => f.write_str(
                "You went back and forth between two of my cards, so I think that both matter.",
            ),
            Cue::Counting => write!(
                f,
                "You checked the discarded {rank}s and one of my cards, so it may be a {rank}."
            ),
            Cue::NewCardUseful => {
                f.write_str("You lingered on a card that I had just drawn, so I took it as useful.")
            }
            Cue::NewCardIdle => {
                f.write_str("You left my new card at once, so I doubt that it is playable.")
            }
            Cue::Focus => f.write_str("Your clue touched several cards, so I took it to be for the one that you looked at."),
        }
    }
}
