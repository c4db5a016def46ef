//! What another player's hand is worth to the team, as it stands and after each clue.

use super::Partner;
use super::belief::Belief;
use super::conventions::{HandNotes, Plan, Scene, is_pinned, meeting, pinned};
use super::style::{Style, eager_plan, literal_plan};
use super::style_odds::SHARE_BITS;
use super::tuning::Worth;
use super::values;
use crate::hanabi::{Card, CardSet, Clue, MAX_HAND, Reason, Slots, View};

/// `16 * log2(n)`: how much is still unknown of a card that can be any of `n`.
const DOUBT: [u8; 32] = [
    0, 0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64, 65, 67, 68, 69, 70, 71, 72,
    73, 74, 74, 74, 74, 74, 74, 74,
];

/// A share of one in 128.
const NEGLIGIBLE: i32 = 1 << (SHARE_BITS - 7);

/// One other player's hand, with all that does not depend on the clue worked out once.
pub(super) struct Appraisal<'a> {
    agent: &'a Partner,
    scene: &'a Scene,
    cards: &'a [Card],
    /// Each card as a set, and the empty set past the end of the hand.
    faces: [CardSet; MAX_HAND],
    facts: HandNotes,
    notes: &'a HandNotes,
    pub plan: Plan,
    /// How far the holder takes clues by convention, literally and eagerly.
    mix: [i32; 3],
    pub playable: Slots,
    /// For each card: playable, critical, otherwise useful, or useless.
    class: [u8; MAX_HAND],
    loss: [i32; MAX_HAND],
    /// What a third player is already going to play.
    claimed: CardSet,
    moves_next: bool,
    strikes: usize,
}

impl<'a> Appraisal<'a> {
    #[inline]
    pub fn new(agent: &'a Partner, view: &'a View, belief: &Belief<'_>, seat: u8) -> Self {
        let (table, scene, notes) = (view.table(), &agent.notes.scene, agent.notes.hand(seat));
        let cards = view.hand(seat);
        let (mut twins, mut claimed) = (CardSet::EMPTY, CardSet::EMPTY);
        for third in view.others().filter(|&third| third != seat) {
            let (hand, plays) = (view.hand(third), agent.notes.hand(third).plan(scene).plays);
            twins |= hand.iter().copied().collect();
            claimed |=
                plays.iter().filter_map(|slot| hand.get(usize::from(slot)).copied()).collect();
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
        Self {
            agent,
            scene,
            cards,
            faces,
            facts: HandNotes::literal(table, seat),
            notes,
            plan: notes.plan(scene),
            mix: if agent.expert { [0; 3] } else { mix(agent, seat) },
            playable: meeting(&faces, scene.playable),
            class,
            loss,
            claimed,
            moves_next: seat == table.next_seat(view.seat()),
            strikes: usize::from(table.strikes()).min(2),
        }
    }

    /// The clue that adds most to the hand's worth, and how much it adds. A pointed clue is one
    /// that touches a card to be played, saved or stopped.
    pub fn best_clue(&self, pointed_only: bool) -> Option<(Clue, i32)> {
        let mut targets = self.among(CardSet::ALL);
        if pointed_only {
            let dear = Slots::matching(&self.loss, |&loss| loss > self.agent.tuning().danger);
            targets = (self.among(self.scene.awaited) - self.plan.plays)
                | (self.plan.plays - self.playable)
                | (self.plan.chop & dear);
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
            let (notes, plan) = self.read(clue, touched);
            let facts = || self.facts.told(clue, touched, &self.facts);
            best =
                best.max(Some(self.mixed(&notes, plan, facts, touched) * 16 + 15 - index as i32));
        }
        let as_it_stands = self.mixed(self.notes, self.plan, || self.facts, Slots::EMPTY);
        best.map(|best| (Clue::ALL[15 - (best & 15) as usize], (best >> 4) - as_it_stands))
    }

    #[inline]
    fn among(&self, set: CardSet) -> Slots {
        meeting(&self.faces, set)
    }

    #[inline]
    fn read(&self, clue: Clue, touched: Slots) -> (HandNotes, Plan) {
        self.notes.read(
            self.plan,
            (clue, touched),
            &self.facts,
            self.scene,
            self.agent.conventions(),
        )
    }

    /// The worth of the hand over the ways in which its holder may take clues.
    #[inline]
    fn mixed(
        &self,
        notes: &HandNotes,
        plan: Plan,
        facts: impl Fn() -> HandNotes,
        touched: Slots,
    ) -> i32 {
        let conventional = self.worth(notes, plan, &self.agent.tuning().worth);
        let [by_convention, literally, eagerly] = self.mix;
        if literally + eagerly < NEGLIGIBLE {
            return conventional;
        }
        let facts = facts();
        let literal = self.worth(&facts, literal_plan(&facts, self.scene), &values::LITERAL);
        let eager = self.worth(&facts, eager_plan(&facts, self.scene, touched), &values::EAGER);
        (conventional * by_convention + literal * literally + eager * eagerly) >> SHARE_BITS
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
                + worth.queued * i32::from((class != 0) & note.within(self.scene.awaited));
        }
        total - ((doubt + at_risk * exposure) >> 6)
    }

    /// Why this clue is given.
    pub fn reason(&self, clue: Clue) -> Reason {
        let touched = self.among(clue.cards());
        let (notes, plan) = self.read(clue, touched);
        let card = |slots: Slots| self.cards.get(usize::from(slots.newest()?)).copied();
        let queued = || notes.within(self.scene.awaited) - self.notes.within(self.scene.awaited);
        let useless = self.among(self.scene.useless);
        let saved = (touched & self.plan.chop) - useless - self.playable;
        (card(self.plan.plays - plan.plays - self.playable).map(Reason::FixClue))
            .or_else(|| card((plan.plays - self.plan.plays) & self.playable).map(Reason::PlayClue))
            .or_else(|| card(queued() & self.among(self.scene.awaited)).map(Reason::PlayClue))
            .or_else(|| card(saved).map(Reason::SaveClue))
            .or_else(|| card(touched & self.playable).map(Reason::PlayClue))
            .or_else(|| card((plan.spare - self.plan.spare) & useless).map(Reason::DiscardClue))
            .unwrap_or(if notes.cards == self.notes.cards { Reason::Stall } else { Reason::Inform })
    }
}

/// Whether the player in `seat` is about to misplay, or to lose a card that matters.
#[inline]
pub(super) fn is_in_danger(agent: &Partner, view: &View, belief: &Belief<'_>, seat: u8) -> bool {
    let (scene, cards) = (&agent.notes.scene, view.hand(seat));
    let plan = agent.notes.hand(seat).plan(scene);
    if plan.is_busy() {
        let playable = Slots::matching(cards, |&card| scene.playable.contains(card));
        return !(plan.plays - playable).is_empty();
    }
    let chop = plan.chop.oldest().and_then(|slot| cards.get(usize::from(slot)));
    chop.is_some_and(|&card| belief.loss(card, false) > agent.tuning().danger)
}

/// An intuitive partner may take a clue in any of the three ways, so it gets clues fit for all.
fn mix(agent: &Partner, seat: u8) -> [i32; 3] {
    let shares = agent.styles.shares(seat);
    let share = |style: Style| shares[style as usize] as i32;
    let eighth = share(Style::Intuitive) >> 3;
    [
        share(Style::Conventional) + 3 * eighth,
        share(Style::Careful) + share(Style::Plain) + share(Style::Erratic) + 2 * eighth,
        share(Style::Eager) + 3 * eighth,
    ]
}
