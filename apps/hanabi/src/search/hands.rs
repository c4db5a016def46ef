//! The hands that the searcher could hold, with their weights.
//!
//! Hands are built oldest card first. A partner's move depends only on the cards held at the time,
//! so each move is checked as soon as those are in place, and unlikely beginnings are thinned out
//! before they multiply.

use rand::{Rng, RngExt};
use rayon::prelude::*;
use tacit_core::hanabi::{Agent, BuiltIn, Card, Counts, Evidence, MAX_HAND, Odds, View};

use super::history::{History, Turn};

/// Below this doubt, the model of the partner replaces the agent's own reading of the same moves,
/// which would otherwise be counted twice.
const MAX_DOUBT_TO_TRUST_MODEL: f64 = 0.02;

#[derive(Clone, Copy)]
struct Hand {
    cards: [Card; MAX_HAND],
    unseen: Counts,
    weight: f64,
    /// The importance ratio: it turns `weight` from the agent's odds into counts and outside weights.
    importance: f64,
}

/// A weighted list of whole hands, to draw from.
pub(super) struct Hands {
    hands: Vec<[Card; MAX_HAND]>,
    /// The running total of the weights.
    totals: Vec<f64>,
}

impl Hands {
    /// At most `limit` hands. There are none if the view contradicts itself.
    pub fn weigh(
        view: &View,
        (agent, evidence): (&BuiltIn, &Evidence),
        history: &History,
        limit: usize,
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let (positions, doubt) = (view.table().positions(view.seat()), history.doubt());
        let cards = [Card::default(); MAX_HAND];
        let mut hands = vec![Hand { cards, unseen: view.unseen(), weight: 1.0, importance: 1.0 }];
        for slot in 0..positions.len() {
            let odds = (agent.odds(view, slot as u8), evidence.odds(view, slot as u8));
            hands = thin(extend(&hands, view, slot, odds), limit, rng);
            let newest_held = |turn: &&Turn| {
                let held = turn.view.table().positions(view.seat());
                positions.iter().rposition(|position| held.contains(position)) == Some(slot)
            };
            let turns: Vec<&Turn> = history.turns.iter().filter(newest_held).collect();
            hands.par_iter_mut().with_min_len(64).for_each(|hand| {
                let mut cards = history.revealed;
                positions
                    .iter()
                    .zip(hand.cards)
                    .for_each(|(&at, card)| cards[usize::from(at)] = card);
                for _ in turns.iter().filter(|turn| !turn.is_explained_by(&cards)) {
                    hand.weight *= doubt;
                }
            });
        }
        let mut total = 0.0;
        let totals = hands.iter().map(|hand| {
            total +=
                hand.weight * if doubt < MAX_DOUBT_TO_TRUST_MODEL { hand.importance } else { 1.0 };
            total
        });
        let totals: Vec<f64> = totals.collect();
        (total > 0.0).then(|| Self { hands: hands.iter().map(|hand| hand.cards).collect(), totals })
    }

    /// The hand at this fraction of the total weight.
    pub fn at(&self, fraction: f64) -> &[Card; MAX_HAND] {
        let target = fraction * self.totals[self.totals.len() - 1];
        &self.hands[self.totals.partition_point(|&total| total <= target).min(self.hands.len() - 1)]
    }
}

/// Each hand with each card that `slot` can hold, weighted by the agent's odds.
fn extend(hands: &[Hand], view: &View, slot: usize, (read, counted): (Odds, Odds)) -> Vec<Hand> {
    let share = |odds: &Odds, card| f64::from(odds.of(card)) / f64::from(odds.total().max(1));
    let unseen = view.unseen();
    let options = view.possible(slot as u8).iter().map(|card| {
        // A trace of the plain count keeps every possible card in the running.
        let chance = share(&read, card) + 1e-4 * share(&counted, card);
        // The cap keeps a card that the agent had all but ruled out from swamping the list.
        (card, chance / f64::from(unseen.of(card)), (share(&counted, card) / chance).min(8.0))
    });
    let options: Vec<_> = options.collect();
    let longer = hands.iter().flat_map(|hand| {
        options.iter().filter_map(move |&(card, per_copy, importance)| {
            let mut longer = *hand;
            longer.cards[slot] = card;
            longer.weight *= per_copy * f64::from(hand.unseen.of(card));
            longer.importance *= importance;
            longer.unseen.remove(card).then_some(longer)
        })
    });
    longer.collect()
}

/// Keeps about `limit` hands without bias: heavy ones as they are, and light ones by lot.
fn thin(mut hands: Vec<Hand>, limit: usize, rng: &mut impl Rng) -> Vec<Hand> {
    if hands.len() > limit {
        let step = hands.iter().map(|hand| hand.weight).sum::<f64>() / limit as f64;
        hands.retain_mut(|hand| {
            let kept = hand.weight >= step * rng.random::<f64>();
            hand.weight = hand.weight.max(step);
            kept
        });
    }
    hands
}
