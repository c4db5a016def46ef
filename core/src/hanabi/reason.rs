//! Why an agent made a move.

use core::fmt;

use super::Card;

/// Why a move was made. It displays as a sentence in the agent's voice.
///
/// A reason can name a card in another hand, or depend on one: do not show it to that player
/// before the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// Clues and counting prove the card playable.
    KnownPlayable,
    /// A clue was read as asking for this play.
    AskedToPlay,
    /// The card is playable with this chance, in percent.
    LikelyPlayable(u8),
    /// The game is nearly over, and the card is playable with this chance, in percent.
    Gamble(u8),
    /// Clues and counting prove the card useless.
    KnownUseless,
    /// A clue was read as asking for this discard.
    AskedToDiscard,
    /// The card is useless with this chance, in percent.
    LikelyUseless(u8),
    /// It is the oldest card that no clue has touched.
    Chop,
    /// Losing this card is expected to cost least.
    LeastLoss,
    /// The clue is to get this card played.
    PlayClue(Card),
    /// The clue is to keep this card from being discarded.
    SaveClue(Card),
    /// The clue is to keep this card from being misplayed.
    FixClue(Card),
    /// The clue shows that this card can be discarded.
    DiscardClue(Card),
    /// The clue tells something new, and asks for nothing.
    Inform,
    /// The clue passes a turn on which a discard is forbidden or would do harm.
    Stall,
    /// The move was drawn by lot.
    Random,
    /// Rollouts put the move ahead of the usual one by this many hundredths of a point.
    Search(u16),
    /// An agent's own sentence.
    Stated(&'static str),
    /// A clue on a later card of the suit promised that this clued card is the link to it.
    Prompted,
    /// The same for a card that no clue has touched.
    Finessed,
    /// The clue is to get this card played once those before it have been.
    DelayedClue(Card),
    /// The clue is on a later card of the suit, to get this one played first.
    LinkClue(Card),
}

impl Reason {
    /// What the agent says to the table as it moves, if anything. It names no card, so it can be
    /// shown during the game: a clue that only passes the turn must not be taken for a play clue.
    pub const fn aloud(self) -> Option<&'static str> {
        match self {
            Self::Stall => Some(STALL),
            _ => None,
        }
    }
}

const STALL: &str = "I have to pass, so this clue asks for nothing.";

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KnownPlayable => f.write_str("I know that this card is playable."),
            Self::AskedToPlay => f.write_str("I took a clue to mean that this card is playable."),
            Self::LikelyPlayable(n) => write!(f, "I put this card at {n}% to be playable."),
            Self::Gamble(n) => write!(f, "Time is running out, so I am trying a {n}% chance."),
            Self::KnownUseless => f.write_str("I know that this card is of no more use."),
            Self::AskedToDiscard => f.write_str("I took a clue to mean that this card can go."),
            Self::LikelyUseless(n) => write!(f, "I put this card at {n}% to be of no more use."),
            Self::Chop => f.write_str("This is my oldest card that no clue has touched."),
            Self::LeastLoss => f.write_str("This is the card that I expect to miss least."),
            Self::PlayClue(card) => write!(f, "I want the {card} to be played."),
            Self::SaveClue(card) => write!(f, "I want the {card} to be kept."),
            Self::FixClue(card) => write!(f, "The {card} was about to be misplayed."),
            Self::DiscardClue(card) => write!(f, "I want to show that the {card} can go."),
            Self::Inform => f.write_str("This clue tells something new, and asks for nothing."),
            Self::Stall => f.write_str(STALL),
            Self::Random => f.write_str("I chose this move at random."),
            Self::Search(gain) => write!(
                f,
                "In games played out from here, this scored {}.{:02} more than my usual move.",
                gain / 100,
                gain % 100
            ),
            Self::Stated(sentence) => f.write_str(sentence),
            Self::Prompted => f.write_str("A clue on a later card told me that this one is next."),
            Self::Finessed => {
                f.write_str("A clue on a later card told me that my newest card is the link to it.")
            }
            Self::DelayedClue(card) => write!(f, "I want the {card} to be played in its turn."),
            Self::LinkClue(card) => {
                write!(f, "I clued a later card to get the {card} played first.")
            }
        }
    }
}
