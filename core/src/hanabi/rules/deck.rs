//! A checked order of the 50 cards.

use rand_core::Rng;

use super::{Card, Counts, DECK_SIZE, SetupError};
use crate::random::shuffle;

/// The 50 cards in the order in which they are dealt and drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck(pub(super) [Card; DECK_SIZE]);

impl Deck {
    /// A deck in this order, top first.
    ///
    /// # Errors
    /// If these are not exactly the cards of a Hanabi deck.
    pub fn new(cards: &[Card]) -> Result<Self, SetupError> {
        let cards: [Card; DECK_SIZE] = cards
            .try_into()
            .map_err(|_| SetupError::CardCount { found: cards.len(), expected: DECK_SIZE })?;
        take_all(&mut { Counts::DECK }, &cards)?;
        Ok(Self(cards))
    }

    /// A deck in a random order.
    pub fn shuffled<R: Rng + ?Sized>(rng: &mut R) -> Self {
        let mut cards = [Card::default(); DECK_SIZE];
        cards.iter_mut().zip(Counts::DECK.cards()).for_each(|(place, card)| *place = card);
        shuffle(rng, &mut cards);
        Self(cards)
    }

    /// The cards, top first.
    pub fn cards(&self) -> &[Card; DECK_SIZE] {
        &self.0
    }
}

/// Removes `cards` from `pile`, which must have them all.
pub(super) fn take_all(pile: &mut Counts, cards: &[Card]) -> Result<(), SetupError> {
    match cards.iter().find(|&&card| !pile.remove(card)) {
        Some(&card) => Err(SetupError::TooManyCopies(card)),
        None => Ok(()),
    }
}
