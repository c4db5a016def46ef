//! The cues: what the eyes can say, and how the agent puts it.
//!
//! To add one, give it a variant at the end of [`Cue`] and a file here that finds it, and call that
//! from `Turn::signs`. `Trust` stores a record for each cue, so its format needs a new version.

mod counting;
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
    /// A rest on a stack before a clue: the clued card goes there next.
    Play,
    /// A rest on the discards before a clue: the clued card is neither playable nor critical.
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
        }
    }

    /// The prior reliability, in 256ths. A glance at a new card is the likeliest accident.
    pub(super) const fn prior(self) -> i32 {
        const PRIORS: [u8; Cue::ALL.len()] = [140, 150, 100, 128, 128, 80];
        PRIORS[self as usize] as i32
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
                f.write_str("You looked at the discards, so I took that as a clue to discard.")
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
        }
    }
}
