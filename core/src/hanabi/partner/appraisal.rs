//! What another player's hand is worth to the team, as it stands and after each clue.

use super::belief::Belief;
use super::choice::ENDGAME;
use super::conventions::{HandNotes, Plan, Reading, Scene, Sense, is_pinned, meeting, pinned};
use super::links::faces;
use super::manners::Verdict;
use super::style::{Style, eager_plan, literal_plan};
use super::style_odds::{CONVENTIONAL, SHARE_BITS};
use super::tuning::Worth;
use crate::hanabi::{Card, CardSet, Clue, MAX_HAND, Slots};

/// `16 * log2(n)`: how much is still unknown of a card that can be any of `n`.
pub(super) const DOUBT: [u8; 32] = [
    0, 0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64, 65, 67, 68, 69, 70, 71, 72,
    73, 74, 74, 74, 74, 74, 74, 74,
];

/// A way of taking clues is left out when its share is under one in 32.
const NEGLIGIBLE: i32 = 1 << (SHARE_BITS - 5);
/// What it costs to leave a person about to discard a last copy. Novices often misplay a saved
/// card, so tuning alone would give up saving, which the rules promise.
const UNGUARDED: i32 = 400;
/// What a stall costs, so that it is not made for nothing.
const STALLING: i32 = 20;
/// What an expert's clue costs if a player who is no expert would misplay on it.
const AMBIGUOUS: i32 = 250;
/// What a clue that misleads costs: more than anything gains, so it is given only when forced.
const MISLEADING: i32 = 1 << 14;

/// One other player's hand, with all that does not depend on the clue worked out once.
pub(super) struct Appraisal<'a> {
    pub belief: &'a Belief<'a>,
    pub scene: &'a Scene,
    pub sense: Sense,
    pub seat: u8,
    /// Whether the holder is taken for an expert.
    pub is_expert: bool,
    pub cards: &'a [Card],
    /// Each card as a set, and the empty set past the end of the hand.
    faces: [CardSet; MAX_HAND],
    /// What clues allow each card to be, with and without a look at the discards.
    pub facts: HandNotes,
    pub told_of: [CardSet; MAX_HAND],
    pub notes: &'a HandNotes,
    pub plan: Plan,
    /// How far the holder takes clues by convention, by guessing, literally and eagerly.
    mix: [i32; 4],
    /// Whether it has shown that it knows clues which ask it to wait.
    pub will_wait: bool,
    pub playable: Slots,
    /// For each card: playable, critical, otherwise useful, or useless.
    pub class: [u8; MAX_HAND],
    pub loss: [i32; MAX_HAND],
    /// What a third player is already going to play.
    pub claimed: CardSet,
    /// The cards that the agent may hold among those that it is going to play.
    held: CardSet,
    /// The last copies that it must not be left to discard, whatever the tuned numbers say.
    guarded: Slots,
    moves_next: bool,
    pub strikes: usize,
}

impl<'a> Appraisal<'a> {
    #[inline]
    pub fn new(belief: &'a Belief<'a>, seat: u8) -> Self {
        let Belief { agent, view, scene, .. } = *belief;
        let (table, notes, cards) = (view.table(), agent.notes.hand(seat), view.hand(seat));
        let (mut twins, mut claimed) = (CardSet::EMPTY, CardSet::EMPTY);
        for third in view.others().filter(|&third| third != seat) {
            twins |= view.hand(third).iter().copied().collect();
            claimed |= faces(view.hand(third), agent.links.due(&agent.notes, third));
        }
        for note in agent.notes.hand(view.seat()).cards {
            twins |= pinned(note);
        }
        let (mut faces, mut held) = ([CardSet::EMPTY; MAX_HAND], CardSet::EMPTY);
        for (face, &card) in faces.iter_mut().zip(cards) {
            *face = CardSet::of(card);
            twins |= held & *face;
            held |= *face;
        }
        let mut loss = [0; MAX_HAND];
        for (loss, &card) in loss.iter_mut().zip(cards) {
            *loss = belief.loss(card, twins.contains(card));
        }
        let class = faces.map(|face| {
            let is = |set| u8::from(face.intersects(set));
            (1 - is(scene.playable)) * (2 + is(scene.useless) - is(scene.critical))
        });
        let (seats, own) = ((view.seat(), seat), agent.notes.hand(view.seat()));
        let (sense, shares) = if agent.is_among_experts() {
            (Sense::among_experts(scene), CONVENTIONAL)
        } else {
            let fluent = agent.styles.has_linked(view.seat());
            let shares =
                if table.players() == 2 { belief.shares } else { agent.styles.shares(seat) };
            (agent.links.sense(view, &agent.notes, seats, fluent), shares)
        };
        let mut told_of = [CardSet::EMPTY; MAX_HAND];
        told_of
            .iter_mut()
            .zip(table.facts(seat))
            .for_each(|(cards, facts)| *cards = facts.possible());
        let moves_next = seat == table.next_seat(view.seat());
        let is_guarded =
            moves_next && scene.deck > ENDGAME && !belief.is_trusting && belief.is_among_people();
        let share = |style: Style| i32::from(shares[style as usize]);
        let literal = share(Style::Careful) + share(Style::Plain) + share(Style::Erratic);
        Self {
            belief,
            scene,
            sense,
            seat,
            is_expert: agent.is_among_experts(),
            cards,
            faces,
            facts: HandNotes::literal(table, seat),
            told_of,
            notes,
            plan: notes.plan(scene),
            mix: [
                share(Style::Conventional),
                share(Style::Intuitive),
                literal,
                share(Style::Eager),
            ],
            will_wait: agent.styles.will_wait(seats, &shares),
            playable: meeting(&faces, scene.playable),
            class,
            loss,
            claimed,
            held: own.union(belief.plan.plays | agent.links.hand(view.seat()).asked),
            guarded: if is_guarded { meeting(&faces, scene.critical) } else { Slots::EMPTY },
            moves_next,
            strikes: usize::from(table.strikes()).min(2),
        }
    }

    /// The clue that adds most to the hand's worth, and how much it adds. A pointed clue is one
    /// that touches a card to be played, saved or stopped.
    pub fn best_clue(&self, pointed_only: bool) -> Option<(Clue, i32)> {
        let mut targets = self.among(CardSet::ALL);
        if pointed_only {
            let dear = Slots::matching(&self.loss, |&loss| loss > self.belief.tuning.danger);
            targets = (self.among(self.sense.awaited) - self.plan.plays)
                | (self.plan.plays - self.playable)
                | (self.plan.chop & (dear | self.guarded));
        }
        // A bit for each of `Clue::ALL`: five suits, then the ranks from 1.
        let mut clues = 0_u16;
        for (slot, card) in (0..).zip(self.cards) {
            clues |=
                (1 << card.suit().index() | 16 << card.rank()) * u16::from(targets.contains(slot));
        }
        if clues == 0 {
            return None;
        }
        // The worth in the high bits and the clue in the low ones, so that `max` picks both.
        let mut best = None;
        while clues != 0 {
            let index = clues.trailing_zeros();
            clues &= clues - 1;
            let clue = Clue::ALL[index as usize];
            let touched = self.among(clue.cards());
            let reading = self.read(clue, touched);
            let mut worth = self.mixed(&reading.notes, reading.plan, Some((clue, touched)));
            if !self.is_expert {
                worth += match self.verdict(clue, touched, &reading) {
                    Verdict::Plain => 0,
                    Verdict::Links(_) => self.belief.tuning.link,
                    Verdict::Idle if self.belief.may_stall() => -STALLING,
                    Verdict::Idle | Verdict::Misleads => -MISLEADING,
                };
            } else if self.looks_like_a_finesse(clue, &reading) {
                worth -= AMBIGUOUS;
            }
            best = best.max(Some(worth * 16 + 15 - index as i32));
        }
        let as_it_stands = self.mixed(self.notes, self.plan, None);
        best.map(|best| (Clue::ALL[15 - (best & 15) as usize], (best >> 4) - as_it_stands))
    }

    #[inline]
    pub fn among(&self, set: CardSet) -> Slots {
        meeting(&self.faces, set)
    }

    #[inline]
    pub fn read(&self, clue: Clue, touched: Slots) -> Reading {
        self.notes.read(self.plan, (clue, touched), &self.facts, self.scene, &self.sense)
    }

    /// The worth of the hand over the ways in which its holder may take clues. `notes` and `plan`
    /// are from after the clue, if there is one.
    #[inline]
    fn mixed(&self, notes: &HandNotes, mut plan: Plan, clue: Option<(Clue, Slots)>) -> i32 {
        let (values, scene) = (self.belief.values, self.scene);
        if self.is_expert {
            return self.worth(notes, plan, &values.subtle);
        }
        let facts =
            clue.map_or(self.facts, |(clue, touched)| self.facts.told(clue, touched, &self.facts));
        let touched = clue.map_or(Slots::EMPTY, |(_, touched)| touched);
        if !plan.spare.is_empty() {
            plan.spare &= facts.within(scene.useless);
        }
        let [by_convention, by_guess, literally, eagerly] = self.mix;
        let mut total = 0;
        if by_convention >= NEGLIGIBLE {
            total += by_convention * self.worth(notes, plan, &values.conventional);
        }
        if by_guess >= NEGLIGIBLE {
            total += by_guess * self.guessed_worth(&facts, clue, &values.guesser);
        }
        if literally >= NEGLIGIBLE {
            total += literally * self.worth(&facts, literal_plan(&facts, scene), &values.literal);
        }
        if eagerly >= NEGLIGIBLE {
            total +=
                eagerly * self.worth(&facts, eager_plan(&facts, scene, touched), &values.eager);
        }
        let is_unguarded = !plan.is_busy() && !(plan.chop & self.guarded).is_empty();
        (total >> SHARE_BITS) - UNGUARDED * i32::from(is_unguarded)
    }

    /// The worth of the hand to a holder who has these notes and this plan. It multiplies by
    /// conditions where it could branch on them: they are too irregular to predict.
    fn worth(&self, notes: &HandNotes, plan: Plan, worth: &Worth) -> i32 {
        let mut total = worth.has_play * i32::from(!(plan.plays & self.playable).is_empty());
        let mut taken = self.claimed;
        for slot in plan.plays.iter() {
            let index = usize::from(slot);
            let Some(&card) = self.cards.get(index) else { break };
            let (fits, twin) = (self.playable.contains(slot), taken.contains(card));
            total += i32::from(fits & !twin)
                * (worth.play - worth.play_rank * i32::from(card.rank()))
                - i32::from(fits & twin & !is_pinned(notes.cards[index])) * worth.twin_play
                - i32::from(fits & self.held.contains(card)) * worth.maybe_twin
                - i32::from(!fits) * (worth.misplay[self.strikes] + self.loss[index]);
            taken |= CardSet::of(card);
        }
        if self.scene.deck == 0 {
            return total;
        }
        let kept = notes.clued - plan.plays - plan.spare;
        let exposure = if !plan.plays.is_empty() {
            worth.exposed_after_play
        } else if plan.spare.is_empty() && self.moves_next {
            worth.exposed
        } else {
            worth.exposed_after_spare
        };
        let mut doubt = 0;
        let mut at_risk = worth.locked * i32::from(plan.chop.is_empty());
        for slot in 0..MAX_HAND {
            let (note, class) = (notes.cards[slot], usize::from(self.class[slot] & 3));
            let is = |slots: Slots| i32::from(slots.contains(slot as u8));
            doubt += worth.doubt[class] * i32::from(DOUBT[usize::from(note.len() & 31)]);
            at_risk += self.loss[slot] * is(plan.chop);
            total += worth.kept[class] * is(kept)
                + (worth.spare - self.loss[slot]) * is(plan.spare)
                - worth.misled * i32::from(!(self.faces[slot] - note).is_empty())
                + (worth.queued[usize::from(class != 0)] * is(kept))
                    * i32::from(
                        note.within(self.sense.awaited) & note.intersects(self.faces[slot]),
                    );
        }
        total - ((doubt + at_risk * exposure) >> 6)
    }
}

/// Whether the player in `seat` is about to misplay, or to lose a card that matters. While the agent
/// has 1s to play, only a last copy matters enough.
#[inline]
pub(super) fn is_in_danger(belief: &Belief<'_>, seat: u8) -> bool {
    let Belief { agent, view, scene, .. } = *belief;
    let (cards, mut plan) = (view.hand(seat), agent.notes.hand(seat).plan(scene));
    if faces(cards, plan.plays).intersects(!scene.playable) {
        return true;
    }
    if plan.is_busy() && !agent.is_among_experts() {
        let facts = HandNotes::literal(view.table(), seat);
        plan.spare &= facts.within(scene.useless);
        if !belief.is_trusting {
            plan.plays &= facts.within(scene.playable);
        }
    }
    let chop = plan.chop.oldest().and_then(|slot| cards.get(usize::from(slot)));
    !plan.is_busy()
        && chop.is_some_and(|&card| {
            scene.critical.contains(card)
                || (belief.loss(card, false) > belief.tuning.danger && belief.ones.is_empty())
        })
}
