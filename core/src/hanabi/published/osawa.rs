//! How Osawa's internal-state and outer-state agents clue and discard.

use rand_core::Rng;

use super::{may_discard, pick, weighted};
use crate::hanabi::{Card, CardSet, Clue, Decision, Evidence, Facts, Move, Reason, View};

/// Rules 3 to 5. An agent that `remembers` is outer-state, and never repeats itself.
pub(super) fn clue_or_discard(
    view: &View,
    evidence: &Evidence,
    remembers: bool,
    rng: &mut dyn Rng,
) -> Option<Decision> {
    let table = view.table();
    if table.tokens() > 0 {
        for to in view.others() {
            let hand = Hand { cards: view.hand(to), facts: remembers.then(|| table.facts(to)) };
            if let Some((clue, card)) = hand.play_clue(table.playable(), rng) {
                return Some(Decision::new(Move::Clue { to, clue }, Reason::PlayClue(card)));
            }
        }
        for to in view.others() {
            let hand = Hand { cards: view.hand(to), facts: remembers.then(|| table.facts(to)) };
            if let Some(clue) = hand.any_clue(rng) {
                return Some(Decision::new(Move::Clue { to, clue }, Reason::Inform));
            }
        }
    }
    if !may_discard(view) {
        let moves = view.legal_moves();
        let clues = moves.iter().filter(|action| matches!(action, Move::Clue { .. }));
        return pick(rng, clues).map(|&clue| Decision::new(clue, Reason::Stall));
    }
    if let Some(slot) = weighted::expendable(evidence, view) {
        return Some(Decision::new(Move::Discard(slot), Reason::LeastLoss));
    }
    let (slots, spared) = (0..table.hand_len(view.seat()), weighted::spared(evidence, view));
    let slot = pick(rng, slots.clone().filter(|&slot| !spared.contains(slot)));
    let slot = slot.or_else(|| pick(rng, slots))?;
    Some(Decision::new(Move::Discard(slot), Reason::Random))
}

/// A hand to be clued and, if the giver remembers, what it has been told.
pub(super) struct Hand<'a> {
    pub cards: &'a [Card],
    pub facts: Option<&'a [Facts]>,
}

impl Hand<'_> {
    /// Rule 3: a clue about a playable card.
    pub fn play_clue(&self, playable: CardSet, rng: &mut dyn Rng) -> Option<(Clue, Card)> {
        let worth_a_clue = |&slot: &usize| {
            playable.contains(self.cards[slot]) && self.untold(slot).next().is_some()
        };
        let mut slots = (0..self.cards.len()).filter(worth_a_clue);
        let slot = match self.facts {
            Some(_) => slots.rev().max_by_key(|&slot| self.cards[slot].rank()),
            None => slots.next(),
        }?;
        Some((pick(rng, self.untold(slot))?, self.cards[slot]))
    }

    /// Rule 4: a clue about any card.
    pub fn any_clue(&self, rng: &mut dyn Rng) -> Option<Clue> {
        pick(rng, (0..self.cards.len()).flat_map(|slot| self.untold(slot)))
    }

    fn untold(&self, slot: usize) -> impl Iterator<Item = Clue> + Clone + use<> {
        let card = self.cards[slot];
        let facts = self.facts.and_then(|facts| facts.get(slot)).unwrap_or(&Facts::UNKNOWN);
        let suit = (!facts.suit_told()).then_some(Clue::Suit(card.suit()));
        suit.into_iter().chain((!facts.rank_told()).then_some(Clue::Rank(card.rank())))
    }
}
