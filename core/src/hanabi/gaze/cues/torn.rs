//! Looking back and forth between two cards, before clueing one of them.

use super::Cue;
use super::turn::{Sign, Turn, card_looked_at};
use crate::hanabi::Slots;
use crate::hanabi::gaze::trust::ONE;

/// To and fro is at least A, B, A, B.
const TORN_VISITS: u8 = 4;

impl Turn<'_> {
    pub(super) fn torn(&self, touched: Slots) -> Option<Sign> {
        let others = (self.hand() - touched).iter();
        let pairs = others.flat_map(|other| touched.iter().map(move |clued| [other, clued]));
        let (_, other) = pairs.filter_map(|pair| Some((self.to_and_fro(pair)?, pair[0]))).max()?;
        Some(Sign { cue: Cue::Torn, slot: other, cards: self.matters(), strength: ONE })
    }

    /// The longest run of looks that alternate between two cards, if it is long enough. It
    /// survives one stray look at a third card.
    fn to_and_fro(&self, pair: [u8; 2]) -> Option<u8> {
        let (mut last, mut run, mut strays, mut longest) = (None, 0, 0, 0);
        for slot in self.visits.iter().filter_map(card_looked_at) {
            if pair.contains(&slot) {
                run += u8::from(last.replace(slot) != Some(slot));
                longest = longest.max(run);
            } else if run >= 2 && strays == 0 {
                strays = 1;
            } else {
                (last, run, strays) = (None, 0, 0);
            }
        }
        (longest >= TORN_VISITS).then_some(longest)
    }
}
