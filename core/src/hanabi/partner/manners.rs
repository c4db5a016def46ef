//! Which clues a partner may be given, and what each is for.

use super::appraisal::Appraisal;
use super::conventions::{HandNotes, Kind, Reading, meeting, newest};
use super::links::{faces, may_connect};
use crate::hanabi::{Card, CardSet, Clue, Reason, Slots};

/// What a clue would do, beyond what its holder makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Plain,
    /// It gets this card played as a prompt or a finesse.
    Links(Card),
    /// It asks for nothing, and plainly so. It serves only to pass a turn.
    Idle,
    /// Someone would take it to ask for a play that it does not ask for.
    Misleads,
}

impl Appraisal<'_> {
    /// Holds a clue to what `tacit` promises: it asks for no card that cannot be played, and takes
    /// no convention on trust.
    pub(super) fn verdict(&self, clue: Clue, touched: Slots, reading: &Reading) -> Verdict {
        let (agent, view, scene) = (self.belief.agent, self.belief.view, self.scene);
        let (seats, target) = ((view.seat(), self.seat), self.card(reading.focus));
        // Two copies of a 1 would both be played.
        if self.belief.ones.intersects(faces(self.cards, touched - self.plan.plays)) {
            return Verdict::Misleads;
        }
        let is_noted = |slots| faces(self.cards, slots).within(reading.notes.union(slots));
        if let Some(link) = self.card(reading.link) {
            let is_true = is_noted(reading.link)
                && CardSet::of(link).successors() == faces(self.cards, reading.focus);
            let is_fair = is_true && agent.styles.will_link(self.seat);
            return if is_fair { Verdict::Links(link) } else { Verdict::Misleads };
        }
        let saved =
            if reading.kind == Kind::Save { self.sense.saved_by(clue) } else { CardSet::EMPTY };
        if let Some(target) = target.filter(|&target| !scene.playable.contains(target))
            && view.table().players() > 2
            && !(reading.focus - self.notes.clued).is_empty()
            && may_connect(clue, reading, scene, target, saved)
        {
            let missing = agent.links.missing(view, &agent.notes, self.seat, target);
            if let Some(link) = missing.iter().next() {
                let found = agent.links.find(view, &agent.notes, seats, link);
                let is_fair = missing.len() == 1
                    && scene.good_touch
                    && is_noted(reading.focus)
                    && found.is_some_and(|(third, _)| agent.styles.will_link(third))
                    && agent.styles.will_link(self.seat);
                return if is_fair { Verdict::Links(link) } else { Verdict::Misleads };
            }
        }
        let is_read = matches!(reading.kind, Kind::Save | Kind::Play) && is_noted(reading.focus);
        let tempting = touched & meeting(&self.told_of, scene.playable & clue.cards());
        let saves_last_copy = matches!(clue, Clue::Rank(_))
            && faces(self.cards, touched & self.plan.chop).intersects(scene.critical);
        if saves_last_copy || (self.will_wait && is_read) {
            return Verdict::Plain;
        }
        // A beginner plays the focus, whatever else the clue shows.
        let fresh = touched - self.notes.clued;
        let focus =
            [touched & self.plan.chop, fresh, touched].into_iter().find(|it| !it.is_empty());
        let is_lure = !(focus.map_or(Slots::EMPTY, newest) & (tempting - self.playable)).is_empty();
        if is_lure && !fresh.is_empty() && !self.will_wait && self.belief.is_among_people() {
            return Verdict::Misleads;
        }
        let is_fix = !(self.plan.plays - reading.plan.plays - self.playable).is_empty();
        if is_fix || !(touched & self.playable).is_empty() {
            return Verdict::Plain;
        }
        if !tempting.is_empty() {
            return Verdict::Misleads;
        }
        let told = self.facts.told(clue, touched, &self.facts);
        let settled =
            |facts: &HandNotes| facts.within(scene.useless) | facts.within(scene.playable);
        let has_point = is_read
            || !(settled(&told) - settled(&self.facts)).is_empty()
            || (!self.belief.is_trusting && !(self.warned(&told) & touched).is_empty());
        if has_point { Verdict::Plain } else { Verdict::Idle }
    }

    /// Whether a player who is no expert, at a table of three or more, could take an expert's clue
    /// to ask for a blind play.
    #[inline]
    pub(super) fn looks_like_a_finesse(&self, clue: Clue, reading: &Reading) -> bool {
        reading.kind == Kind::Empty
            && self.belief.view.table().players() > 2
            && clue != Clue::Rank(5)
            && !(reading.focus - self.among(self.scene.useless)).is_empty()
    }

    /// The clued cards that a holder who guesses might have played, until it was `told` more.
    fn warned(&self, told: &HandNotes) -> Slots {
        self.facts.clued
            & (self.facts.meeting(self.scene.playable) - told.meeting(self.scene.playable))
    }

    fn card(&self, slots: Slots) -> Option<Card> {
        self.cards.get(usize::from(slots.newest()?)).copied()
    }

    /// Why this clue is given.
    pub(super) fn reason(&self, clue: Clue) -> Reason {
        let touched = self.among(clue.cards());
        let reading @ Reading { notes, plan, .. } = self.read(clue, touched);
        match if self.is_expert { Verdict::Plain } else { self.verdict(clue, touched, &reading) } {
            Verdict::Links(card) => return Reason::LinkClue(card),
            Verdict::Idle | Verdict::Misleads => return Reason::Stall,
            Verdict::Plain => {}
        }
        let card = |slots| self.card(slots);
        let awaited = self.sense.awaited;
        let queued = (notes.within(awaited) - self.notes.within(awaited)) & self.among(awaited);
        let useless = self.among(self.scene.useless);
        let saved = (touched & self.plan.chop) - useless - self.playable;
        let is_dear =
            |&card: &Card| reading.kind == Kind::Save || self.scene.critical.contains(card);
        let told = self.facts.told(clue, touched, &self.facts);
        let shown = |cards| told.within(cards) - self.facts.within(cards);
        let warned = self.warned(&told) & touched;
        let is_idle = !self.is_expert || self.belief.may_stall() || notes.cards == self.notes.cards;
        (card(self.plan.plays - plan.plays - self.playable).map(Reason::FixClue))
            .or_else(|| card((plan.plays - self.plan.plays) & self.playable).map(Reason::PlayClue))
            .or_else(|| card(reading.focus & self.playable).map(Reason::PlayClue))
            .or_else(|| card(saved).filter(is_dear).map(Reason::SaveClue))
            .or_else(|| card(touched & self.playable).map(Reason::PlayClue))
            .or_else(|| card(queued).map(Reason::DelayedClue))
            .or_else(|| card((plan.spare - self.plan.spare) & useless).map(Reason::DiscardClue))
            .or_else(|| card(shown(self.scene.playable)).map(Reason::PlayClue))
            .or_else(|| card(shown(self.scene.useless)).map(Reason::DiscardClue))
            .or_else(|| card(warned).filter(|_| !self.is_expert).map(Reason::FixClue))
            .unwrap_or(if is_idle { Reason::Stall } else { Reason::Inform })
    }
}
