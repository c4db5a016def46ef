//! Lingering on the card that the agent has just drawn, or only glancing at it.
//!
//! Nothing is being chosen yet, so the intent model has no say. A look is long or short beside the
//! person's other looks.

use super::Cue;
use super::turn::{Sign, Turn, between, card_looked_at};
use crate::hanabi::gaze::Place;
use crate::hanabi::gaze::looks::Visit;

/// A scan is a look at two other cards within this many visits of a linger.
const SCAN_VISITS: usize = 4;

impl Turn<'_> {
    pub(super) fn new_card(&self) -> Option<Sign> {
        let slot = self.scene.fresh?;
        let (fresh, usual) = (Place::AgentCard(slot), self.usual_ms());
        let then_scanned = |&(at, visit): &(usize, &Visit)| {
            let next = self.visits[at + 1..].iter().take(SCAN_VISITS).filter_map(card_looked_at);
            let others = next.filter(|&other| other != slot).fold(0_u8, |set, n| set | 1 << n);
            visit.place == fresh && others.count_ones() >= 2
        };
        // Once the eyes have been to another card, a return is about something else.
        let is_early =
            |(_, visit): &(usize, &Visit)| card_looked_at(visit).is_none_or(|n| n == slot);
        let lingers = self.visits.iter().enumerate().take_while(is_early).filter(then_scanned);
        let longest = lingers.map(|(_, visit)| visit.steady_ms).max().unwrap_or(0);
        let strength = between(longest.into(), 3 * usual / 2, 3 * usual);
        if strength > 0 {
            return Some(Sign {
                cue: Cue::NewCardUseful,
                slot,
                cards: self.scene.playable,
                strength,
            });
        }
        let stays = self.visits.iter().filter(|visit| visit.place == fresh);
        let ms: i32 = stays.map(|visit| i32::from(visit.ms)).sum();
        let left = ms > 0 && self.visits.last().is_some_and(|visit| visit.place != fresh);
        let strength = between(ms, 3 * usual / 2, 3 * usual / 4);
        left.then_some(Sign { cue: Cue::NewCardIdle, slot, cards: !self.scene.playable, strength })
    }
}
