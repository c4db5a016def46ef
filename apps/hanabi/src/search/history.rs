//! The partners' moves so far, each with a model of the partner as it was at the time.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hanabi::{
    Agent, AgentKind, BuiltIn, Card, CardSet, DECK_SIZE, Event, Facts, Move, View,
};

/// The weight left to a hand under which a partner who has always fitted the model would have
/// moved otherwise.
const MIN_DOUBT: f64 = 0.001;
/// How many hands are tried before a move counts as one that the model cannot explain.
const ATTEMPTS: usize = 400;

/// Cards by their position in the deck.
pub(super) type ByPosition = [Card; DECK_SIZE];

/// A move of a partner.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    /// The searcher's view before the move.
    pub view: View,
    model: BuiltIn,
    action: Move,
}

impl Turn {
    /// Whether the model makes this move when the searcher's cards are as in `cards`.
    pub fn is_explained_by(&self, cards: &ByPosition) -> bool {
        let positions = self.view.table().positions(self.view.seat());
        let mut own = [Card::default(); 5];
        own.iter_mut().zip(positions).for_each(|(card, &at)| *card = cards[usize::from(at)]);
        self.is_explained_by_hand(&own[..positions.len()])
    }

    fn is_explained_by_hand(&self, own: &[Card]) -> bool {
        let table = self.view.table();
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(table.turn().into());
        let seen = self.view.as_seen_by(table.current(), own);
        seen.is_ok_and(|seen| { self.model }.act(&seen, &mut rng).action == self.action)
    }
}

#[derive(Clone, Debug)]
pub(super) struct History {
    kind: AgentKind,
    /// A model for each seat. It cannot be shown the searcher's cards, so it observes those that
    /// the searcher thinks likeliest.
    models: Vec<BuiltIn>,
    latest: Option<View>,
    pub turns: Vec<Turn>,
    /// The searcher's cards that have left its hand.
    pub revealed: ByPosition,
    /// Of the partners' moves in all games, how many there were and how many no hand explained.
    moves: u32,
    unexplained: u32,
}

impl History {
    pub fn new(kind: AgentKind) -> Self {
        Self {
            kind,
            models: Vec::new(),
            latest: None,
            turns: Vec::new(),
            revealed: [Card::default(); DECK_SIZE],
            moves: 0,
            unexplained: 0,
        }
    }

    pub fn start(&mut self, view: &View, searcher: &BuiltIn) {
        self.models.resize(view.table().players().into(), BuiltIn::new(self.kind));
        self.turns.clear();
        self.show_models(view, searcher, |model, seen| model.start(seen));
    }

    pub fn observe(&mut self, view: &View, event: &Event, searcher: &BuiltIn, rng: &mut impl Rng) {
        let Some(before) = self.latest else { return };
        if event.seat == view.seat() {
            let positions = before.table().positions(view.seat());
            if let Some((slot, card)) = event.revealed()
                && let Some(&position) = positions.get(usize::from(slot))
            {
                self.revealed[usize::from(position)] = card;
            }
        } else if let Some(&model) = self.models.get(usize::from(event.seat)) {
            let turn = Turn { view: before, model, action: event.action() };
            let explained = (0..ATTEMPTS).any(|_| turn.is_explained_by_hand(&any_hand(view, rng)));
            self.moves = self.moves.saturating_add(1);
            self.unexplained = self.unexplained.saturating_add(u32::from(!explained));
            self.turns.push(turn);
        }
        self.show_models(view, searcher, |model, seen| model.observe(seen, event));
    }

    fn show_models(&mut self, view: &View, searcher: &BuiltIn, show: impl Fn(&mut BuiltIn, &View)) {
        let own = hand(view, |slot, cards| {
            let odds = searcher.odds(view, slot);
            cards.iter().max_by_key(|&card| odds.of(card))
        });
        for seat in view.others() {
            if let (Some(model), Ok(seen)) =
                (self.models.get_mut(usize::from(seat)), view.as_seen_by(seat, &own))
            {
                show(model, &seen);
            }
        }
        self.latest = Some(*view);
    }

    /// The factor on a hand for each move that it does not explain. It is never 0, and grows as
    /// the partners do things that the model would do with no hand at all. One such move is put
    /// down to a rare hand that was not tried.
    pub fn doubt(&self) -> f64 {
        MIN_DOUBT + f64::from(self.unexplained.saturating_sub(1)) / f64::from(self.moves + 4)
    }

    /// Who plays on in each seat.
    pub fn seated(&self, seat: u8, agent: BuiltIn) -> Vec<BuiltIn> {
        let mut agents = self.models.clone();
        if let Some(own) = agents.get_mut(usize::from(seat)) {
            *own = agent;
        }
        agents
    }
}

fn any_hand(view: &View, rng: &mut impl Rng) -> Vec<Card> {
    hand(view, |_, cards| cards.iter().choose(rng))
}

/// A hand that fits the clues and, as far as it can, the count of unseen cards. `pick` chooses
/// among what is left for each slot.
fn hand(view: &View, mut pick: impl FnMut(u8, CardSet) -> Option<Card>) -> Vec<Card> {
    let mut unseen = view.unseen();
    let draw = |(slot, facts): (u8, &Facts)| {
        let counted = pick(slot, facts.possible() & unseen.present());
        let card = counted.or(facts.possible().iter().next()).unwrap_or_default();
        unseen.remove(card);
        card
    };
    (0..).zip(view.own_facts()).map(draw).collect()
}
