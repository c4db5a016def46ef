//! Card counting.

use super::{Card, CardSet};

/// How many copies of each identity there are in some pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// The identities with at least one, two and three copies.
    layers: [CardSet; 3],
}

impl Counts {
    /// A whole deck.
    pub const DECK: Self = Self {
        layers: [
            CardSet::ALL,
            CardSet::from_bits(!CardSet::of_rank(5).bits()),
            CardSet::of_rank(1),
        ],
    };

    /// The copies of `card`.
    #[inline]
    pub fn of(&self, card: Card) -> u8 {
        self.layers.iter().map(|layer| u8::from(layer.contains(card))).sum()
    }

    /// The copies of all the cards in `set` together.
    #[inline]
    pub fn among(&self, set: CardSet) -> u8 {
        let [one, two, three] = self.layers.map(|layer| u64::from((layer & set).bits()));
        // Only 1s have a third copy and no 5 has a second, so one word has room for every card.
        (one | (two | three << 4) << 32).count_ones() as u8
    }

    /// The identities that have at least one copy.
    #[inline]
    pub fn present(&self) -> CardSet {
        self.layers[0]
    }

    /// The identities that have exactly one copy.
    #[inline]
    pub(crate) fn last_copies(&self) -> CardSet {
        self.layers[0] - self.layers[1]
    }

    /// Takes away one copy of `card`, and says whether there was one.
    #[inline]
    pub fn remove(&mut self, card: Card) -> bool {
        let present = self.layers[0].contains(card);
        self.remove_each(CardSet::of(card));
        present
    }

    /// Takes away one copy of each card in `set` that has one.
    #[inline]
    pub(crate) fn remove_each(&mut self, set: CardSet) {
        let [one, two, three] = self.layers;
        self.layers = [one - (set - two), two - (set - three), three - set];
    }

    /// Every copy, by index.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        self.present().iter().flat_map(move |card| core::iter::repeat_n(card, self.of(card).into()))
    }
}
