//! A game of Hanabi, as a study stores it: each seat holds the deal and its own moves.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tacit_core::hanabi::Outcome;
use tacit_hanabi::record::Record as Game;

use super::Played;

/// The deal, and one player's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatGame {
    /// Its index among the game's players, which need not be its seat in the match.
    player: u8,
    /// The game as hanab.live JSON, less its players and actions.
    deal: Value,
    pub moves: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Counted from 1, over both players.
    pub turn: usize,
    /// `play`, `misplay`, `discard` or `clue`.
    pub kind: String,
    /// The card, or what the clue named.
    pub what: String,
    /// How long the player took.
    pub seconds: Option<f64>,
    action: Value,
}

/// A move's kind, and its card or clue.
pub fn describe(outcome: Outcome) -> (&'static str, String) {
    match outcome {
        Outcome::Played { card, success: true, .. } => ("play", card.to_string()),
        Outcome::Played { card, .. } => ("misplay", card.to_string()),
        Outcome::Discarded { card, .. } => ("discard", card.to_string()),
        Outcome::Clued { clue, .. } => ("clue", clue.to_string()),
    }
}

impl SeatGame {
    /// `seconds` has the time taken over each of the game's moves.
    pub fn of(game: &Game, player: u8, seconds: &[f64]) -> Self {
        let mut deal = json!(game);
        let [actions, _] = ["actions", "players"].map(|field| deal[field].take());
        let own = game.steps().enumerate().filter(|(_, step)| step.event.seat == player);
        let moves = own.map(|(at, step)| {
            let ((kind, what), seconds) = (describe(step.event.outcome), seconds.get(at).copied());
            Turn { turn: at + 1, kind: kind.into(), what, seconds, action: actions[at].clone() }
        });
        Self { player, deal, moves: moves.collect() }
    }
}

/// A match as hanab.live JSON, unless it was no game of Hanabi, a player has been erased, or it
/// ended before its first move, which that site refuses.
pub fn to_json(played: &Played) -> Option<Value> {
    let parts = played.seats.iter().map(|seat| Some((seat.recording.hanabi.as_ref()?, seat)));
    let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
    parts.sort_by_key(|(part, _)| part.player);
    let mut moves: Vec<&Turn> = parts.iter().flat_map(|(part, _)| &part.moves).collect();
    if moves.is_empty() {
        return None;
    }
    moves.sort_by_key(|one| one.turn);
    let mut game = parts.first()?.0.deal.as_object()?.clone();
    game.insert("id".into(), played.id.into());
    game.insert("players".into(), parts.iter().map(|(_, seat)| seat.player.as_str()).collect());
    game.insert("actions".into(), moves.into_iter().map(|one| one.action.clone()).collect());
    Some(game.into())
}
