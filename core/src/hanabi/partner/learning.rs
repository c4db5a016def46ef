//! How `tacit` takes in a move: what it says of the cards, and what it shows of the player.

use super::Partner;
use super::conventions::{HandNotes, Kind, Reading};
use super::links::faces;
use super::notes::place;
use super::signs::{self, Expected};
use super::told::{Claim, plainly_meant};
use super::tuning::Values;
use crate::hanabi::{Card, CardSet, Clue, Event, Outcome, Slots, View};

/// With this many cards left or fewer, players gamble and stall, whatever their style.
const LAST_CARDS: u8 = 3;

/// One move on its way into the agent. `seen` is told each sign that it shows.
pub(super) struct Lesson<'a, F> {
    pub agent: &'a mut Partner,
    pub values: &'a Values,
    pub view: &'a View,
    pub seen: F,
}

impl<F: FnMut(usize)> Lesson<'_, F> {
    pub fn learn(&mut self, event: &Event) {
        let (view, table) = (self.view, self.view.table());
        self.sign(event.seat, self.agent.expected.turn(event.outcome, &self.agent.notes.scene));
        self.agent.just_touched[place(event.seat)] = Slots::EMPTY;
        let Partner { readings, notes, styles, .. } = self.agent;
        readings.observe(view, event, notes, || styles.table_shares(view), &self.values.givers);
        match event.outcome {
            Outcome::Clued { to, clue, touched } => self.hear((event.seat, to), (clue, touched)),
            Outcome::Played { slot, card, .. } | Outcome::Discarded { slot, card } => {
                self.part_with(event, (slot, card));
            }
        }
        let (agent, next) = (&mut *self.agent, table.current());
        if next != view.seat() {
            let (scene, touched) = (&agent.notes.scene, agent.just_touched[place(next)]);
            let plan = agent.notes.hand(next).plan(scene);
            agent.expected = Expected::new(&HandNotes::literal(table, next), plan, scene, touched);
        }
    }

    fn sign(&mut self, seat: u8, sign: usize) {
        if seat != self.view.seat() && self.agent.notes.scene.deck > LAST_CARDS {
            self.agent.styles.update(seat, &self.values.signs[sign]);
            (self.seen)(sign);
        }
    }

    fn hear(&mut self, seats @ (giver, to): (u8, u8), (clue, touched): (Clue, Slots)) {
        let (view, table) = (self.view, self.view.table());
        let Partner { notes, links, styles, just_touched, linker, .. } = self.agent;
        let (scene, before) = (notes.scene, *notes.hand(to));
        let (fresh, chop) = (touched - before.clued, before.plan(&scene).chop);
        just_touched[place(to)] |= touched;
        let sense = links.sense(view, notes, seats, styles.has_linked(giver));
        let mut reading = notes.read(table, to, (clue, touched), &sense);
        // Nobody can mistake such a clue, so everyone agrees that it has been shown.
        let plain = plainly_meant(clue, &reading, &scene);
        let is_plainly_a_wait = matches!(reading.kind, Kind::Save | Kind::Play)
            && reading.link.is_empty()
            && !scene.is_forced
            && !reading.notes.union(reading.focus).intersects(plain);
        let is_linked = links.hear(view, notes, seats, (clue, touched), (&reading, fresh));
        reading.notes = *notes.hand(to);
        notes.count(table);
        let may_be_linked = to == view.seat()
            && reading
                .focus
                .iter()
                .any(|slot| !links.hand(to).delayed[usize::from(slot)].is_empty());
        if is_linked || may_be_linked {
            *linker = Some(giver);
        }
        if is_plainly_a_wait {
            styles.credit_wait(giver);
        }
        if to == view.seat() {
            let facts = HandNotes::literal(table, to);
            self.check_claims(&facts);
            self.agent.told.hear((giver, clue, touched), &reading, (chop, &facts), &scene);
            self.sign(giver, signs::heard(&reading, (touched, fresh), &facts, &scene));
        } else if giver != view.seat() {
            let touches_playable = faces(view.hand(to), touched).intersects(scene.playable);
            let truth = faces(view.hand(to), reading.focus);
            let is_true = is_linked || is_true(&reading, truth);
            if is_true && !is_plainly_a_wait && truth.intersects(!plain) {
                self.agent.styles.credit_wait(giver);
            }
            self.sign(giver, signs::overheard(is_true, touches_playable));
        }
    }

    /// Holds against its giver each earlier clue to the agent that the facts now belie.
    fn check_claims(&mut self, facts: &HandNotes) {
        for (slot, &possible) in facts.cards.iter().enumerate() {
            let claim = &mut self.agent.told.claims[slot];
            if !claim.meant.is_empty() && !claim.meant.intersects(possible) {
                let Claim { giver, part, .. } = *claim;
                (claim.meant, claim.advanced) = (CardSet::EMPTY, CardSet::EMPTY);
                self.sign(giver, signs::revealed(part, false));
            }
        }
    }

    fn part_with(&mut self, event: &Event, (slot, card): (u8, Card)) {
        let (view, seat) = (self.view, event.seat);
        let is_discard = matches!(event.outcome, Outcome::Discarded { .. });
        if seat == view.seat() {
            let claim = self.agent.told.claims.get(usize::from(slot)).copied();
            if let Some(claim) = claim.filter(|claim| !claim.meant.is_empty()) {
                self.sign(claim.giver, signs::revealed(claim.part, claim.meant.contains(card)));
                if claim.advanced.contains(card) && claim.advanced != claim.meant {
                    self.agent.styles.credit_wait(claim.giver);
                }
            }
            self.agent.told.part_with(slot, is_discard);
        } else if let Some(sign) = self.agent.expected.discard(slot).filter(|_| is_discard) {
            self.sign(seat, sign);
        }
        let Partner { notes, links, styles, linker, .. } = self.agent;
        let is_misplay = matches!(event.outcome, Outcome::Played { success: false, .. });
        let waiting = notes.hand(seat).clued - notes.hand(seat).plan(&notes.scene).plays;
        if is_misplay && waiting.contains(slot) && notes.scene.deck > LAST_CARDS {
            styles.discredit(seat);
        }
        let is_other_play = (notes.hand(seat).clued - links.hand(seat).linked).contains(slot);
        if links.part_with(view, notes, event, (slot, card)) {
            styles.credit_link(seat);
            linker.take().into_iter().for_each(|giver| styles.credit_link(giver));
        }
        notes.part_with(view, event, slot);
        if is_discard {
            links.withdraw(view, notes, seat, notes.hand(seat).meeting(CardSet::ALL));
        } else if is_other_play {
            links.withdraw(view, notes, seat, links.hand(seat).linked - notes.hand(seat).clued);
        }
        notes.count(view.table());
        if links.review(view, notes) {
            notes.count(view.table());
        }
    }
}

/// Whether the conventions make the truth of a clue whose focus is the card in `truth`.
fn is_true(reading: &Reading, truth: CardSet) -> bool {
    match reading.kind {
        Kind::Outright => true,
        Kind::Save | Kind::Play => truth.within(reading.notes.union(reading.focus)),
        Kind::Empty => truth.within(CardSet::of_rank(5)),
    }
}
