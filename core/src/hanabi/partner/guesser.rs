//! What a hand is worth when its holder has agreed on nothing, and guesses from the clues.

use super::appraisal::{Appraisal, DOUBT};
use super::conventions::HandNotes;
use super::tuning::Guesser;
use crate::hanabi::{CardSet, Clue, Slots};

/// `256 / n`, for a share without a division.
const PART: [u16; 32] = {
    let (mut parts, mut n) = ([0; 32], 1);
    while n < 32 {
        parts[n] = 256 / n as u16;
        n += 1;
    }
    parts
};

impl Appraisal<'_> {
    /// `facts` are from after the clue, if there is one.
    pub(super) fn guessed_worth(
        &self,
        facts: &HandNotes,
        clue: Option<(Clue, Slots)>,
        guesser: &Guesser,
    ) -> i32 {
        let scene = self.scene;
        let touched = clue.map_or(Slots::EMPTY, |(_, touched)| touched);
        let kind = usize::from(matches!(clue, Some((Clue::Rank(_), _))));
        let (certain, spare) = (facts.within(scene.playable), facts.within(scene.useless));
        let tempting = (facts.meeting(scene.playable) & facts.clued) - certain;
        let candidates = tempting & touched;
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let mut total = when(!certain.is_empty(), guesser.has_play);
        let (mut taken, mut at_risk, mut doubt, mut older) = (self.claimed, 0, 0, 0);
        for (slot, &card) in (0..).zip(self.cards) {
            let at = usize::from(slot);
            let (note, class) = (facts.cards[at], usize::from(self.class[at] & 3));
            let size = usize::from(note.len() & 31);
            let share = |set: CardSet| i32::from((note & set).len()) * i32::from(PART[size]);
            let is_touched = usize::from(touched.contains(slot));
            doubt += guesser.doubt[class] * i32::from(DOUBT[size]);
            if certain.contains(slot) {
                let worth = guesser.play - guesser.play_rank * i32::from(card.rank());
                total += when(!taken.contains(card), worth);
                taken |= CardSet::of(card);
            } else if spare.contains(slot) {
                total += guesser.spare;
            } else if facts.clued.contains(slot) {
                total += guesser.kept[class];
                at_risk += (self.loss[at] * guesser.tossed[is_touched] * share(scene.useless)) >> 8;
            } else {
                at_risk += self.loss[at] * guesser.exposed[older.min(2)];
                older += 1;
            }
            if !tempting.contains(slot) {
                continue;
            }
            let mut urge = (guesser.urge_share[is_touched] * share(scene.playable)) >> 8;
            urge += if candidates.contains(slot) {
                guesser.urge[kind]
                    + when(candidates.len() == 1, guesser.urge_lone[kind])
                    + when(candidates.newest() == Some(slot), guesser.urge_newest)
                    + when(candidates.oldest() == Some(slot), guesser.urge_oldest)
                    + when(at + 1 == self.cards.len(), guesser.urge_last_drawn)
                    + when(self.facts.clued.contains(slot), guesser.urge_repeat)
                    + when(!certain.is_empty(), guesser.urge_beside_certain)
                    + when(self.strikes == 2, guesser.urge_last_life)
            } else {
                guesser.urge_untouched
            };
            let outcome = if class == 0 && !taken.contains(card) {
                taken |= CardSet::of(card);
                guesser.lucky
            } else {
                -guesser.misplay[self.strikes] - ((self.loss[at] * guesser.misplay_loss) >> 6)
            };
            total += (urge.clamp(0, 128) * outcome) >> 7;
        }
        if scene.deck == 0 {
            return total;
        }
        let is_busy = !(certain | spare | (candidates & self.playable)).is_empty();
        let at_risk = if is_busy { (at_risk * guesser.busy) >> 6 } else { at_risk };
        total - ((doubt + at_risk) >> 6) - when(older == 0 && !is_busy, guesser.locked)
    }
}
