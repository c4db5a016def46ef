//! A scripted Hanabi player who does just what the page of `tacit play` teaches, and no more.

use tacit_core::hanabi::{
    Agent, CardSet, Clue, Decision, Event, MAX_TOKENS, Move, Outcome, Reason, Slots, Table, View,
};
use tacit_core::rand_core::Rng;

#[derive(Clone, Copy, Default)]
pub struct Beginner {
    /// The cards that a clue has asked for, as a bit for each position in the deck.
    asked: u64,
    /// The table before the move that it is next shown.
    before: Option<Table>,
}

/// The cards that a clue asks for: every 1, or else its focus, unless that may be a last copy.
fn asks_for(table: &Table, to: u8, clue: Clue, touched: Slots) -> Slots {
    let facts = table.facts(to);
    let could_be =
        |slot: u8, cards| (facts[usize::from(slot)].possible() & clue.cards()).intersects(cards);
    let chop = table.chop(to).filter(|&slot| touched.contains(slot));
    let fresh = touched.iter().rfind(|&slot| !facts[usize::from(slot)].is_clued());
    match (clue, chop.or(fresh).or(touched.newest())) {
        (Clue::Rank(1), _) => touched,
        (Clue::Rank(_), Some(focus)) if chop.is_some() && could_be(focus, table.critical()) => {
            Slots::EMPTY
        }
        (_, Some(focus)) if could_be(focus, table.playable()) => Slots::of(focus),
        _ => Slots::EMPTY,
    }
}

impl Beginner {
    /// The card that the player in `seat` would play.
    fn play(&self, table: &Table, seat: u8) -> Option<u8> {
        let mut cards = (0..).zip(table.facts(seat)).zip(table.positions(seat));
        let wanted = cards.find(|&((_, facts), position)| {
            let is_asked = self.asked >> position & 1 == 1;
            facts.possible().within(table.playable())
                || (is_asked && facts.possible().intersects(table.playable()))
        });
        wanted.map(|((slot, _), _)| slot)
    }

    fn choose(&self, view: &View) -> Move {
        let (table, own) = (view.table(), view.seat());
        let next = table.next_seat(own);
        let chop = table.chop(next).map(|slot| view.hand(next)[usize::from(slot)]);
        let last_copy = chop.filter(|&card| table.critical().contains(card));
        if let Some(card) =
            last_copy.filter(|_| table.tokens() > 0 && self.play(table, next).is_none())
        {
            return Move::Clue { to: next, clue: Clue::Rank(card.rank()) };
        }
        if let Some(slot) = self.play(table, own) {
            return Move::Play(slot);
        }
        let best_clue = view.legal_moves().into_iter().filter_map(|action| match action {
            Move::Clue { to, clue } => Some((self.merit(view, to, clue), action)),
            _ => None,
        });
        if let Some((merit, action)) = best_clue.max_by_key(|&(merit, _)| merit)
            && (merit > 0 || table.tokens() == MAX_TOKENS)
        {
            return action;
        }
        let useless =
            (0..table.hand_len(own)).find(|&slot| view.possible(slot).within(table.useless()));
        Move::Discard(useless.or(table.chop(own)).unwrap_or(0))
    }

    /// Ten for each new play, much less for a misplay, and a little less for touching useless cards.
    fn merit(&self, view: &View, to: u8, clue: Clue) -> i32 {
        let (table, hand) = (view.table(), view.hand(to));
        let mut wanted = table.playable();
        for seat in view.others() {
            let cards = view.hand(seat).iter().zip(table.positions(seat));
            wanted -=
                cards.filter(|&(_, at)| self.asked >> at & 1 == 1).map(|(&card, _)| card).collect();
        }
        let touched = clue.touches(hand);
        let asked = asks_for(table, to, clue, touched);
        let merit = |slot: u8| {
            let card = hand[usize::from(slot)];
            if !asked.contains(slot) {
                return -3 * i32::from(table.useless().contains(card));
            }
            let fits = wanted.contains(card);
            wanted -= CardSet::of(card);
            if fits { 10 } else { -100 }
        };
        touched.iter().map(merit).sum()
    }
}

impl Agent for Beginner {
    fn start(&mut self, view: &View) {
        *self = Self { asked: 0, before: Some(*view.table()) };
    }

    fn observe(&mut self, view: &View, event: &Event) {
        if let (Outcome::Clued { to, clue, touched }, Some(before)) = (event.outcome, self.before) {
            for slot in asks_for(&before, to, clue, touched).iter() {
                self.asked |= 1 << before.positions(to)[usize::from(slot)];
            }
        }
        self.before = Some(*view.table());
    }

    fn act(&mut self, view: &View, _rng: &mut dyn Rng) -> Decision {
        Decision::new(self.choose(view), Reason::Stated("The page says so."))
    }
}
