//! The cues that wait for a card to prove them, and the weights that they add up to.

use heapless::Vec;

use super::patterns::Sign;
use super::trust::ONE;
use super::{Cue, Reading, Trust};
use crate::hanabi::rules::close_gap;
use crate::hanabi::weights::{NO_WEIGHTS, PerCard, favour};
use crate::hanabi::{Card, CardSet, MAX_HAND, Table, Weight, Weights};

const MOST_CLAIMS: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Claim {
    reading: Reading,
    /// The chance, when it was seen, that it would be true by luck.
    luck: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Claims {
    /// Oldest first.
    open: Vec<Claim, MOST_CLAIMS>,
    /// The sum of what the agent has been given. It is never against an identity, so a change to
    /// it always fits in one weight, and it can be taken back exactly.
    given: [PerCard; MAX_HAND],
}

/// What the card in `slot` of `seat` can be, as far as every player knows.
fn possible(table: &Table, seat: u8, slot: u8) -> CardSet {
    let facts = table.facts(seat).get(usize::from(slot));
    facts.map_or(CardSet::EMPTY, |facts| facts.possible() & table.remaining().present())
}

impl Claims {
    pub const fn new() -> Self {
        Self { open: Vec::new(), given: [NO_WEIGHTS; MAX_HAND] }
    }

    pub fn readings(&self) -> impl DoubleEndedIterator<Item = Reading> + Clone + '_ {
        self.open.iter().map(|claim| claim.reading)
    }

    /// Adds a cue. One that repeats an open claim replaces it, so staring adds nothing.
    pub fn add(&mut self, (cue, slot, cards): Sign, table: &Table, agent: u8) {
        let (possible, remaining) = (possible(table, agent, slot), table.remaining());
        // An idle look falls on any of the five stacks, whichever of them the clue allows.
        let (fitting, choices) = if cue == Cue::Play { (table.playable(), 5) } else { (cards, 1) };
        let [fitting, all] =
            [possible & fitting, possible].map(|it| i32::from(remaining.among(it)));
        // What was already certain neither tells nor tests anything.
        let Some(Ok(luck)) = (fitting * ONE).checked_div(all * choices).map(u8::try_from) else {
            return;
        };
        self.open.retain(|claim| (claim.reading.cue, claim.reading.slot) != (cue, slot));
        if self.open.is_full() {
            self.open.remove(0);
        }
        let turn = table.turn().saturating_sub(1);
        let reading = Reading { cue, slot, cards, weight: Weight::NEUTRAL, turn };
        // There is room now.
        let _ = self.open.push(Claim { reading, luck });
    }

    /// The agent's card in `slot` has left its hand, and was `card`.
    pub fn reveal(&mut self, slot: u8, card: Card, trust: &mut Trust) {
        self.open.retain_mut(|Claim { reading, luck }| {
            let stays = reading.slot != slot;
            if !stays {
                trust.judge(reading.cue, *luck, reading.cards.contains(card));
            }
            reading.slot -= u8::from(reading.slot > slot);
            stays
        });
        close_gap(&mut self.given, slot, NO_WEIGHTS);
    }

    /// Closes the claims that the facts have proved or refuted.
    pub fn settle(&mut self, table: &Table, agent: u8, trust: &mut Trust) {
        self.open.retain(|Claim { reading, luck }| {
            let possible = possible(table, agent, reading.slot);
            let proved = possible.within(reading.cards);
            let open = !proved && possible.intersects(reading.cards);
            if !open {
                trust.judge(reading.cue, *luck, proved);
            }
            open
        });
    }

    /// Weighs every open claim afresh, and returns the change from what was given before.
    pub fn reweigh(&mut self, trust: &Trust) -> Weights {
        let mut wanted = [NO_WEIGHTS; MAX_HAND];
        for Claim { reading, luck } in &mut self.open {
            reading.weight = trust.weight(reading.cue, *luck);
            if let Some(sums) = wanted.get_mut(usize::from(reading.slot)) {
                favour(sums, reading.cards, reading.weight);
            }
        }
        let change = self.change_to(&wanted);
        self.given = wanted;
        change
    }

    /// The weights that take back all that has been given.
    pub fn withdrawal(&self) -> Weights {
        self.change_to(&[NO_WEIGHTS; MAX_HAND])
    }

    fn change_to(&self, wanted: &[PerCard; MAX_HAND]) -> Weights {
        let mut weights = Weights::NONE;
        for ((slot, wanted), given) in (0..).zip(wanted).zip(&self.given) {
            for ((index, wanted), given) in (0..).zip(wanted).zip(given) {
                if wanted != given {
                    let steps = Weight::from_steps((wanted.steps() - given.steps()).into());
                    weights.favour_cards(slot, CardSet::from_bits(1 << index), steps);
                }
            }
        }
        weights
    }
}
