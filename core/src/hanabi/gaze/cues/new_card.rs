//! Lingering on the card that the agent has just drawn, or only glancing at it.

use super::Cue;
use super::turn::{REST_MS, Sign, Turn, card_looked_at};
use crate::hanabi::gaze::Place;
use crate::hanabi::gaze::looks::Visit;

/// A scan is a look at two other cards within this many visits of a linger.
const SCAN_VISITS: usize = 4;

impl Turn<'_> {
    pub(super) fn new_card(&self) -> Option<Sign> {
        let slot = self.scene.fresh?;
        let fresh = Place::AgentCard(slot);
        let lingered_then_scanned = |(at, visit): (usize, &Visit)| {
            let next = self.visits[at + 1..].iter().take(SCAN_VISITS).filter_map(card_looked_at);
            let others = next.filter(|&other| other != slot).fold(0_u8, |set, n| set | 1 << n);
            visit.place == fresh && visit.steady_ms >= REST_MS && others.count_ones() >= 2
        };
        // Once the eyes have been to another card, a return is about something else.
        let is_early =
            |(_, visit): &(usize, &Visit)| card_looked_at(visit).is_none_or(|n| n == slot);
        if self.visits.iter().enumerate().take_while(is_early).any(lingered_then_scanned) {
            return Some((Cue::NewCardUseful, slot, self.scene.playable));
        }
        let stays = self.visits.iter().filter(|visit| visit.place == fresh);
        let ms: u32 = stays.map(|visit| u32::from(visit.ms)).sum();
        let left = self.visits.last().is_some_and(|visit| visit.place != fresh);
        let glanced = left && (1..u32::from(REST_MS)).contains(&ms);
        glanced.then_some((Cue::NewCardIdle, slot, !self.scene.playable))
    }
}
