//! Counting the copies of a rank, before playing or discarding a card of that rank.

use super::Cue;
use super::turn::{REST_MS, Sign, Turn, steady_ms};
use crate::hanabi::CardSet;
use crate::hanabi::gaze::Place;

impl Turn<'_> {
    /// The person parted with their card in `slot`, hoping that it was one of `hoped`.
    pub(super) fn counting(&self, slot: u8, hoped: CardSet) -> Option<Sign> {
        let possible = self.scene.own.get(usize::from(slot))?.possible();
        let rank = possible.iter().next()?.rank();
        let in_doubt = possible.intersects(hoped) && !possible.within(hoped);
        if !in_doubt || !possible.within(CardSet::of_rank(rank)) {
            return None;
        }
        let of_rank = |place| matches!(place, Place::Discard(card) if card.rank() == rank);
        let rank_ms = steady_ms(self.visits, of_rank);
        let discards_ms = steady_ms(self.visits, |place| matches!(place, Place::Discard(_)));
        if rank_ms < u32::from(REST_MS) || 2 * rank_ms < discards_ms {
            return None;
        }
        let first = self.visits.iter().position(|visit| of_rank(visit.place))?;
        let around = &self.visits[first.saturating_sub(1)..];
        let on_card = |slot| (steady_ms(around, |place| place == Place::AgentCard(slot)), slot);
        let (ms, slot) = (0..self.table.hand_len(self.agent)).map(on_card).max()?;
        (ms >= u32::from(REST_MS)).then_some((Cue::Counting, slot, possible - hoped))
    }
}
