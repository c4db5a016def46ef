//! One game as JSON.

use serde::Serialize;
use serde_json::{Map, Value};
use tacit_core::hanabi::{Card, Clue, Move};

use super::read::{Action, Face};
use super::{DISCARD, PLAY, RANK_CLUE, Record, SUIT_CLUE, Step};

/// There is no `seed`: given one, the site would ignore the deck.
#[derive(Serialize)]
struct Fields<'a> {
    players: &'a [String],
    deck: Vec<Face>,
    actions: Vec<Action>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    options: Map<String, Value>,
    #[serde(flatten)]
    extras: &'a Map<String, Value>,
}

impl Serialize for Record {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let face =
            |card: &Card| Face { suit: card.suit().index().into(), rank: card.rank().into() };
        let mut options = self.options.clone();
        if let first @ 1.. = self.opening.table().first() {
            options.insert("startingPlayer".into(), first.into());
        }
        let fields = Fields {
            players: &self.players,
            deck: self.opening.deck().cards().iter().map(face).collect(),
            actions: self.steps().map(action).chain(self.stop).collect(),
            options,
            extras: &self.extras,
        };
        fields.serialize(serializer)
    }
}

impl Record {
    /// The game on one line, as hanab.live imports it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record holds only strings and numbers")
    }
}

fn action(step: Step) -> Action {
    let position = |slot: u8| step.before.table().positions(step.event.seat)[usize::from(slot)];
    let (kind, target, value) = match step.event.action() {
        Move::Play(slot) => (PLAY, position(slot), None),
        Move::Discard(slot) => (DISCARD, position(slot), None),
        Move::Clue { to, clue: Clue::Suit(suit) } => (SUIT_CLUE, to, Some(suit.index())),
        Move::Clue { to, clue: Clue::Rank(rank) } => (RANK_CLUE, to, Some(rank)),
    };
    Action { kind, target: target.into(), value: value.map(i64::from) }
}
