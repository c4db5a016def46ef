//! The agent's odds on its own cards, and the plays and discards that they suggest.

use core::cell::Cell;
use core::hint::select_unpredictable;

use super::Partner;
use super::conventions::{Plan, Scene, meeting};
use super::guess::Guess;
use super::style::Style;
use super::style_odds::{CONVENTIONAL, SHARE_BITS, Shares};
use super::tuning::Tuning;
use crate::hanabi::{Card, CardSet, Counts, MAX_HAND, Odds, Reason, Slots, View};

/// The chance, in percent, that `expert` gives a card that only good touch shows to be playable.
const BY_GOOD_TOUCH: i32 = 95;

/// A card of the agent's own that it could play or discard.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub slot: u8,
    /// The chance in percent that a play succeeds, or the expected loss from a discard.
    pub measure: i32,
    pub reason: Reason,
}

/// What the agent makes of its own hand in one position.
pub(super) struct Belief<'a> {
    agent: &'a Partner,
    view: &'a View,
    scene: &'a Scene,
    tuning: &'static Tuning,
    unseen: Counts,
    /// The notes, less what the agent can count out.
    noted: [CardSet; MAX_HAND],
    pub plan: Plan,
    /// The identities in the other hands, and those of them that are clued.
    pub seen: CardSet,
    seen_clued: CardSet,
    shares: Shares,
    /// For each card, once worked out: the chance that it is playable, and the cost of losing it.
    judged: [Cell<Option<(u8, i16)>>; MAX_HAND],
}

impl<'a> Belief<'a> {
    #[inline]
    pub fn new(agent: &'a Partner, view: &'a View) -> Self {
        let (notes, scene) = (agent.notes.hand(view.seat()), &agent.notes.scene);
        let mut unseen = view.table().remaining();
        let (mut seen, mut seen_clued) = (CardSet::EMPTY, CardSet::EMPTY);
        for seat in view.others() {
            for (&card, facts) in view.hand(seat).iter().zip(view.table().facts(seat)) {
                unseen.remove(card);
                seen |= CardSet::of(card);
                seen_clued |= if facts.is_clued() { CardSet::of(card) } else { CardSet::EMPTY };
            }
        }
        let mut noted = [CardSet::EMPTY; MAX_HAND];
        for ((noted, &note), facts) in noted.iter_mut().zip(&notes.cards).zip(view.own_facts()) {
            let possible = facts.possible() & unseen.present();
            *noted = if note.intersects(possible) { note & possible } else { possible };
        }
        let (tuning, plan) = (agent.tuning(), notes.plan(scene));
        let shares = if agent.expert { CONVENTIONAL } else { agent.styles.table_shares(view) };
        let judged = Default::default();
        Self { agent, view, scene, tuning, unseen, noted, plan, seen, seen_clued, shares, judged }
    }

    fn possible(&self, slot: u8) -> CardSet {
        let facts = self.view.own_facts().get(usize::from(slot));
        facts.map_or(CardSet::EMPTY, |facts| facts.possible() & self.unseen.present())
    }

    /// Whether the notes say all there is to say about this card, so that no odds are needed.
    #[inline]
    fn notes_suffice(&self, slot: u8) -> bool {
        self.agent.expert && !self.agent.evidence.weighted().contains(slot)
    }

    #[inline]
    fn within(&self, set: CardSet) -> Slots {
        meeting(&self.noted, set) - meeting(&self.noted, !set)
    }

    /// The odds under each style, mixed by its share, times the outside weights.
    #[inline(never)]
    pub fn odds(&self, slot: u8) -> Odds {
        let Partner { notes, readings, evidence, .. } = self.agent;
        let counted = (self.possible(slot), self.unseen);
        let odds =
            Guess::new((notes, readings), (self.view.seat(), slot), counted).odds(self.shares);
        evidence.apply(slot, &odds)
    }

    /// The chance in percent that the card in `slot` is playable, and the expected loss from
    /// throwing it away. Odds are slow on a small processor, so each card's are worked out once.
    #[inline(never)]
    fn judge(&self, slot: u8) -> (i32, i32) {
        let judged = &self.judged[usize::from(slot)];
        let (chance, loss) = judged.get().unwrap_or_else(|| {
            let odds = self.odds(slot);
            let total = odds.total();
            // Scaled down so that the sum fits 32 bits.
            let shift = (total >> 14).checked_ilog2().unwrap_or(0);
            let loss =
                |card| (odds.of(card) >> shift) as i32 * self.loss(card, self.seen.contains(card));
            let useful = self.possible(slot) - self.scene.useless;
            let loss = useful.iter().map(loss).sum::<i32>() / (total >> shift).max(1) as i32;
            (odds.percent(self.scene.playable), loss as i16)
        });
        judged.set(Some((chance, loss)));
        (chance.into(), loss.into())
    }

    /// The chance, in percent, that the card in `slot` is playable.
    #[inline]
    fn chance(&self, slot: u8) -> i32 {
        let (note, playable) = (self.noted[usize::from(slot)], self.scene.playable);
        if self.notes_suffice(slot) && note.within(playable) {
            100
        } else if self.notes_suffice(slot) && self.plan.plays.contains(slot) {
            if note.intersects(playable) { BY_GOOD_TOUCH } else { 0 }
        } else {
            self.judge(slot).0
        }
    }

    /// The cards worth working out a chance for.
    #[inline]
    fn likely_plays(&self) -> Slots {
        let playable = self.scene.playable;
        if !self.agent.expert {
            return Slots::matching(self.view.own_facts(), |facts| {
                facts.possible().intersects(playable)
            });
        }
        let clued = self.agent.notes.hand(self.view.seat()).clued;
        let good_touch = self.within(playable | self.scene.useless | self.seen_clued)
            & meeting(&self.noted, playable);
        self.within(playable) | (clued & good_touch) | self.agent.evidence.weighted()
    }

    /// The card to play first, of those likely enough to be playable.
    #[inline]
    pub fn best_play(&self) -> Option<Candidate> {
        let needed = self.tuning.play_chance[usize::from(self.view.table().strikes()).min(2)];
        let plays = self.likely_plays().iter().map(|slot| (slot, self.chance(slot)));
        let (slot, chance) = plays
            .filter(|&(_, chance)| chance >= needed)
            .max_by_key(|&(slot, chance)| chance * self.tuning.order_chance + self.urgency(slot))?;
        let reason = if self.possible(slot).within(self.scene.playable) {
            Reason::KnownPlayable
        } else if self.plan.plays.contains(slot) {
            Reason::AskedToPlay
        } else {
            Reason::LikelyPlayable(chance.min(99) as u8)
        };
        Some(Candidate { slot, measure: chance, reason })
    }

    /// How much sooner than other playable cards this one should go.
    #[inline]
    pub fn urgency(&self, slot: u8) -> i32 {
        let (cards, tuning) = (self.noted[usize::from(slot)] & self.scene.playable, self.tuning);
        let rank = cards.iter().next().map_or(0, Card::rank);
        let next = cards.successors();
        tuning.order_unblocks * i32::from(next.intersects(self.seen))
            + tuning.order_unblocks_clued * i32::from(next.intersects(self.seen_clued))
            + tuning.order_private * i32::from(!self.plan.plays.contains(slot))
            + tuning.order_five * i32::from(rank == 5 && self.scene.tokens < 2)
            + tuning.order_critical * i32::from(cards.within(self.scene.critical))
            + tuning.order_twin * i32::from(cards.within(self.seen_clued))
            - tuning.order_rank * i32::from(rank)
            - i32::from(slot)
    }

    /// The card likeliest to be playable, however unlikely.
    pub fn best_gamble(&self) -> Option<Candidate> {
        let open = (0..self.view.own_facts().len() as u8)
            .filter(|&slot| self.possible(slot).intersects(self.scene.playable));
        let (chance, slot) = open.map(|slot| (self.chance(slot), slot)).max()?;
        Some(Candidate { slot, measure: chance, reason: Reason::Gamble(chance as u8) })
    }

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

    /// The card that can best be spared.
    #[inline]
    pub fn best_discard(&self) -> Candidate {
        let useless = self.scene.useless;
        let proven = |slot: u8| self.possible(slot).within(useless);
        let spare = self.within(useless);
        if let Some(slot) = (spare & self.plan.spare).oldest().or(spare.oldest())
            && (self.notes_suffice(slot) || proven(slot))
        {
            let reason = if proven(slot) { Reason::KnownUseless } else { Reason::AskedToDiscard };
            return Candidate { slot, measure: 0, reason };
        }
        match self.plan.chop.oldest() {
            Some(chop) if self.agent.expert && self.agent.evidence.weighted().is_empty() => {
                self.twin_or_chop(chop)
            }
            _ => self.least_loss(),
        }
    }

    /// A card whose twin is clued in another hand, or else the chop, with its loss from counts.
    #[inline]
    fn twin_or_chop(&self, chop: u8) -> Candidate {
        let Scene { useless, critical, .. } = *self.scene;
        if let Some(slot) = (self.within(useless | self.seen_clued) - self.plan.plays).oldest() {
            return Candidate { slot, measure: self.tuning.loss_twin, reason: Reason::LeastLoss };
        }
        let vouched = self.agent.notes.doubted[usize::from(chop)] & critical;
        let note = self.noted[usize::from(chop)] - vouched;
        let copies = |set| i32::from(self.unseen.among(set));
        let loss = copies(note & critical) * self.tuning.chop_critical
            + copies(note - useless - self.seen - critical) * self.tuning.chop_useful;
        Candidate { slot: chop, measure: loss / copies(note).max(1), reason: Reason::Chop }
    }

    /// Weighs every card, with a leaning to the chop, which a partner who saves cards watches.
    #[inline(never)]
    fn least_loss(&self) -> Candidate {
        let watched = self.shares[Style::Conventional as usize];
        let leaning = (self.tuning.chop_leaning * watched as i32) >> SHARE_BITS;
        let usual = if self.plan.spare.is_empty() { self.plan.chop } else { self.plan.spare };
        let leaned = |&(slot, loss): &(u8, i32)| {
            if usual.contains(slot) { (loss - leaning).max(0) } else { loss + 1 }
        };
        let losses = (0..self.view.own_facts().len() as u8).map(|slot| (slot, self.judge(slot).1));
        let (slot, measure) = losses.min_by_key(leaned).unwrap_or((0, 0));
        let reason = if self.plan.chop.contains(slot) { Reason::Chop } else { Reason::LeastLoss };
        Candidate { slot, measure, reason }
    }
}
