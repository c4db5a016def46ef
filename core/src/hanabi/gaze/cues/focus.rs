//! Which of the cards that a clue touches it was for.

use super::Cue;
use super::turn::{Sign, Turn, card_singled_out};
use crate::hanabi::Slots;

impl Turn<'_> {
    /// A sign for the card that was looked at, and one against each of the others. Together they
    /// say nothing of how often a clue asks for a play, which the agent knows better.
    pub(super) fn focus(&self, touched: Slots) -> impl Iterator<Item = Sign> {
        let meant = card_singled_out(self.recent(), touched).filter(|_| touched.len() > 1);
        meant.into_iter().flat_map(move |(meant, strength)| {
            touched.iter().map(move |slot| {
                let cards = if slot == meant { self.matters() } else { !self.scene.playable };
                Sign { cue: Cue::Focus, slot, cards, strength }
            })
        })
    }
}
