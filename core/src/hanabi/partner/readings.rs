//! What clues say about the agent's own cards when the giver follows no agreed convention.
//!
//! A clue has several readings: "play this one" for each touched card that could be playable, and
//! "play none". Each kind of giver weighs them differently. Summed, they give each card a weight
//! for being playable, useless or critical at the time, which stays with those identities.

use super::conventions::{HandNotes, Scene};
use super::guess::NEGLIGIBLE;
use super::notes::Notes;
use super::steps::{BITS, ONE, fraction, steps_between, times};
use super::style::Style;
use super::style_odds::Shares;
use super::tuning::Giver;
use crate::hanabi::rules::close_gap;
use crate::hanabi::{
    Card, CardSet, Clue, Counts, Event, Facts, MAX_HAND, MAX_TOKENS, Outcome, Slots, View,
};

/// The ways of giving clues that have readings of their own.
pub(super) const GIVERS: usize = 3;
/// Weights are in quarters of a doubling, and held within this many of neutral.
const BOUND: i32 = 48;

type PerCard = [i8; Card::COUNT];
const NEUTRAL: PerCard = [0; Card::COUNT];

#[derive(Clone, Copy, Debug)]
pub(super) struct Readings {
    weights: [[PerCard; MAX_HAND]; GIVERS],
    /// What clues had established before the last move.
    facts: [Facts; MAX_HAND],
}

impl Readings {
    pub const NONE: Self =
        Self { weights: [[NEUTRAL; MAX_HAND]; GIVERS], facts: [Facts::UNKNOWN; MAX_HAND] };

    /// The weights on the card in `slot` if the giver is of `style`; none if it has no readings.
    pub fn weights(&self, style: Style, slot: u8) -> Option<&PerCard> {
        self.weights[giver_of(style)?].get(usize::from(slot))
    }

    /// Takes in a move. `notes` are from before it. A kind of giver that the partners are most
    /// unlikely to be is passed over.
    pub fn observe(
        &mut self,
        view: &View,
        event: &Event,
        notes: &Notes,
        shares: impl Fn() -> Shares,
        givers: &[Giver; GIVERS],
    ) {
        let (scene, own) = (&notes.scene, event.seat == view.seat());
        match event.outcome {
            Outcome::Clued { to, clue, touched } if to == view.seat() => {
                let mut likely = [0; GIVERS];
                for (style, share) in Style::ALL.into_iter().zip(shares()) {
                    giver_of(style).into_iter().for_each(|giver| likely[giver] += share);
                }
                let mut heard = None;
                for giver in (0..GIVERS).filter(|&giver| likely[giver] >= NEGLIGIBLE / 4) {
                    let heard = heard.get_or_insert_with(|| {
                        Heard::new(view, notes, (clue, touched), &self.facts)
                    });
                    heard.read(&givers[giver], &mut self.weights[giver], scene);
                }
                self.facts.iter_mut().zip(view.own_facts()).for_each(|(kept, &now)| *kept = now);
            }
            Outcome::Played { slot, card, .. } | Outcome::Discarded { slot, card } if own => {
                close_gap(&mut self.facts, slot, Facts::UNKNOWN);
                for hand in &mut self.weights {
                    close_gap(hand, slot, NEUTRAL);
                    // A clue that asked for this card has been explained.
                    hand.iter_mut()
                        .for_each(|other| other[card.index()] = other[card.index()].min(0));
                }
            }
            Outcome::Played { .. } | Outcome::Discarded { .. } if scene.tokens > 0 => {
                let discarded = usize::from(matches!(event.outcome, Outcome::Discarded { .. }));
                for (hand, giver) in self.weights.iter_mut().zip(givers) {
                    let steps = giver.silence[discarded];
                    hand.iter_mut().for_each(|card| shift(card, scene.playable, steps));
                }
            }
            _ => {}
        }
    }
}

fn giver_of(style: Style) -> Option<usize> {
    match style {
        Style::Intuitive => Some(0),
        Style::Eager | Style::Careful => Some(1),
        Style::Plain => Some(2),
        Style::Conventional | Style::Erratic => None,
    }
}

fn shift(card: &mut PerCard, set: CardSet, steps: i32) {
    if steps == 0 {
        return;
    }
    for index in set.iter().map(Card::index) {
        card[index] = (i32::from(card[index]) + steps).clamp(-BOUND, BOUND) as i8;
    }
}

/// A clue to the agent, as its giver saw it.
struct Heard {
    /// What clues and counting allow each card to be, and the copies that the agent cannot see.
    possible: [CardSet; MAX_HAND],
    unseen: Counts,
    held: Slots,
    /// The cards that the facts allow to be playable.
    open: Slots,
    touched: Slots,
    /// Touched by an earlier clue.
    clued: Slots,
    /// The cards of which the clue tells nothing new.
    unchanged: Slots,
    /// The touched cards that the facts allow to be playable.
    candidates: Slots,
    /// The cards that the clue proves playable.
    sure: Slots,
    clue: Clue,
    /// The giver could not discard, and so may have had nothing to say.
    forced: bool,
}

impl Heard {
    fn new(
        view: &View,
        notes: &Notes,
        (clue, touched): (Clue, Slots),
        before: &[Facts; MAX_HAND],
    ) -> Self {
        let (facts, unseen) = (HandNotes::literal(view.table(), view.seat()), view.unseen());
        let possible = facts.cards.map(|cards| cards & unseen.present());
        let is_unchanged =
            |&slot: &usize| before[slot].possible() & unseen.present() == possible[slot];
        let unchanged = Slots::matching(&[0, 1, 2, 3, 4], is_unchanged);
        Self {
            possible,
            unseen,
            held: facts.meeting(CardSet::ALL),
            open: facts.meeting(notes.scene.playable),
            touched,
            clued: notes.hand(view.seat()).clued,
            unchanged,
            candidates: touched & facts.meeting(notes.scene.playable),
            sure: facts.within(notes.scene.playable) - unchanged,
            clue,
            forced: notes.scene.tokens == MAX_TOKENS,
        }
    }

    /// Adds one giver's readings of the clue to the weights on the hand.
    fn read(&self, habits: &Giver, hand: &mut [PerCard; MAX_HAND], scene: &Scene) {
        for slot in self.touched.iter() {
            let card = &mut hand[usize::from(slot)];
            let discard_clue = self.candidates.is_empty();
            shift(
                card,
                scene.useless,
                if discard_clue { habits.useless_alone } else { habits.useless },
            );
            shift(card, scene.critical - scene.playable, habits.critical);
            shift(card, scene.playable.successors() - scene.useless, habits.next_up);
        }
        for slot in (self.held - self.touched).iter() {
            let steps = habits.passed_over[usize::from(self.clued.contains(slot))];
            shift(&mut hand[usize::from(slot)], scene.playable, steps);
        }
        if !self.sure.is_empty() {
            for slot in (self.clued - self.sure).iter() {
                shift(&mut hand[usize::from(slot)], scene.playable, habits.explained);
            }
        }
        let mut chances = [0; MAX_HAND];
        for slot in self.open.iter().map(usize::from) {
            let weigh = |set: CardSet| -> u32 {
                let weight = |card: Card| fraction(i32::from(hand[slot][card.index()]) - BOUND / 2);
                set.iter().map(|card| u32::from(self.unseen.of(card)) * weight(card)).sum()
            };
            let playable = weigh(self.possible[slot] & scene.playable);
            let total = playable + weigh(self.possible[slot] - scene.playable);
            chances[slot] = ((playable << 9) / total.max(1)) << (BITS - 9);
        }
        for slot in self.open.iter().map(usize::from) {
            let [without, with] = [0, ONE].map(|supposed| {
                let mut chances = chances;
                chances[slot] = supposed;
                self.likelihood(habits, &chances)
            });
            shift(&mut hand[slot], scene.playable, steps_between(with, without));
        }
        let crowd = match (self.candidates.len(), self.touched.len()) {
            (2.., _) => habits.one_of_several,
            (_, 2..) => habits.lone[usize::from(matches!(self.clue, Clue::Rank(_)))],
            _ => habits.only_touched,
        } + if scene.good_touch { 0 } else { habits.last_life };
        let when = |holds: bool, steps: i32| if holds { steps } else { 0 };
        let kind = usize::from(matches!(self.clue, Clue::Rank(_)));
        let playable_ones = (scene.playable & CardSet::of_rank(1)).len();
        for slot in self.candidates.iter() {
            let could_be = |cards| self.possible[usize::from(slot)].intersects(cards);
            let steps = crowd
                + when(self.clued.contains(slot), habits.repeat[kind])
                + when(self.held.newest() == Some(slot), habits.last_drawn)
                + when(self.candidates.newest() != Some(slot), habits.not_newest[kind])
                + when(self.clue == Clue::Rank(1) && playable_ones < 3, habits.late_one)
                + when(self.clue == Clue::Rank(5), habits.five)
                + when(could_be(scene.useless), habits.maybe_useless[kind])
                + when(!self.sure.is_empty(), habits.beside_sure)
                + when(scene.tokens <= 2, habits.few_tokens)
                + when(scene.deck <= 10, habits.late);
            shift(&mut hand[usize::from(slot)], scene.playable, steps);
        }
    }

    /// How likely the giver was to give this clue, if each card is playable with these chances.
    fn likelihood(&self, giver: &Giver, chances: &[u32; MAX_HAND]) -> u32 {
        let chance = |slot: u8| chances[usize::from(slot)];
        let when = |holds: bool, steps: i32| if holds { steps } else { 0 };
        let kind = usize::from(matches!(self.clue, Clue::Rank(_)));

        let mut no_play = fraction(
            giver.no_play[kind]
                + when(self.candidates.len() > 1, giver.no_play_several)
                + when(self.clue == Clue::Rank(5), giver.no_play_five)
                + when(self.clue == Clue::Rank(1), giver.no_play_one)
                + when(self.forced, giver.forced),
        );
        for slot in self.open.iter() {
            let overlooked =
                if self.touched.contains(slot) { 0 } else { fraction(giver.overlooks) };
            no_play = times(no_play, ONE - chance(slot) + times(chance(slot), overlooked));
        }
        let plays = self.candidates.iter().map(|meant| {
            let fresh = !self.clued.contains(meant);
            let steps = when(self.candidates.newest() != Some(meant), giver.older)
                + when(self.held.newest() != Some(meant), giver.not_last_drawn)
                + when(fresh, giver.fresh)
                + when(self.unchanged.contains(meant), giver.unchanged)
                + when(!self.sure.contains(meant), giver.unproven);
            let tolerance =
                fraction(if fresh { giver.bystander[kind] } else { giver.bystander_of_repeat });
            let bystanders = (self.candidates - Slots::of(meant)).iter();
            bystanders.fold(times(chance(meant), fraction(steps)), |weight, other| {
                times(weight, chance(other) + times(ONE - chance(other), tolerance))
            })
        });
        no_play + plays.sum::<u32>()
    }
}
