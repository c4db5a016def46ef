//! Counting the copies of a rank, before playing or discarding a card of that rank.

use super::Cue;
use super::turn::{Sign, Turn, card_singled_out};
use crate::hanabi::CardSet;
use crate::hanabi::gaze::Place;

impl Turn<'_> {
    /// The person parted with their card in `slot`, hoping that it was one of `hoped`.
    pub(super) fn counting(&self, slot: u8, hoped: CardSet) -> Option<Sign> {
        let possible = self.scene.own.get(usize::from(slot))?.possible();
        let of_rank = CardSet::of_rank(possible.iter().next()?.rank());
        let in_doubt = possible.intersects(hoped) && !possible.within(hoped);
        if !in_doubt || !possible.within(of_rank) {
            return None;
        }
        let piles = self.visits.iter().enumerate().filter_map(|(at, visit)| match visit.place {
            Place::Discard(card) if visit.is_steady() => Some((at, card)),
            _ => None,
        });
        // To count is to visit several piles of the rank, and few of any other.
        let visited: CardSet = piles.clone().map(|(_, card)| card).collect();
        if (visited & of_rank).len() < 2.max((visited - of_rank).len()) {
            return None;
        }
        let (first, _) = piles.clone().find(|&(_, card)| of_rank.contains(card))?;
        let (slot, strength) =
            card_singled_out(&self.visits[first.saturating_sub(1)..], self.hand())?;
        Some(Sign { cue: Cue::Counting, slot, cards: possible - hoped, strength })
    }
}
