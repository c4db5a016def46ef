//! The agent's odds on its own cards, and the plays and discards that they suggest.

use core::hint::select_unpredictable;

use super::Partner;
use super::conventions::{Plan, Scene, meeting};
use super::notes::Notes;
use super::readings::{Readings, fraction};
use super::style::Style;
use super::trust::SHARE_BITS;
use super::values::Tuning;
use crate::hanabi::{Card, CardSet, Counts, MAX_HAND, Odds, Reason, Slots, View};

/// The odds on the card at `(seat, slot)` if all clues came from a player of `style`.
pub(super) fn style_odds(
    style: Style,
    (seat, slot): (u8, u8),
    (possible, unseen): (CardSet, Counts),
    notes: &Notes,
    readings: &Readings,
) -> Odds {
    let weighted = |steps: &dyn Fn(Card) -> i32| {
        let top = possible.iter().map(steps).max().unwrap_or(0);
        Odds::from_fn(possible, |card| u32::from(unseen.of(card)) * fraction(steps(card) - top))
    };
    if let Some(weights) = readings.weights(style, slot) {
        return weighted(&|card| weights[card.index()].into());
    }
    let hand = notes.hand(seat);
    let (Style::Conventional, Some(&note)) = (style, hand.cards.get(usize::from(slot))) else {
        return weighted(&|_| 0);
    };
    let doubted = notes.doubted[usize::from(slot)];
    let clued = hand.clued.contains(slot);
    // A partner who saw a good-touch play about to fail would have stopped it.
    let bad_touch = if hand.plan(&notes.scene).plays.contains(slot) { -20 } else { -5 };
    weighted(&|card| {
        -44 * i32::from(!note.contains(card)) - 8 * i32::from(doubted.contains(card))
            + bad_touch * i32::from(clued && notes.scene.useless.contains(card))
    })
}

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
    pub unseen: Counts,
    /// The notes, less what the agent can count out.
    noted: [CardSet; MAX_HAND],
    pub plan: Plan,
    /// The identities in the other hands, and those of them that are clued.
    pub seen: CardSet,
    seen_clued: CardSet,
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
        Self { agent, view, scene, tuning, unseen, noted, plan, seen, seen_clued }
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

    /// The odds under each style, mixed by the trust in it, times the outside weights.
    #[inline(never)]
    pub fn odds(&self, slot: u8) -> Odds {
        let Partner { notes, readings, trust, evidence, .. } = self.agent;
        let (place, counted) = ((self.view.seat(), slot), (self.possible(slot), self.unseen));
        if self.agent.expert {
            let odds = style_odds(Style::Conventional, place, counted, notes, readings);
            return evidence.apply(slot, &odds);
        }
        let mut mixed = [1; Card::COUNT];
        for (style, share) in Style::ALL.into_iter().zip(trust.table_shares(self.view)) {
            if share > 0 {
                let odds = style_odds(style, place, counted, notes, readings);
                let scale = u64::from((share << (31 - SHARE_BITS)) / (odds.total() >> 8).max(1));
                for card in counted.0.iter() {
                    mixed[card.index()] += ((u64::from(odds.of(card)) * scale) >> 15) as u32;
                }
            }
        }
        evidence.apply(slot, &Odds::from_fn(counted.0, |card| mixed[card.index()]))
    }

    /// The chance, in percent, that the card in `slot` is playable.
    #[inline]
    fn chance(&self, slot: u8) -> i32 {
        let (note, playable) = (self.noted[usize::from(slot)], self.scene.playable);
        if self.notes_suffice(slot) && note.within(playable) {
            100
        } else if self.notes_suffice(slot) && self.plan.plays.contains(slot) {
            if note.intersects(playable) { 95 } else { 0 }
        } else {
            self.odds(slot).percent(playable).into()
        }
    }

    /// The cards worth working out a chance for.
    #[inline]
    pub fn likely_plays(&self) -> Slots {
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

    fn expected_loss(&self, slot: u8) -> i32 {
        let odds = self.odds(slot);
        // Scaled down so that the sum fits 32 bits, which a small processor divides faster.
        let shift = (odds.total() >> 14).checked_ilog2().unwrap_or(0);
        let loss =
            |card| (odds.of(card) >> shift) as i32 * self.loss(card, self.seen.contains(card));
        self.possible(slot).iter().map(loss).sum::<i32>() / (odds.total() >> shift).max(1) as i32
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
        if let Some(slot) = self.plan.chop.oldest()
            && self.agent.expert
            && self.agent.evidence.weighted().is_empty()
        {
            let twins = self.within(useless | self.seen_clued) - self.plan.plays;
            if let Some(slot) = twins.oldest() {
                return Candidate {
                    slot,
                    measure: self.tuning.loss_twin,
                    reason: Reason::LeastLoss,
                };
            }
            let note = self.noted[usize::from(slot)];
            let doubted = self.agent.notes.doubted[usize::from(slot)];
            let at_risk = i32::from(self.unseen.among(note & self.scene.critical - doubted));
            let useful =
                i32::from(self.unseen.among(note - useless - self.seen - self.scene.critical));
            let total = i32::from(self.unseen.among(note - (doubted & self.scene.critical))).max(1);
            let measure =
                (at_risk * self.tuning.chop_critical + useful * self.tuning.chop_useful) / total;
            return Candidate { slot, measure, reason: Reason::Chop };
        }
        self.least_loss()
    }

    /// Weighs every card, with a leaning to the chop, which a partner who saves cards watches.
    #[inline(never)]
    fn least_loss(&self) -> Candidate {
        let watched = if self.agent.expert {
            1 << SHARE_BITS
        } else {
            self.agent.trust.table_shares(self.view)[Style::Conventional as usize]
        };
        let leaning = (self.tuning.chop_leaning * watched as i32) >> SHARE_BITS;
        let usual = if self.plan.spare.is_empty() { self.plan.chop } else { self.plan.spare };
        let (slot, measure) = (0..self.view.own_facts().len() as u8)
            .map(|slot| (slot, self.expected_loss(slot)))
            .min_by_key(
                |&(slot, loss)| {
                    if usual.contains(slot) { loss - leaning.min(loss - 1) } else { loss }
                },
            )
            .unwrap_or((0, 0));
        let reason = if self.plan.chop.contains(slot) { Reason::Chop } else { Reason::LeastLoss };
        Candidate { slot, measure, reason }
    }
}
