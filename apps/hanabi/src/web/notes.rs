//! What a person has written on the cards of one game. Nobody else is shown it.

use std::collections::BTreeMap;

use serde::Serialize;
use tacit_core::hanabi::DECK_SIZE;

const MAX_CHARACTERS: usize = 60;

/// By the card's `id` in that person's positions.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Notes(BTreeMap<u8, String>);

impl Notes {
    /// An empty text takes the note away.
    pub fn write(&mut self, card: u8, text: &str) -> Result<(), String> {
        match text.trim() {
            _ if usize::from(card) >= DECK_SIZE => return Err("There is no such card.".into()),
            long if long.chars().count() > MAX_CHARACTERS => {
                return Err(format!("A note holds up to {MAX_CHARACTERS} characters."));
            }
            "" => self.0.remove(&card),
            text => self.0.insert(card, text.into()),
        };
        Ok(())
    }
}
