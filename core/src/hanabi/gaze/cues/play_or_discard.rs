//! A look at a stack, or at the discards, just before a clue.

use super::Cue;
use super::turn::{Bearing, Sign, Turn, card_singled_out, singled_out};
use crate::hanabi::gaze::Place;
use crate::hanabi::gaze::trust::ONE;
use crate::hanabi::{CardSet, Slots, Suit};

/// Where the eyes may have gone with the clue.
const STACKS: u8 = 0;
const DISCARDS: u8 = 1;
const OTHER_CARDS: u8 = 2;

impl Turn<'_> {
    /// The sign is only as strong as the looks single out one of the touched cards that it fits.
    /// The clue itself says that some card is meant, so a look that names none adds nothing.
    pub(super) fn play_or_discard(&self, touched: Slots) -> Option<Sign> {
        let (cue, cards, strength) = self.destination(touched)?;
        let fits = |&slot: &u8| self.possible(slot).intersects(cards);
        let fitting = touched.iter().filter(fits).fold(Slots::EMPTY, |set, it| set | Slots::of(it));
        // A sign that fits no card is kept on one, to count against the cue.
        let (slot, clearly) =
            card_singled_out(self.recent(), fitting).unwrap_or((touched.newest()?, ONE));
        Some(Sign { cue, slot, cards, strength: strength * clearly / ONE })
    }

    fn destination(&self, touched: Slots) -> Option<(Cue, CardSet, i32)> {
        let options = Slots::of(STACKS) | Slots::of(DISCARDS) | Slots::of(OTHER_CARDS);
        let (went, strength) = singled_out(self.recent(), options, |place| match place {
            Place::Stack(_) => Bearing::On(STACKS),
            Place::Discard(_) => Bearing::On(DISCARDS),
            Place::AgentCard(slot) if touched.contains(slot) => Bearing::Away,
            Place::Control(_) => Bearing::None,
            _ => Bearing::On(OTHER_CARDS),
        })?;
        match went {
            STACKS => {
                let (suit, clearly) =
                    singled_out(self.recent(), Slots::from_bits(u8::MAX), |place| match place {
                        Place::Stack(suit) => Bearing::On(suit.index()),
                        _ => Bearing::None,
                    })?;
                let cards = self.scene.playable & CardSet::of_suit(Suit::from_index(suit)?);
                Some((Cue::Play, cards, strength * clearly / ONE))
            }
            // People check the discards before a save as well, so this says no more than that.
            DISCARDS => Some((Cue::Discard, !self.scene.playable, strength)),
            _ => None,
        }
    }
}
