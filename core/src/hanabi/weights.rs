//! The one step through which every agent takes outside weights, such as those from gaze.
//!
//! A caller fills in [`Weights`] and passes them to [`Agent::weigh`](super::Agent::weigh). The
//! agent adds them to its [`Evidence`], and asks that for its odds. A weight multiplies odds that
//! the facts allow, by a bounded factor: it can neither bring an identity back nor rule one out.

use super::rules::close_gap;
use super::{Card, CardSet, Event, MAX_HAND, Odds, Outcome, Slots, Table, View};

/// A bounded factor on odds, from 1/64 to 64, in steps of a quarter of a doubling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Weight(i8);

impl Weight {
    /// A factor of 1.
    pub const NEUTRAL: Self = Self(0);
    /// A factor of 64.
    pub const MAX: Self = Self(24);
    /// A factor of 1/64.
    pub const MIN: Self = Self(-24);

    /// The factor `2^(steps / 4)`, held to the bounds: 4 doubles the odds and -4 halves them.
    pub const fn from_steps(steps: i32) -> Self {
        if steps > Self::MAX.0 as i32 {
            Self::MAX
        } else if steps < Self::MIN.0 as i32 {
            Self::MIN
        } else {
            Self(steps as i8)
        }
    }

    /// The weight nearest to `numerator / denominator`, held to the bounds. `0 / 0` is neutral.
    pub fn from_ratio(numerator: u32, denominator: u32) -> Self {
        let (high, low) = (numerator.max(denominator), numerator.min(denominator));
        // Half a step above each factor is 279/256 of it.
        let passes = |&steps: &i8| {
            u64::from(high) * 64 * 256 > u64::from(low) * u64::from(Self(steps).factor()) * 279
        };
        let steps = (0..Self::MAX.0).take_while(passes).count() as i8;
        Self(if numerator < denominator { -steps } else { steps })
    }

    /// Quarters of a doubling, from -24 to 24.
    pub const fn steps(self) -> i8 {
        self.0
    }

    /// The factor in 64ths, from 1 to 4,096.
    #[inline]
    pub const fn factor(self) -> u32 {
        let above_min = (self.0 - Self::MIN.0) as usize;
        (([4096, 4871, 5793, 6889][above_min & 3] << (above_min >> 2)) + 2048) >> 12
    }

    /// Both factors together, held to the bounds.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self::from_steps(self.0 as i32 + other.0 as i32)
    }
}

/// What a clue may have asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Meaning {
    /// The card is playable now.
    Play,
    /// The card is useless.
    Discard,
    /// The card is needed later.
    Keep,
}

impl Meaning {
    const ALL: [Self; 3] = [Self::Play, Self::Discard, Self::Keep];

    /// The identities of which this is true.
    pub fn cards(self, table: &Table) -> CardSet {
        match self {
            Self::Play => table.playable(),
            Self::Discard => table.useless(),
            Self::Keep => !(table.playable() | table.useless()),
        }
    }
}

type PerCard = [Weight; Card::COUNT];
const NO_WEIGHTS: PerCard = [Weight::NEUTRAL; Card::COUNT];

fn favour(weights: &mut PerCard, cards: CardSet, weight: Weight) {
    for card in cards.iter() {
        weights[card.index()] = weights[card.index()].and(weight);
    }
}

/// Outside weights on an agent's own cards, as they lie after the latest move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    cards: [PerCard; MAX_HAND],
    meanings: [Weight; Meaning::ALL.len()],
}

impl Weights {
    /// Weights that change nothing.
    pub const NONE: Self =
        Self { cards: [NO_WEIGHTS; MAX_HAND], meanings: [Weight::NEUTRAL; Meaning::ALL.len()] };

    /// Multiplies the odds that the card in `slot` is one of `cards`. No such slot, no change.
    pub fn favour_cards(&mut self, slot: u8, cards: CardSet, weight: Weight) {
        if let Some(weights) = self.cards.get_mut(usize::from(slot)) {
            favour(weights, cards, weight);
        }
    }

    /// Multiplies the odds that the latest move, if it was a clue to the agent, meant `meaning`.
    ///
    /// It weighs on the touched card for which the facts leave that meaning open and likeliest
    /// (of equals, the newest); a weight against a meaning weighs on every touched card. To speak
    /// of a particular card, pass [`Meaning::cards`] to [`favour_cards`](Self::favour_cards).
    pub fn favour_meaning(&mut self, meaning: Meaning, weight: Weight) {
        self.meanings[meaning as usize] = self.meanings[meaning as usize].and(weight);
    }

    /// Whether these weights change nothing.
    pub fn is_none(&self) -> bool {
        *self == Self::NONE
    }
}

/// The outside weights that an agent has taken on the cards now in its hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    cards: [PerCard; MAX_HAND],
    weighted: Slots,
}

impl Evidence {
    /// No evidence, as at the start of a game.
    pub const NONE: Self = Self { cards: [NO_WEIGHTS; MAX_HAND], weighted: Slots::EMPTY };

    /// Adds `weights`. However many are added, each card's stay within the bounds of [`Weight`].
    pub fn absorb(&mut self, view: &View, weights: &Weights) {
        let held = view.own_facts().len();
        for (kept, added) in self.cards.iter_mut().zip(&weights.cards).take(held) {
            kept.iter_mut().zip(added).for_each(|(kept, &added)| *kept = kept.and(added));
        }
        if let Some(Outcome::Clued { to, touched, .. }) =
            view.table().last_event().map(|event| event.outcome)
            && to == view.seat()
        {
            for (meaning, weight) in Meaning::ALL.into_iter().zip(weights.meanings) {
                self.absorb_meaning(view, touched, meaning.cards(view.table()), weight);
            }
        }
        self.weighted = Slots::matching(&self.cards, |weights| *weights != NO_WEIGHTS);
    }

    fn absorb_meaning(&mut self, view: &View, touched: Slots, cards: CardSet, weight: Weight) {
        if weight < Weight::NEUTRAL {
            touched.iter().for_each(|slot| favour(&mut self.cards[slot as usize], cards, weight));
        } else if weight > Weight::NEUTRAL {
            let candidates = touched.iter().filter(|&slot| view.possible(slot).intersects(cards));
            let likeliest = candidates.max_by_key(|&slot| Odds::counted(view, slot).percent(cards));
            if let Some(slot) = likeliest {
                favour(&mut self.cards[usize::from(slot)], cards, weight);
            }
        }
    }

    /// Keeps the weights with their cards. Call it for every event, with the view after it.
    #[inline]
    pub fn observe(&mut self, view: &View, event: &Event) {
        if let Some((slot, _)) = event.revealed()
            && event.seat == view.seat()
            && !self.weighted.is_empty()
        {
            close_gap(&mut self.cards, slot, NO_WEIGHTS);
            self.weighted = Slots::matching(&self.cards, |weights| *weights != NO_WEIGHTS);
        }
    }

    /// The slots that carry any weight.
    #[inline]
    pub fn weighted(&self) -> Slots {
        self.weighted
    }

    /// The weight on the card in `slot` being `card`.
    #[inline]
    pub fn weight(&self, slot: u8, card: Card) -> Weight {
        self.cards.get(usize::from(slot)).map_or(Weight::NEUTRAL, |weights| weights[card.index()])
    }

    /// An agent's own odds on the card in `slot`, times the weights.
    pub fn apply(&self, slot: u8, prior: &Odds) -> Odds {
        if !self.weighted.contains(slot) {
            return *prior;
        }
        // Large priors are scaled down first, so that no product reaches the limit of `Odds`.
        let shift = (prior.total() >> 14).checked_ilog2().unwrap_or(0);
        Odds::from_fn(prior.possible(), |card| {
            (prior.of(card) >> shift).max(1) * self.weight(slot, card).factor()
        })
    }

    /// The odds from clues and counting, times the weights.
    pub fn odds(&self, view: &View, slot: u8) -> Odds {
        self.apply(slot, &Odds::counted(view, slot))
    }

    /// The slot likeliest to hold one of `cards`, with its chance, among those that the weights
    /// have raised to at least `percent`. Without weights there is none, so an agent that waits
    /// for certainty can ask this as well and still play as it did.
    pub fn likely(&self, view: &View, cards: CardSet, percent: u8) -> Option<(u8, u8)> {
        let raised = self.weighted.iter().filter_map(|slot| {
            let prior = Odds::counted(view, slot);
            let chance = self.apply(slot, &prior).percent(cards);
            (chance >= percent && chance > prior.percent(cards)).then_some((slot, chance))
        });
        raised.max_by_key(|&(_, chance)| chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hanabi::{Clue, Counts, Deck, Game, Move, Suit};

    /// Seat 0 holds red 1, 1, 1, 2, 2, and has just been told of the 1s or the reds.
    fn after(clue: Clue) -> Game {
        let cards: std::vec::Vec<Card> = Counts::DECK.cards().collect();
        let mut game = Game::new(2, 1, Deck::new(&cards).unwrap()).unwrap();
        game.apply(Move::Clue { to: 0, clue }).unwrap();
        game
    }

    #[test]
    fn ratios_round_to_the_nearest_step_within_the_bounds() {
        let cases = [(1, 1, 0), (0, 0, 0), (2, 1, 4), (1, 3, -6), (9, 0, 24), (0, u32::MAX, -24)];
        for (numerator, denominator, steps) in cases {
            assert_eq!(Weight::from_ratio(numerator, denominator).steps(), steps);
        }
        assert_eq!([Weight::MIN, Weight::NEUTRAL, Weight::MAX].map(Weight::factor), [1, 64, 4096]);
    }

    #[test]
    fn no_amount_of_weight_beats_a_fact_or_rules_a_card_out() {
        let view = after(Clue::Rank(1)).view(0);
        let (mut evidence, mut weights) = (Evidence::NONE, Weights::NONE);
        weights.favour_cards(0, CardSet::of_rank(5), Weight::MAX);
        weights.favour_cards(0, CardSet::of_suit(Suit::Red), Weight::MIN);
        for _ in 0..100 {
            evidence.absorb(&view, &weights);
        }
        assert_eq!(evidence.odds(&view, 0).possible(), CardSet::of_rank(1));
    }

    #[test]
    fn a_meaning_makes_one_touched_card_likely_and_follows_it() {
        let mut game = after(Clue::Suit(Suit::Red));
        let (mut evidence, mut weights) = (Evidence::NONE, Weights::NONE);
        let playable = game.table().playable();
        evidence.absorb(&game.view(0), &weights);
        assert_eq!(evidence.likely(&game.view(0), playable, 0), None);
        weights.favour_meaning(Meaning::Play, Weight::from_ratio(8, 1));
        evidence.absorb(&game.view(0), &weights);
        assert_eq!(evidence.likely(&game.view(0), playable, 80), Some((4, 92)));
        let event = game.apply(Move::Discard(0)).unwrap();
        evidence.observe(&game.view(0), &event);
        assert_eq!(evidence.weighted(), Slots::from_bits(0b1000));
    }
}
