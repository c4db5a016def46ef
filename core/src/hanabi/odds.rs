//! How likely each identity is for one hidden card.

use super::{Card, CardSet, View};

/// Relative weights of the identities of one card. The default allows none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odds([u32; Card::COUNT]);

impl Odds {
    /// No identity weighs more than this, so that sums cannot overflow.
    const MAX_WEIGHT: u32 = 1 << 27;

    /// Odds with these weights for the identities in `set`, and none for the rest. A weight above
    /// 2²⁷ counts as that.
    pub fn from_fn(set: CardSet, mut weight: impl FnMut(Card) -> u32) -> Self {
        let mut odds = Self::default();
        for card in set.iter() {
            odds.0[card.index()] = weight(card).min(Self::MAX_WEIGHT);
        }
        odds
    }

    /// The odds on one's own card from clues and counting alone: the unseen copies that fit.
    pub fn counted(view: &View, slot: u8) -> Self {
        let unseen = view.unseen();
        Self::from_fn(view.possible(slot), |card| unseen.of(card).into())
    }

    /// The weight of one identity.
    #[inline]
    pub fn of(&self, card: Card) -> u32 {
        self.0[card.index()]
    }

    /// The weight of the identities in `set` together.
    #[inline]
    pub fn among(&self, set: CardSet) -> u32 {
        set.iter().map(|card| self.of(card)).sum()
    }

    /// The weight of all identities together.
    #[inline]
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The identities that have any weight.
    pub fn possible(&self) -> CardSet {
        CardSet::ALL.iter().filter(|&card| self.of(card) > 0).collect()
    }

    /// The chance that the card is in `set`, rounded down: 100 only when it is certain.
    pub fn percent(&self, set: CardSet) -> u8 {
        let hundredfold = u64::from(self.among(set)) * 100;
        hundredfold.checked_div(self.total().into()).unwrap_or(0) as u8
    }

    /// The identity with the most weight; of equals, the lowest index.
    pub fn likeliest(&self) -> Option<Card> {
        self.possible().iter().min_by_key(|&card| core::cmp::Reverse(self.of(card)))
    }
}
