//! Games in the JSON format of hanab.live, version 3.

mod file;
mod integers;
mod options;
mod read;
mod stop;
#[cfg(test)]
mod tests;
mod write;

use serde_json::{Map, Value};
use tacit_core::hanabi::{Deck, Event, Game, IllegalMove, Move, SetupError};

pub use file::{Entry, MAX_FILE_BYTES, games_in};
pub use stop::Stop;

const PLAY: i64 = 0;
const DISCARD: i64 = 1;
const SUIT_CLUE: i64 = 2;
const RANK_CLUE: i64 = 3;
const STOPPED: i64 = 4;
const STOPPED_BY_VOTE: i64 = 5;

/// Why a game was refused. Turns count from 1, as on hanab.live.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("not valid JSON: {0}")]
    Syntax(String),
    #[error("not a hanab.live game: {0}")]
    Shape(String),
    #[error("larger than the limit of {0} bytes for one game")]
    TooLarge(usize),
    #[error("the variant {0} is not supported; only \"No Variant\" is")]
    Variant(String),
    #[error("the option `{}` is not supported; only the standard rules are", .0.escape_debug())]
    Option(String),
    #[error("`{field}`: {cause}")]
    Field { field: String, cause: String },
    #[error("turn {turn} (`actions[{}]`): {cause}", turn - 1)]
    Action { turn: usize, cause: String },
}

impl RecordError {
    fn field(field: impl Into<String>, cause: impl ToString) -> Self {
        Self::Field { field: field.into(), cause: cause.to_string() }
    }
}

/// A game whose deck and moves are legal. It need not have been played to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    players: Vec<String>,
    opening: Game,
    last: Game,
    moves: Vec<Move>,
    /// The action with which the site marked the game as given up.
    stop: Option<read::Action>,
    /// Fields that do not bear on the rules, such as notes, kept to be written back.
    extras: Map<String, Value>,
    /// The options that are set, but for the variant and the first player.
    options: Map<String, Value>,
}

/// One move of a record.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub before: Game,
    pub event: Event,
    pub after: Game,
}

impl Record {
    /// A game that has just been dealt, with a name for each seat.
    pub fn new(players: Vec<String>, first: u8, deck: Deck) -> Result<Self, SetupError> {
        let opening = Game::new(players.len().try_into().unwrap_or(u8::MAX), first, deck)?;
        let (extras, options) = (Map::new(), Map::new());
        Ok(Self { players, opening, last: opening, moves: vec![], stop: None, extras, options })
    }

    /// Adds a move. An illegal one changes nothing.
    pub fn push(&mut self, action: Move) -> Result<Event, IllegalMove> {
        if self.stop.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let event = self.last.apply(action)?;
        self.moves.push(action);
        Ok(event)
    }

    pub fn players(&self) -> &[String] {
        &self.players
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The game before the first move.
    pub fn opening(&self) -> &Game {
        &self.opening
    }

    /// The game after the last move.
    pub fn game(&self) -> &Game {
        &self.last
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.moves.iter().scan(self.opening, |game, &action| {
            let before = *game;
            let event = game.apply(action).ok()?;
            Some(Step { before, event, after: *game })
        })
    }
}
