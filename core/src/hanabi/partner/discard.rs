//! What a card would cost to lose, and which of its own the agent discards.

use core::hint::select_unpredictable;

use super::belief::{Belief, Candidate};
use super::conventions::{Scene, meeting};
use crate::hanabi::{Card, CardSet, Odds, Reason};

/// The chance, in percent, from which outside weights get a card discarded as useless.
const SURELY_USELESS: u8 = 85;
/// The chance from which they get the chop kept as a last copy.
const LIKELY_LAST: u8 = 60;

impl Belief<'_> {
    /// What the team is expected to lose if `card` is thrown away.
    #[inline]
    pub fn loss(&self, card: Card, has_twin: bool) -> i32 {
        let (scene, tuning, rank) = (self.scene, self.tuning, usize::from(card.rank() - 1));
        let is = |set: CardSet| i32::from(set.contains(card));
        let first = tuning.loss_first[rank]
            + tuning.loss_playable * is(scene.playable)
            + tuning.loss_near * is(scene.playable.successors())
            + ((tuning.loss_late * i32::from(40_u8.saturating_sub(scene.deck))) >> 4);
        let spare = select_unpredictable(has_twin, tuning.loss_twin, first);
        let loss =
            select_unpredictable(scene.critical.contains(card), tuning.loss_critical[rank], spare);
        loss.max(0) * is(!scene.useless) * i32::from(scene.deck > 0)
    }

    /// The card to discard: one that is known to be useless, or else the chop. Only outside
    /// weights, or a hand with no chop to spare, make `tacit` choose another.
    #[inline]
    pub fn best_discard(&self) -> Candidate {
        let Scene { useless, critical, .. } = *self.scene;
        let is_proven = |&slot: &u8| self.possible(slot).within(useless);
        let spare = self.within(useless);
        if let Some(slot) = (spare & self.plan.spare).oldest().or(spare.oldest())
            && self.notes_suffice(slot)
        {
            let reason =
                if is_proven(&slot) { Reason::KnownUseless } else { Reason::AskedToDiscard };
            return Candidate { slot, measure: 0, reason };
        }
        if let Some(slot) = spare.iter().find(is_proven) {
            return Candidate { slot, measure: 0, reason: Reason::KnownUseless };
        }
        let twins = self.within(useless | self.seen_clued) - self.plan.plays;
        let usual = match (self.plan.chop.oldest(), twins.oldest()) {
            (Some(_), Some(slot)) if self.notes_suffice(slot) => {
                Candidate { slot, measure: self.tuning.loss_twin, reason: Reason::LeastLoss }
            }
            (Some(chop), _) if !self.possible(chop).within(critical) => self.chop(chop),
            _ => self.least_loss(),
        };
        if self.agent.evidence.weighted().is_empty() { usual } else { self.reconsider(usual) }
    }

    /// The chop, with its loss from counts.
    #[inline]
    fn chop(&self, slot: u8) -> Candidate {
        let Scene { useless, critical, .. } = *self.scene;
        let vouched = if self.is_trusting { critical } else { CardSet::EMPTY };
        let note =
            self.noted[usize::from(slot)] - (self.agent.notes.doubted[usize::from(slot)] & vouched);
        let copies = |set| i32::from(self.unseen.among(set));
        let loss = copies(note & critical) * self.tuning.chop_critical
            + copies(note - useless - self.seen - critical) * self.tuning.chop_useful;
        Candidate { slot, measure: loss / copies(note).max(1), reason: Reason::Chop }
    }

    #[inline(never)]
    fn least_loss(&self) -> Candidate {
        let loss = |slot| (self.expected_loss(slot, &self.unweighted(slot, self.shares)), slot);
        let (measure, slot) =
            (0..self.view.own_facts().len() as u8).map(loss).min().unwrap_or((0, 0));
        Candidate { slot, measure, reason: Reason::LeastLoss }
    }

    /// Lets outside weights put another card in the place of the usual one: a card that they show
    /// to be useless, or the next unclued card if they show the usual one to be dear. It is never
    /// a card that a clue may have saved.
    #[inline(never)]
    fn reconsider(&self, usual: Candidate) -> Candidate {
        let (weighted, useless) = (self.agent.evidence.weighted(), self.scene.useless);
        let clued = self.agent.notes.hand(self.view.seat()).clued;
        // An expert does not keep track, and takes any clued card for saved.
        let saved = if self.agent.surprise.is_some() { clued } else { self.agent.told.saved };
        for slot in (weighted - saved).iter().filter(|&slot| slot != usual.slot) {
            let chance = self.odds(slot).percent(useless);
            if chance >= SURELY_USELESS
                && chance > self.unweighted(slot, self.shares).percent(useless)
            {
                return Candidate { slot, measure: 0, reason: Reason::LikelyUseless(chance) };
            }
        }
        let is_dear = |slot| {
            weighted.contains(slot) && self.odds(slot).percent(self.scene.critical) >= LIKELY_LAST
        };
        let unclued = meeting(&self.noted, CardSet::ALL) - clued;
        match unclued.iter().find(|&slot| !is_dear(slot)) {
            Some(slot) if is_dear(usual.slot) => {
                Candidate { reason: Reason::LeastLoss, ..self.chop(slot) }
            }
            _ => usual,
        }
    }

    fn expected_loss(&self, slot: u8, odds: &Odds) -> i32 {
        let total = odds.total();
        // Scaled down so that the sum fits 32 bits.
        let shift = (total >> 14).checked_ilog2().unwrap_or(0);
        let loss =
            |card| (odds.of(card) >> shift) as i32 * self.loss(card, self.seen.contains(card));
        let useful = self.possible(slot) - self.scene.useless;
        useful.iter().map(loss).sum::<i32>() / (total >> shift).max(1) as i32
    }
}
