//! What the looks mean. Each cue found in a turn is a claim about a card, which weighs on the
//! agent's odds until the card or a clue proves it right or wrong.

use heapless::Vec;

use super::cues::turn::{Scene, Sign, Turn};
use super::looks::Visit;
use super::trust::ONE;
use super::{Cue, Reading, Trust};
use crate::hanabi::rules::close_gap;
use crate::hanabi::weights::{NO_WEIGHTS, PerCard, favour};
use crate::hanabi::{Card, CardSet, Event, MAX_HAND, Table, View, Weight, Weights};

const MAX_CLAIMS: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Claim {
    reading: Reading,
    /// The chance, when it was seen, that it would be true by luck.
    luck: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Interpreter {
    pub trust: Trust,
    pub person: u8,
    /// The turn of the person's latest move.
    pub person_moved: Option<u8>,
    scene: Scene,
    /// Oldest first.
    open: Vec<Claim, MAX_CLAIMS>,
    /// The sum of what the agent has been given. It is never against an identity, so a change to
    /// it always fits in one weight, and it can be taken back exactly.
    given: [PerCard; MAX_HAND],
}

/// What the card in `slot` of `seat` can be, as far as every player knows.
fn possible(table: &Table, seat: u8, slot: u8) -> CardSet {
    let facts = table.facts(seat).get(usize::from(slot));
    facts.map_or(CardSet::EMPTY, |facts| facts.possible() & table.remaining().present())
}

impl Interpreter {
    pub const fn new(trust: Trust) -> Self {
        let given = [NO_WEIGHTS; MAX_HAND];
        Self { trust, person: 1, person_moved: None, scene: Scene::NONE, open: Vec::new(), given }
    }

    pub fn start(&mut self, view: &View, person: u8) {
        self.open.clear();
        (self.given, self.person_moved) = ([NO_WEIGHTS; MAX_HAND], None);
        self.person = person;
        self.scene = Scene::of(view.table(), view.seat(), self.person);
    }

    /// Takes in a move and the `visits` that led up to it, and returns the change in the weights.
    pub fn observe(&mut self, view: &View, event: &Event, visits: &[Visit]) -> Weights {
        let (table, agent) = (view.table(), view.seat());
        let by_person = event.seat == self.person;
        if by_person {
            self.person_moved = table.turn().checked_sub(1);
            let signs = Turn { visits, scene: &self.scene, table, agent }.signs(event);
            signs.into_iter().flatten().for_each(|sign| self.add(sign, table, agent));
        } else if let Some((slot, card)) = event.revealed().filter(|_| event.seat == agent) {
            self.reveal(slot, card);
        }
        self.settle(table, agent);
        self.scene = Scene::of(table, agent, self.person);
        if by_person { self.reweigh() } else { Weights::NONE }
    }

    /// Drops every claim untested, and returns the weights that take them back.
    pub fn forget(&mut self) -> Weights {
        self.open.clear();
        self.reweigh()
    }

    pub fn readings(&self) -> impl DoubleEndedIterator<Item = Reading> + Clone + '_ {
        self.open.iter().map(|claim| claim.reading)
    }

    /// Adds a cue. One that repeats an open claim replaces it, so staring adds nothing.
    fn add(&mut self, (cue, slot, cards): Sign, table: &Table, agent: u8) {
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
    fn reveal(&mut self, slot: u8, card: Card) {
        self.open.retain_mut(|Claim { reading, luck }| {
            let stays = reading.slot != slot;
            if !stays {
                self.trust.judge(reading.cue, *luck, reading.cards.contains(card));
            }
            reading.slot -= u8::from(reading.slot > slot);
            stays
        });
        close_gap(&mut self.given, slot, NO_WEIGHTS);
    }

    /// Closes the claims that the facts have proved or refuted.
    fn settle(&mut self, table: &Table, agent: u8) {
        self.open.retain(|Claim { reading, luck }| {
            let possible = possible(table, agent, reading.slot);
            let proved = possible.within(reading.cards);
            let open = !proved && possible.intersects(reading.cards);
            if !open {
                self.trust.judge(reading.cue, *luck, proved);
            }
            open
        });
    }

    /// Weighs every open claim afresh, and returns the change from what was given before.
    fn reweigh(&mut self) -> Weights {
        let mut wanted = [NO_WEIGHTS; MAX_HAND];
        for Claim { reading, luck } in &mut self.open {
            reading.weight = self.trust.weight(reading.cue, *luck);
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
