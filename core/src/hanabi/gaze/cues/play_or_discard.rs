//! A rest on a stack, or on the discards, just before a clue.

use super::Cue;
use super::turn::{REST_MS, Sign, Turn, card_looked_at, steady_ms};
use crate::hanabi::gaze::Place;
use crate::hanabi::{CardSet, Slots, Suit};

/// Only this much of the looking before a clue is about that clue.
const BEFORE_CLUE_MS: u32 = 3_000;

impl Turn<'_> {
    pub(super) fn play_or_discard(&self, touched: Slots) -> Option<Sign> {
        let mut elapsed = 0;
        let older = self.visits.iter().rposition(|visit| {
            elapsed += u32::from(visit.ms);
            elapsed > BEFORE_CLUE_MS
        });
        let recent = &self.visits[older.unwrap_or(0)..];
        let on_stack = |suit| (steady_ms(recent, |place| place == Place::Stack(suit)), suit);
        let mut stacks = Suit::ALL.map(on_stack);
        stacks.sort_unstable();
        let [.., (next_ms, _), (stack_ms, suit)] = stacks;
        let discards_ms = steady_ms(recent, |place| matches!(place, Place::Discard(_)));
        let stands_out = |ms: u32, rival: u32| ms >= u32::from(REST_MS) && 2 * ms >= 3 * rival;
        let (cue, cards) = if stands_out(stack_ms, next_ms.max(discards_ms)) {
            (Cue::Play, self.scene.playable & CardSet::of_suit(suit))
        } else if stands_out(discards_ms, stack_ms) {
            (Cue::Discard, !self.matters())
        } else {
            return None;
        };
        // Of the touched cards that fit, it is about the one that was looked at last.
        let slot = touched.iter().max_by_key(|&slot| {
            let facts = self.table.facts(self.agent).get(usize::from(slot));
            let fits = facts.is_some_and(|facts| facts.possible().intersects(cards));
            let looked_at = |visit| card_looked_at(visit) == Some(slot);
            (fits, recent.iter().rposition(looked_at))
        })?;
        Some((cue, slot, cards))
    }
}
