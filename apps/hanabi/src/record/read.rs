//! One game from its JSON.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tacit_core::hanabi::{Card, Clue, Deck, Ending, IllegalMove, MAX_PLAYERS, Move, Suit, Table};

use super::{DISCARD, PLAY, RANK_CLUE, Record, RecordError, STOPPED, STOPPED_BY_VOTE, SUIT_CLUE};
use super::{integers, options};

#[derive(Deserialize)]
#[serde(expecting = "an object with `players`, `deck` and `actions`")]
struct Fields {
    players: Vec<String>,
    deck: Vec<Face>,
    actions: Vec<Action>,
    options: Option<Map<String, Value>>,
    characters: Option<Vec<Value>>,
    id: Option<Value>,
    notes: Option<Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(expecting = "a card with `suitIndex` and `rank`")]
pub(super) struct Face {
    #[serde(rename = "suitIndex", deserialize_with = "integers::required")]
    pub suit: i64,
    #[serde(deserialize_with = "integers::required")]
    pub rank: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "an action with `type` and `target`")]
pub(super) struct Action {
    #[serde(rename = "type", deserialize_with = "integers::required")]
    pub kind: i64,
    #[serde(deserialize_with = "integers::required")]
    pub target: i64,
    #[serde(default, deserialize_with = "integers::optional")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
}

impl Record {
    /// Reads one game, and checks every move.
    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        let fields: Fields =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
                .map_err(misshapen)?;
        let mut options = fields.options.unwrap_or_default();
        let first = options.remove("startingPlayer").filter(|first| !first.is_null());
        let options = options::checked(options)?;
        if fields.characters.is_some_and(|characters| !characters.is_empty()) {
            return Err(RecordError::Option("characters".into()));
        }
        let seats = fields.players.len();
        if !(2..=MAX_PLAYERS).contains(&seats) {
            let cause = format!("2 to 5 players are supported, and there are {seats}");
            return Err(RecordError::field("players", cause));
        }
        let seat = |first: Value| {
            let seat = integers::of(&first).filter(|seat| (0..seats as i64).contains(seat));
            let cause = format!("must be a seat from 0 to {}, not {first}", seats - 1);
            seat.ok_or_else(|| RecordError::field("options.startingPlayer", cause))
        };
        let first = first.map_or(Ok(0), seat)? as u8;
        let mut record = Self::new(fields.players, first, deck(&fields.deck)?)
            .map_err(|cause| RecordError::field("players", cause))?;
        record.options = options;
        for (turn, action) in (1..).zip(fields.actions) {
            let wrong = |cause| RecordError::Action { turn, cause };
            record.follow(action).map_err(|cause| wrong(options::blame(&record.options, cause)))?;
        }
        let extras = [("id", fields.id), ("notes", fields.notes)];
        record.extras.extend(extras.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        Ok(record)
    }

    fn follow(&mut self, action: Action) -> Result<(), String> {
        let table = self.last.table();
        if self.stop.is_none() && matches!(action.kind, STOPPED | STOPPED_BY_VOTE) {
            self.stop = Some(action);
            return Ok(());
        }
        if self.stop.is_some() || table.is_over() {
            return Err(IllegalMove::GameOver.to_string());
        }
        self.push(action.to_move(table)?).map_err(|rule| rule.to_string())?;
        if self.has_option(options::ALL_OR_NOTHING)
            && self.last.table().ending() == Some(Ending::DeckOut)
        {
            return Err("the game ends here, one round after the last draw".into());
        }
        Ok(())
    }
}

impl Action {
    fn to_move(self, table: &Table) -> Result<Move, String> {
        let Self { kind, target, value } = self;
        let seat = table.current();
        let slot = || {
            let held = table.positions(seat);
            let slot = held.iter().position(|&position| i64::from(position) == target);
            slot.map(|slot| slot as u8).ok_or_else(|| {
                format!("card {target} of the deck is not in the hand of seat {seat}, {held:?}")
            })
        };
        let to = || u8::try_from(target).map_err(|_| format!("there is no seat {target} to clue"));
        let clue = match (kind, value) {
            (PLAY, _) => return slot().map(Move::Play),
            (DISCARD, _) => return slot().map(Move::Discard),
            // The site's server takes a missing number as 0.
            (SUIT_CLUE, value) => {
                let value = value.unwrap_or(0);
                Clue::Suit(suit(value).ok_or(format!("a colour clue is from 0 to 4, not {value}"))?)
            }
            (RANK_CLUE, Some(rank @ 1..=5)) => Clue::Rank(rank as u8),
            (RANK_CLUE, Some(rank)) => {
                return Err(format!("a rank clue is from 1 to 5, not {rank}"));
            }
            (RANK_CLUE, None) => return Err("a rank clue needs a `value` from 1 to 5".into()),
            _ => return Err(format!("an action's type is from 0 to 5, not {kind}")),
        };
        Ok(Move::Clue { to: to()?, clue })
    }
}

fn suit(index: i64) -> Option<Suit> {
    Suit::from_index(index.try_into().ok()?)
}

fn deck(faces: &[Face]) -> Result<Deck, RecordError> {
    let card = |(at, face): (usize, &Face)| {
        let wrong = |cause| RecordError::field(format!("deck[{at}]"), cause);
        let suit = suit(face.suit)
            .ok_or_else(|| wrong(format!("`suitIndex` is from 0 to 4, not {}", face.suit)))?;
        let card = u8::try_from(face.rank).ok().and_then(|rank| Card::new(suit, rank));
        card.ok_or_else(|| wrong(format!("`rank` is from 1 to 5, not {}", face.rank)))
    };
    let cards = faces.iter().enumerate().map(card).collect::<Result<Vec<_>, _>>()?;
    Deck::new(&cards).map_err(|cause| RecordError::field("deck", cause))
}

fn misshapen(error: serde_path_to_error::Error<serde_json::Error>) -> RecordError {
    let (path, cause) = (error.path().to_string(), without_position(error.inner()));
    match error.inner().classify() {
        serde_json::error::Category::Data if path == "." => RecordError::Shape(cause),
        serde_json::error::Category::Data => RecordError::field(path, cause),
        _ => RecordError::Syntax(error.inner().to_string()),
    }
}

/// The parser counts lines from the start of the game, not of the file.
pub(super) fn without_position(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause).into()
}
