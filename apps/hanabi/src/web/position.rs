//! A position as one seat may see it. It is made from a [`View`], which lacks that seat's cards.
//!
//! Seats are counted from the viewer's, since only people sit in seat 1 of a blinded table.

use serde::Serialize;
use tacit_core::hanabi::{Card, CardSet, Ending, Event, Outcome, Scoring, Suit, Table, View};

use crate::play::Deed;

#[derive(Debug, PartialEq, Serialize)]
pub struct Position {
    turn: u8,
    your_turn: bool,
    to_move: Option<u8>,
    hand_size: u8,
    yours: Vec<Held>,
    /// The next player's hand, and those of the players after that.
    theirs: Vec<Held>,
    further: Vec<Vec<Held>>,
    stacks: [u8; 5],
    discards: [Vec<u8>; 5],
    tokens: u8,
    strikes: u8,
    deck: u8,
    score: u8,
    best_score: u8,
    turns_left: Option<u8>,
    parted: Option<Parted>,
    ending: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Face {
    suit: u8,
    rank: u8,
}

impl From<Card> for Face {
    fn from(card: Card) -> Self {
        Self { suit: card.suit().index(), rank: card.rank() }
    }
}

/// The card that the last move took from a hand.
#[derive(Debug, PartialEq, Serialize)]
struct Parted {
    seat: u8,
    slot: u8,
    card: Face,
    how: &'static str,
}

#[derive(Debug, PartialEq, Serialize)]
struct Held {
    id: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<Face>,
    suits: Vec<u8>,
    ranks: Vec<u8>,
    clued: bool,
    /// Whether a clue has touched it since its holder last moved, and what the latest named.
    touched: bool,
    touched_by: Option<Deed>,
    chop: bool,
    last_copy: bool,
}

/// How many seats after the viewer's `seat` is.
pub(super) fn seats_on(table: &Table, viewer: u8, seat: u8) -> u8 {
    (seat + table.players() - viewer) % table.players()
}

impl Position {
    /// `events` are the moves that led here, or at least the last round of them.
    pub fn new(view: &View, events: &[Event]) -> Self {
        let table = view.table();
        let seats_on = |seat| seats_on(table, view.seat(), seat);
        let mut others = view.others().map(|seat| hand(view, seat, events));
        Self {
            turn: table.turn(),
            your_turn: view.is_my_turn(),
            to_move: (!table.is_over()).then(|| seats_on(table.current())),
            hand_size: table.hand_size(),
            yours: hand(view, view.seat(), events),
            theirs: others.next().unwrap_or_default(),
            further: others.collect(),
            stacks: Suit::ALL.map(|suit| table.stack(suit)),
            discards: Suit::ALL.map(|suit| {
                CardSet::of_suit(suit).iter().map(|card| table.discarded(card)).collect()
            }),
            tokens: table.tokens(),
            strikes: table.strikes(),
            deck: table.deck_len(),
            score: table.score(Scoring::Keep),
            best_score: table.max_score(),
            turns_left: table.turns_left(),
            parted: table.last_event().and_then(|event| {
                let (slot, card) = event.revealed()?;
                let how = match event.outcome {
                    Outcome::Played { success: true, .. } => "played",
                    Outcome::Played { .. } => "misplayed",
                    _ => "discarded",
                };
                Some(Parted { seat: seats_on(event.seat), slot, card: card.into(), how })
            }),
            ending: table.ending().map(|ending| verdict(ending, table.score(Scoring::Keep))),
        }
    }

    /// Turns the seat's own cards face up, for when the game is over.
    pub fn revealing(mut self, own: &[Card], table: &Table) -> Self {
        for (held, &card) in self.yours.iter_mut().zip(own) {
            (held.card, held.last_copy) = (Some(card.into()), table.critical().contains(card));
        }
        self
    }
}

fn hand(view: &View, seat: u8, events: &[Event]) -> Vec<Held> {
    let table = view.table();
    let touched_by = |slot| {
        let mut since_own_move = events.iter().rev().take_while(|event| event.seat != seat);
        since_own_move.find_map(|event| match event.outcome {
            Outcome::Clued { to, clue, touched } if to == seat && touched.contains(slot) => {
                Some(Deed::from(clue))
            }
            _ => None,
        })
    };
    let cards = (0..).zip(table.facts(seat).iter().zip(table.positions(seat)));
    cards
        .map(|(slot, (facts, &position))| {
            let open = |cards| facts.possible().intersects(cards);
            let suits = Suit::ALL.into_iter().filter(|&suit| open(CardSet::of_suit(suit)));
            let face = view.hand(seat).get(usize::from(slot)).copied();
            let may_be = face.map_or_else(|| view.possible(slot), CardSet::of);
            Held {
                id: card_id(view, position),
                card: face.map(Face::from),
                suits: suits.map(Suit::index).collect(),
                ranks: (1..=5).filter(|&rank| open(CardSet::of_rank(rank))).collect(),
                clued: facts.is_clued(),
                touched: touched_by(slot).is_some(),
                touched_by: touched_by(slot),
                chop: table.chop(seat) == Some(slot),
                last_copy: may_be.within(table.critical()),
            }
        })
        .collect()
}

/// A card's position in the deck, had the viewer been dealt to first.
fn card_id(view: &View, position: u8) -> u8 {
    let (table, size) = (view.table(), view.table().hand_size());
    match position / size {
        seat if seat < table.players() => {
            seats_on(table, view.seat(), seat) * size + position % size
        }
        _ => position,
    }
}

fn verdict(ending: Ending, played: u8) -> String {
    match ending {
        Ending::Perfect => "A perfect game: 25 of 25.".into(),
        Ending::StrikeOut => format!("Three strikes end the game, with {played} of 25 played."),
        _ => format!("The game is over: {played} of 25."),
    }
}
