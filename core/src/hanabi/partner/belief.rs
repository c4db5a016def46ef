//! The agent's odds on its own cards, and the plays and discards that they suggest.

use core::hint::select_unpredictable;

use super::Partner;
use super::choice::ENDGAME;
use super::conventions::{Plan, Scene, meeting};
use super::guess::Guess;
use super::style::Style;
use super::style_odds::{CONVENTIONAL, SHARE_BITS, Shares};
use super::tuning::{Tuning, Values};
use crate::hanabi::{Card, CardSet, Counts, MAX_HAND, MAX_TOKENS, Odds, Reason, Slots, View};

/// The chance, in percent, that `expert` gives a card that only good touch shows to be playable.
const BY_GOOD_TOUCH: i32 = 95;

/// The chance, in percent, that a play needs at each number of strikes: after a stranger's clues,
/// after conventional ones, which may ask it to wait, and after an expert's.
const PLAY_CHANCE: [[i32; 3]; 3] = [[58, 60, 82], [72, 72, 92], [70, 75, 97]];
/// A 1 that was asked for is held back once counting puts it below this chance.
const HOPELESS_ONE: u8 = 30;
/// How far a prompt or a finesse moves a card up the order: another player is waiting to see it.
const ANSWER_FIRST: i32 = 400;
/// The chance, in percent, from which outside weights get a card discarded as useless.
const SURELY_USELESS: u8 = 85;
/// The chance from which they get the chop kept as a last copy.
const LIKELY_LAST: u8 = 60;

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
    pub agent: &'a Partner,
    pub view: &'a View,
    pub scene: &'a Scene,
    pub values: &'a Values,
    pub tuning: &'a Tuning,
    /// Whether the partners more likely than not follow the conventions.
    pub is_trusting: bool,
    unseen: Counts,
    /// The notes, less what the agent can count out.
    noted: [CardSet; MAX_HAND],
    pub plan: Plan,
    /// The identities in the other hands, and those of them that are clued.
    pub seen: CardSet,
    seen_clued: CardSet,
    pub shares: Shares,
}

impl<'a> Belief<'a> {
    #[inline]
    pub fn new(agent: &'a Partner, values: &'a Values, view: &'a View) -> Self {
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
        let is_expert = agent.is_among_experts();
        let shares = if is_expert { CONVENTIONAL } else { agent.styles.table_shares(view) };
        let is_trusting = shares[Style::Conventional as usize] >> (SHARE_BITS - 1) > 0;
        let tuning = match (is_expert, is_trusting) {
            (true, _) => &values.expert,
            (_, true) => &values.trusting,
            _ => &values.wary,
        };
        let plan = notes.plan(scene);
        Self {
            agent,
            view,
            scene,
            values,
            tuning,
            is_trusting,
            unseen,
            noted,
            plan,
            seen,
            seen_clued,
            shares,
        }
    }

    /// Whether a discard is forbidden, or may cost a clued card or one of the last turns.
    #[inline]
    pub fn may_stall(&self) -> bool {
        self.scene.tokens == MAX_TOKENS || self.plan.chop.is_empty() || self.scene.deck <= ENDGAME
    }

    /// Whether the partners more likely than not mean something by the cards that they touch.
    pub fn is_among_people(&self) -> bool {
        let share = |style: Style| self.shares[style as usize];
        (share(Style::Conventional) + share(Style::Intuitive)) >> (SHARE_BITS - 1) > 0
    }

    fn possible(&self, slot: u8) -> CardSet {
        let facts = self.view.own_facts().get(usize::from(slot));
        facts.map_or(CardSet::EMPTY, |facts| facts.possible() & self.unseen.present())
    }

    /// Whether the notes say all there is to say about this card, so that no odds are needed.
    #[inline]
    fn notes_suffice(&self, slot: u8) -> bool {
        self.agent.is_among_experts() && !self.agent.evidence.weighted().contains(slot)
    }

    #[inline]
    fn within(&self, set: CardSet) -> Slots {
        meeting(&self.noted, set) - meeting(&self.noted, !set)
    }

    /// The odds under each style, mixed by its share, times the outside weights.
    pub fn odds(&self, slot: u8) -> Odds {
        self.agent.evidence.apply(slot, &self.unweighted(slot, self.shares))
    }

    #[inline(never)]
    fn unweighted(&self, slot: u8, shares: Shares) -> Odds {
        let Self { agent, view, unseen, seen_clued, .. } = *self;
        let (possible, is_planned) = (self.possible(slot), self.plan.plays.contains(slot));
        Guess { agent, view, slot, possible, unseen, seen_clued, is_planned }.odds(shares)
    }

    /// The chance, in percent, that the card in `slot` is playable.
    #[inline]
    fn chance(&self, slot: u8) -> i32 {
        let (note, playable) = (self.noted[usize::from(slot)], self.scene.playable);
        if self.possible(slot).within(playable)
            || (self.notes_suffice(slot) && note.within(playable))
        {
            100
        } else if self.notes_suffice(slot) && self.plan.plays.contains(slot) {
            if note.intersects(playable) { BY_GOOD_TOUCH } else { 0 }
        } else {
            self.weighed_chance(slot)
        }
    }

    #[inline(never)]
    fn weighed_chance(&self, slot: u8) -> i32 {
        let playable = self.scene.playable;
        let mut chance = self.odds(slot).percent(playable);
        // People who know the conventions also know some that the agent does not, and so can look
        // intuitive. Where another player may yet answer a clue, it waits for them all the same.
        let advanced = self.agent.told.claims[usize::from(slot)].advanced;
        if self.view.table().players() > 2
            && self.is_among_people()
            && self.noted[usize::from(slot)].intersects(advanced - playable - self.scene.useless)
        {
            let odds = self.agent.evidence.apply(slot, &self.unweighted(slot, CONVENTIONAL));
            chance = chance.min(odds.percent(playable));
        }
        chance.into()
    }

    /// The cards worth working out a chance for.
    #[inline]
    fn likely_plays(&self) -> Slots {
        let playable = self.scene.playable;
        let clued = self.agent.notes.hand(self.view.seat()).clued;
        let hopeful = if self.agent.is_among_experts() {
            self.within(playable | self.scene.useless | self.seen_clued)
                & meeting(&self.noted, playable)
        } else {
            let open = playable & self.unseen.present();
            Slots::matching(self.view.own_facts(), |facts| facts.possible().intersects(open))
        };
        self.within(playable) | (clued & hopeful) | self.agent.evidence.weighted()
    }

    /// The chance that a play needs.
    #[inline]
    fn needed(&self) -> i32 {
        let strikes = usize::from(self.view.table().strikes()).min(2);
        let [stranger, conventional, expert] = PLAY_CHANCE.map(|chances| chances[strikes]);
        let trust = i32::from(self.shares[Style::Conventional as usize]);
        let mixed = stranger + (((conventional - stranger) * trust) >> SHARE_BITS);
        if self.agent.is_among_experts() { expert } else { mixed }
    }

    /// Whether the card is one of several 1s that were asked for, with nothing against it since.
    fn is_asked_one(&self, slot: u8) -> bool {
        let copies = |cards| u32::from(self.unseen.among(self.possible(slot) & cards));
        self.agent.told.ones.contains(slot)
            && self.scene.good_touch
            && 100 * copies(self.scene.playable) >= u32::from(HOPELESS_ONE) * copies(CardSet::ALL)
            && !self.agent.evidence.is_against(slot, self.possible(slot), self.scene.playable)
    }

    /// The card to play first, of those likely enough to be playable.
    #[inline]
    pub fn best_play(&self) -> Option<Candidate> {
        let needed = self.needed();
        let plays = self.likely_plays().iter().map(|slot| (slot, self.chance(slot)));
        let linked = self.agent.links.hand(self.view.seat()).linked;
        let order = |&(slot, chance): &(u8, i32)| {
            chance * self.tuning.order_chance
                + self.urgency(slot)
                + ANSWER_FIRST * i32::from(linked.contains(slot))
        };
        let (slot, chance) = plays
            .filter(|&(slot, chance)| chance >= needed || self.is_asked_one(slot))
            .max_by_key(order)?;
        let reason = if self.possible(slot).within(self.scene.playable) {
            Reason::KnownPlayable
        } else if linked.contains(slot) {
            let is_clued = self.agent.notes.hand(self.view.seat()).clued.contains(slot);
            if is_clued { Reason::Prompted } else { Reason::Finessed }
        } else if (self.plan.plays | self.agent.told.ones).contains(slot) {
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
