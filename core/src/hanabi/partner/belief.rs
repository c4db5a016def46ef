//! The agent's odds on its own cards, and the plays that they suggest.

use super::Partner;
use super::choice::{ENDGAME, LAST_CARDS};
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
const PLAY_CHANCE: [[i32; 3]; 3] = [[60, 61, 82], [72, 72, 92], [70, 75, 97]];
/// A 1 that was asked for is held back once counting puts it below this chance.
const HOPELESS_ONE: u8 = 30;
/// How far a prompt or a finesse moves a card up the order: another player is waiting to see it.
const ANSWER_FIRST: i32 = 400;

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
    pub unseen: Counts,
    /// The notes, less what the agent can count out.
    pub noted: [CardSet; MAX_HAND],
    pub plan: Plan,
    /// The identities in the other hands, and those of them that are clued.
    pub seen: CardSet,
    pub seen_clued: CardSet,
    pub shares: Shares,
    /// The playable cards that may be among the 1s that it was asked for and has yet to play.
    pub ones: CardSet,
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
        let mut belief = Self {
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
            ones: CardSet::EMPTY,
        };
        for slot in agent.told.ones.iter() {
            if belief.is_asked_one(slot) {
                belief.ones |= belief.possible(slot) & scene.playable;
            }
        }
        belief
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

    pub fn possible(&self, slot: u8) -> CardSet {
        let facts = self.view.own_facts().get(usize::from(slot));
        facts.map_or(CardSet::EMPTY, |facts| facts.possible() & self.unseen.present())
    }

    /// Whether the notes say all there is to say about this card, so that no odds are needed.
    #[inline]
    pub fn notes_suffice(&self, slot: u8) -> bool {
        self.agent.is_among_experts() && !self.agent.evidence.weighted().contains(slot)
    }

    #[inline]
    pub fn within(&self, set: CardSet) -> Slots {
        meeting(&self.noted, set) - meeting(&self.noted, !set)
    }

    /// The odds under each style, mixed by its share, times the outside weights.
    pub fn odds(&self, slot: u8) -> Odds {
        self.agent.evidence.apply(slot, &self.unweighted(slot, self.shares))
    }

    #[inline(never)]
    pub fn unweighted(&self, slot: u8, shares: Shares) -> Odds {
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

    /// Whether the card may have been saved, and so is not to be played yet. Outside weights can say
    /// that it was not, and with the last cards there is no time to wait.
    fn is_held_back(&self, slot: u8) -> bool {
        let (Partner { told, evidence, .. }, scene) = (self.agent, self.scene);
        if !told.saved_on_chop.contains(slot) {
            return false;
        }
        let (possible, last_copies) = (self.possible(slot), scene.critical - scene.playable);
        if self.agent.is_cautious {
            return !possible.within(scene.playable);
        }
        told.kept.contains(slot)
            && scene.deck > LAST_CARDS
            && self.noted[usize::from(slot)].intersects(last_copies)
            && !evidence.is_against(slot, possible, last_copies)
    }

    /// The card to play first, of those likely enough to be playable.
    #[inline]
    pub fn best_play(&self) -> Option<Candidate> {
        let needed = self.needed();
        let free = self.likely_plays().iter().filter(|&slot| !self.is_held_back(slot));
        let plays = free.map(|slot| (slot, self.chance(slot)));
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
            .filter(|&slot| self.possible(slot).intersects(self.scene.playable))
            .filter(|&slot| !self.is_held_back(slot));
        let (chance, slot) = open.map(|slot| (self.chance(slot), slot)).max()?;
        Some(Candidate { slot, measure: chance, reason: Reason::Gamble(chance as u8) })
    }
}
