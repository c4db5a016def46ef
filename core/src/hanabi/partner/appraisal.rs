//! What another player's hand is worth to the team, as it stands and after each clue.

use super::Partner;
use super::belief::Belief;
use super::notes::{HandNotes, Plan, Scene, is_pinned};
use super::style::{Style, eager_plan, literal_plan};
use super::trust::SHARE_BITS;
use super::values::{self, Worth};
use crate::hanabi::{Card, CardSet, Clue, Facts, MAX_HAND, Reason, Slots, View};

/// `16 * log2(n)`: how much is still unknown of a card that can be any of `n`.
const DOUBT: [u8; 32] = [
    0, 0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64, 65, 67, 68, 69, 70, 71, 72,
    73, 74, 74, 74, 74, 74, 74, 74,
];

/// One other player's hand, with all that does not depend on the clue worked out once.
pub(super) struct Appraisal<'a> {
    agent: &'a Partner,
    scene: &'a Scene,
    cards: &'a [Card],
    facts: &'a [Facts],
    notes: &'a HandNotes,
    literal: Option<HandNotes>,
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
            let plays = agent.notes.hand(third).plays(scene, scene.playable);
            for (slot, &card) in (0..).zip(view.hand(third)) {
                twins |= CardSet::of(card);
                claimed |= if plays.contains(slot) { CardSet::of(card) } else { CardSet::EMPTY };
            }
        }
        for note in agent.notes.hand(view.seat()).cards {
            twins |= if is_pinned(note) { note } else { CardSet::EMPTY };
        }
        let mut held = CardSet::EMPTY;
        for &card in cards {
            twins |= held & CardSet::of(card);
            held |= CardSet::of(card);
        }
        let (mut class, mut loss) = ([0; MAX_HAND], [0; MAX_HAND]);
        for ((class, loss), &card) in class.iter_mut().zip(&mut loss).zip(cards) {
            *loss = belief.loss(card, twins.contains(card));
            *class = u8::from(!scene.playable.contains(card))
                * (2 + u8::from(scene.useless.contains(card))
                    - u8::from(scene.critical.contains(card)));
        }
        Self {
            agent,
            scene,
            cards,
            facts: table.facts(seat),
            notes,
            literal: (!agent.expert).then(|| HandNotes::literal(table, seat)),
            plan: notes.plan(scene),
            mix: if agent.expert { [0; 3] } else { mix(agent, seat) },
            playable: Slots::matching(cards, |&card| scene.playable.contains(card)),
            class,
            loss,
            claimed,
            moves_next: seat == table.next_seat(view.seat()),
            strikes: usize::from(table.strikes()).min(2),
        }
    }

    /// Whether the holder is about to misplay, or to lose a card that matters.
    #[inline]
    pub fn is_in_danger(&self) -> bool {
        let chop = self.plan.chop.oldest().map_or(0, |slot| self.loss[usize::from(slot)]);
        !(self.plan.plays - self.playable).is_empty()
            || (!self.plan.is_busy() && chop > self.agent.tuning().danger)
    }

    /// The worth of the hand if no clue is given.
    #[inline]
    pub fn as_it_stands(&self) -> i32 {
        let conventional = self.worth(self.notes, self.plan, &self.agent.tuning().worth);
        self.literal.map_or(conventional, |facts| self.mixed(conventional, &facts, Slots::EMPTY))
    }

    /// The worth of the hand after a clue that touches these cards.
    #[inline]
    pub fn after(&self, clue: Clue, touched: Slots) -> i32 {
        let notes = self.read(clue, touched);
        let conventional = self.worth(&notes, notes.plan(self.scene), &self.agent.tuning().worth);
        match &self.literal {
            None => conventional,
            Some(facts) => {
                self.mixed(conventional, &facts.told(clue, touched, self.facts), touched)
            }
        }
    }

    #[inline]
    fn read(&self, clue: Clue, touched: Slots) -> HandNotes {
        let conventions = &self.agent.tuning().conventions;
        self.notes.read(self.plan, (clue, touched), self.facts, self.scene, conventions)
    }

    #[inline(never)]
    fn mixed(&self, conventional: i32, facts: &HandNotes, touched: Slots) -> i32 {
        let literal = self.worth(facts, literal_plan(facts, self.scene), &values::LITERAL);
        let eager = self.worth(facts, eager_plan(facts, self.scene, touched), &values::EAGER);
        (conventional * self.mix[0] + literal * self.mix[1] + eager * self.mix[2]) >> SHARE_BITS
    }

    /// The worth of the hand to a holder who has these notes and this plan.
    #[inline]
    fn worth(&self, notes: &HandNotes, plan: Plan, worth: &Worth) -> i32 {
        let mut total = 0;
        let mut taken = self.claimed;
        let mut plays = plan.plays;
        while let Some(slot) = plays.oldest().filter(|&slot| usize::from(slot) < self.cards.len()) {
            plays -= Slots::of(slot);
            let (index, card) = (usize::from(slot), self.cards[usize::from(slot)]);
            total += if !self.playable.contains(slot) {
                -worth.misplay[self.strikes] - self.loss[index]
            } else if !taken.contains(card) {
                worth.play - worth.play_rank * i32::from(card.rank())
            } else if is_pinned(notes.cards[index]) {
                0
            } else {
                -worth.twin_play
            };
            taken |= CardSet::of(card);
        }
        total += worth.has_play * i32::from(!(plan.plays & self.playable).is_empty());
        if self.scene.deck == 0 {
            return total;
        }
        let kept = notes.clued - plan.plays - plan.spare;
        let mut doubt = 0;
        for (slot, &card) in self.cards.iter().enumerate().take(MAX_HAND) {
            let (note, class) = (notes.cards[slot], usize::from(self.class[slot] & 3));
            doubt += worth.doubt[class] * i32::from(DOUBT[usize::from(note.len() & 31)]);
            total += worth.kept[class] * i32::from(kept.contains(slot as u8));
            total += worth.queued * i32::from(class != 0 && note.within(self.scene.awaited));
            total -= worth.misled * i32::from(!note.contains(card));
            total += (worth.spare - self.loss[slot]) * i32::from(plan.spare.contains(slot as u8));
        }
        let exposure = match (plan.plays.is_empty(), plan.spare.is_empty()) {
            (true, true) if self.moves_next => worth.exposed,
            (false, _) => worth.exposed_after_play,
            _ => worth.exposed_after_spare,
        };
        let chop = match plan.chop.oldest() {
            Some(slot) => self.loss[usize::from(slot)],
            None => worth.locked,
        };
        total - ((doubt + chop * exposure) >> 6)
    }

    /// Why this clue is given.
    pub fn reason(&self, clue: Clue, touched: Slots) -> Reason {
        let notes = self.read(clue, touched);
        let plan = notes.plan(self.scene);
        let card = |slots: Slots| {
            slots.newest().and_then(|slot| self.cards.get(usize::from(slot)).copied())
        };
        let queued = notes.within(self.scene.awaited) - self.notes.within(self.scene.awaited);
        let useless = Slots::matching(self.cards, |&card| self.scene.useless.contains(card));
        let asked = (plan.plays - self.plan.plays) & self.playable;
        (card(self.plan.plays - plan.plays - self.playable).map(Reason::FixClue))
            .or_else(|| card(asked).map(Reason::PlayClue))
            .or_else(|| {
                card(touched & self.plan.chop - useless - self.playable).map(Reason::SaveClue)
            })
            .or_else(|| card(touched & self.playable - self.plan.plays).map(Reason::PlayClue))
            .or_else(|| card(queued - useless).map(Reason::PlayClue))
            .or_else(|| card((plan.spare - self.plan.spare) & useless).map(Reason::DiscardClue))
            .unwrap_or(if notes.cards == self.notes.cards { Reason::Stall } else { Reason::Inform })
    }
}

/// An intuitive partner may take a clue in any of the three ways, so it gets clues fit for all.
fn mix(agent: &Partner, seat: u8) -> [i32; 3] {
    let shares = agent.trust.shares(seat);
    let share = |style: Style| shares[style as usize] as i32;
    let intuitive = share(Style::Intuitive) >> 3;
    [
        share(Style::Conventional) + 3 * intuitive,
        share(Style::Careful) + share(Style::Plain) + share(Style::Erratic) + 2 * intuitive,
        share(Style::Eager) + 3 * intuitive,
    ]
}
