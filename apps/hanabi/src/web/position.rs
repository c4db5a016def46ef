//! A position as one seat may see it. It is made from a [`View`], which lacks that seat's cards.

use serde::Serialize;
use tacit_core::hanabi::{Card, CardSet, Clue, Ending, Event, Outcome, Scoring, Suit, Table, View};

const DEALT: u8 = 10;

#[derive(Debug, PartialEq, Serialize)]
pub struct Position {
    turn: u8,
    your_turn: bool,
    yours: Vec<Held>,
    theirs: Vec<Held>,
    stacks: [u8; 5],
    discards: [Vec<u8>; 5],
    tokens: u8,
    strikes: u8,
    deck: u8,
    score: u8,
    turns_left: Option<u8>,
    revealed: Option<Face>,
    last: Option<LogLine>,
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

#[derive(Debug, PartialEq, Serialize)]
struct Held {
    id: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<Face>,
    suits: Vec<u8>,
    ranks: Vec<u8>,
    clued: bool,
    touched: bool,
}

impl Position {
    pub fn new(view: &View, last: Option<LogLine>) -> Self {
        let (table, seat) = (view.table(), view.seat());
        let partner = table.next_seat(seat);
        Self {
            turn: table.turn(),
            your_turn: table.current() == seat && !table.is_over(),
            yours: hand(table, seat, &[]),
            theirs: hand(table, partner, view.hand(partner)),
            stacks: Suit::ALL.map(|suit| table.stack(suit)),
            discards: Suit::ALL.map(|suit| {
                CardSet::of_suit(suit).iter().map(|card| table.discarded(card)).collect()
            }),
            tokens: table.tokens(),
            strikes: table.strikes(),
            deck: table.deck_len(),
            score: table.score(Scoring::Keep),
            turns_left: table.turns_left(),
            revealed: table.last_event().and_then(|event| match event.outcome {
                Outcome::Played { card, success: false, .. } | Outcome::Discarded { card, .. } => {
                    Some(card.into())
                }
                _ => None,
            }),
            last,
            ending: table.ending().map(|ending| verdict(ending, table.score(Scoring::Keep))),
        }
    }

    /// Turns the seat's own cards face up, for when the game is over.
    pub fn revealing(mut self, own: &[Card]) -> Self {
        self.yours.iter_mut().zip(own).for_each(|(held, &card)| held.card = Some(card.into()));
        self
    }
}

fn hand(table: &Table, seat: u8, faces: &[Card]) -> Vec<Held> {
    let touched = |slot| match table.last_event().map(|event| event.outcome) {
        Some(Outcome::Clued { to, touched, .. }) => to == seat && touched.contains(slot),
        _ => false,
    };
    let cards = (0..).zip(table.facts(seat).iter().zip(table.positions(seat)));
    cards
        .map(|(slot, (facts, &id))| {
            let open = |cards| facts.possible().intersects(cards);
            let suits = Suit::ALL.into_iter().filter(|&suit| open(CardSet::of_suit(suit)));
            Held {
                // Which five were dealt first would tell the seat, and only people sit in seat 1.
                id: if id < DEALT { 0 } else { id },
                card: faces.get(usize::from(slot)).map(|&card| card.into()),
                suits: suits.map(Suit::index).collect(),
                ranks: (1..=5).filter(|&rank| open(CardSet::of_rank(rank))).collect(),
                clued: facts.is_clued(),
                touched: touched(slot),
            }
        })
        .collect()
}

fn verdict(ending: Ending, played: u8) -> String {
    match ending {
        Ending::Perfect => "A perfect game: 25 of 25.".into(),
        Ending::StrikeOut => format!("Three strikes end the game, with {played} of 25 played."),
        _ => format!("The game is over: {played} of 25."),
    }
}

/// A move in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LogLine {
    yours: bool,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gaze: Option<String>,
}

impl LogLine {
    /// As it is told to `seat`, whose partner has this name.
    pub fn new(event: &Event, seat: u8, partner: &str) -> Self {
        let yours = event.seat == seat;
        let (who, whom) = if yours { ("You", partner) } else { (partner, "you") };
        let text = match event.outcome {
            Outcome::Played { card, success: true, .. } => format!("{who} played {card}."),
            Outcome::Played { card, .. } => format!("{who} misplayed {card}: a strike."),
            Outcome::Discarded { card, .. } => format!("{who} discarded {card}."),
            Outcome::Clued { clue, touched, .. } => {
                let count =
                    ["no", "one", "two", "three", "four", "five"][usize::from(touched.len())];
                let plural = if touched.len() == 1 { "" } else { "s" };
                match clue {
                    Clue::Suit(suit) => {
                        format!("{who} told {whom} of {count} {suit} card{plural}.")
                    }
                    Clue::Rank(rank) => format!("{who} told {whom} of {count} {rank}{plural}."),
                }
            }
        };
        Self { yours, text, gaze: None }
    }
}
