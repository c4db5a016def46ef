//! What clues say about the agent's own cards when the giver follows no agreed convention.
//!
//! A clue has several readings: "play this one" for each touched card that could be playable, and
//! "play none". Each kind of giver weighs them differently. Summed, they give each card a weight
//! for being playable, useless or critical at the time, which stays with those identities.

use super::conventions::{Conventions, HandNotes, Scene};
use super::notes::Notes;
use super::steps::{BITS, ONE, fraction, steps_between, times};
use super::style::Style;
use super::tuning::Giver;
use super::values;
use crate::hanabi::rules::close_gap;
use crate::hanabi::{
    Card, CardSet, Clue, Counts, Event, MAX_HAND, MAX_TOKENS, Outcome, Slots, View,
};

/// The ways of giving clues that have readings of their own.
const GIVERS: usize = 3;
/// Weights are in quarters of a doubling, and held within this many of neutral.
const BOUND: i32 = 48;
/// How likely an erratic giver is to give any one clue, in steps.
const ERRATIC_FIT: i32 = -8;
/// The same for a reading that the cards rule out. One slip does not disprove a style.
const MIN_FIT: i32 = -16;

type PerCard = [i8; Card::COUNT];
const NEUTRAL: PerCard = [0; Card::COUNT];

#[derive(Clone, Copy, Debug)]
pub(super) struct Readings {
    weights: [[PerCard; MAX_HAND]; GIVERS],
    /// What clues and counting allowed after the last move, to judge a revealed card by.
    possible: [CardSet; MAX_HAND],
    unseen: Counts,
}

impl Readings {
    pub const NONE: Self = Self {
        weights: [[NEUTRAL; MAX_HAND]; GIVERS],
        possible: [CardSet::ALL; MAX_HAND],
        unseen: Counts::DECK,
    };

    /// The weights on the card in `slot` if the giver is of `style`; none if it has no readings.
    pub fn weights(&self, style: Style, slot: u8) -> Option<&PerCard> {
        self.weights[giver_of(style)?].get(usize::from(slot))
    }

    pub fn counted(&self, slot: u8) -> (CardSet, Counts) {
        (self.possible.get(usize::from(slot)).copied().unwrap_or_default(), self.unseen)
    }

    pub fn count(&mut self, view: &View) {
        self.unseen = view.unseen();
        for (possible, facts) in self.possible.iter_mut().zip(view.own_facts()) {
            *possible = facts.possible() & self.unseen.present();
        }
    }

    /// Takes in a move. `notes` are from before it. For a clue that could ask for a play, returns
    /// how many steps likelier each style makes it: an exact giver seldom gets to touch several
    /// cards that could be playable, since all of them must be.
    pub fn observe(
        &mut self,
        view: &View,
        event: &Event,
        notes: &Notes,
    ) -> Option<[i32; Style::COUNT]> {
        let (scene, own) = (&notes.scene, event.seat == view.seat());
        match event.outcome {
            Outcome::Clued { to, clue, touched } if to == view.seat() => {
                let before = self.possible;
                self.count(view);
                let unchanged =
                    Slots::matching(&[0, 1, 2, 3, 4], |&n| before[n] == self.possible[n]);
                let heard = Heard::new(view, notes, (clue, touched), unchanged);
                let fits: [i32; GIVERS] =
                    core::array::from_fn(|giver| self.read(giver, &heard, scene));
                let fit = |style| match (style, giver_of(style)) {
                    (_, Some(giver)) => fits[giver],
                    (Style::Conventional, _) => self.conventional_fit(view, notes, (clue, touched)),
                    _ => ERRATIC_FIT,
                };
                return (!heard.candidates.is_empty()).then(|| Style::ALL.map(fit));
            }
            Outcome::Played { slot, card, .. } | Outcome::Discarded { slot, card } if own => {
                for hand in &mut self.weights {
                    close_gap(hand, slot, NEUTRAL);
                    // A clue that asked for this card has been explained.
                    hand.iter_mut()
                        .for_each(|other| other[card.index()] = other[card.index()].min(0));
                }
            }
            Outcome::Played { .. } | Outcome::Discarded { .. } if scene.tokens > 0 => {
                let discarded = usize::from(matches!(event.outcome, Outcome::Discarded { .. }));
                for (hand, giver) in self.weights.iter_mut().zip(&values::GIVERS) {
                    let steps = giver.silence[discarded];
                    hand.iter_mut().for_each(|card| shift(card, scene.playable, steps));
                }
            }
            _ => {}
        }
        None
    }

    /// How likely, in steps, the hand was to be what the conventions make of this clue.
    fn conventional_fit(&self, view: &View, notes: &Notes, (clue, touched): (Clue, Slots)) -> i32 {
        let (hand, scene) = (notes.hand(view.seat()), &notes.scene);
        let facts = HandNotes::literal(view.table(), view.seat());
        let told = hand.told(clue, touched, &facts);
        let (read, _) =
            hand.read(hand.plan(scene), (clue, touched), &facts, scene, Conventions::BEGINNER);
        let copies = |note| u32::from(self.unseen.among(note));
        let fit = |(told, read)| match copies(read) {
            0 if copies(told) > 0 => MIN_FIT,
            left => steps_between(left, copies(told)),
        };
        told.cards.into_iter().zip(read.cards).map(fit).sum()
    }

    /// Adds one giver's readings of a clue, and returns how likely it was to give it, in steps.
    fn read(&mut self, giver: usize, heard: &Heard, scene: &Scene) -> i32 {
        let (habits, hand) = (&values::GIVERS[giver], &mut self.weights[giver]);
        for slot in heard.touched.iter() {
            let card = &mut hand[usize::from(slot)];
            let discard_clue = heard.candidates.is_empty();
            shift(
                card,
                scene.useless,
                if discard_clue { habits.useless_alone } else { habits.useless },
            );
            shift(card, scene.critical - scene.playable, habits.critical);
        }
        for slot in (heard.held - heard.touched).iter() {
            let steps = habits.passed_over[usize::from(heard.clued.contains(slot))];
            shift(&mut hand[usize::from(slot)], scene.playable, steps);
        }
        if !heard.sure.is_empty() {
            for slot in (heard.clued - heard.sure).iter() {
                shift(&mut hand[usize::from(slot)], scene.playable, habits.explained);
            }
        }
        let mut chances = [0; MAX_HAND];
        for slot in heard.open.iter().map(usize::from) {
            let weigh = |set: CardSet| -> u32 {
                let weight = |card: Card| fraction(i32::from(hand[slot][card.index()]) - BOUND / 2);
                set.iter().map(|card| u32::from(self.unseen.of(card)) * weight(card)).sum()
            };
            let playable = weigh(self.possible[slot] & scene.playable);
            let total = playable + weigh(self.possible[slot] - scene.playable);
            chances[slot] = ((playable << 9) / total.max(1)) << (BITS - 9);
        }
        for slot in heard.open.iter().map(usize::from) {
            let [without, with] = [0, ONE].map(|supposed| {
                let mut chances = chances;
                chances[slot] = supposed;
                heard.likelihood(habits, &chances)
            });
            shift(&mut hand[slot], scene.playable, steps_between(with, without));
        }
        let crowd = match (heard.candidates.len(), heard.touched.len()) {
            (2.., _) => habits.one_of_several,
            (_, 2..) => habits.lone[usize::from(matches!(heard.clue, Clue::Rank(_)))],
            _ => habits.only_touched,
        } + if scene.good_touch { 0 } else { habits.last_life };
        for slot in heard.candidates.iter() {
            shift(&mut hand[usize::from(slot)], scene.playable, crowd);
        }
        let expected = heard.likelihood(habits, &chances);
        heard.candidates.iter().for_each(|slot| chances[usize::from(slot)] = ONE);
        (steps_between(expected, heard.likelihood(habits, &chances)) + habits.aim).max(MIN_FIT)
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
    for index in set.iter().map(Card::index) {
        card[index] = (i32::from(card[index]) + steps).clamp(-BOUND, BOUND) as i8;
    }
}

/// A clue to the agent, as its giver saw it.
struct Heard {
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
    fn new(view: &View, notes: &Notes, (clue, touched): (Clue, Slots), unchanged: Slots) -> Self {
        let facts = HandNotes::literal(view.table(), view.seat());
        Self {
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
