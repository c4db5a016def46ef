//! A finished game turn by turn, with all that had to stay secret while it was played.

use serde::Serialize;
use tacit_core::hanabi::{CardSet, Game, Move, Odds, Table};

use super::position::Position;
use crate::play::{FixationMark, GameSession, PERSON};

/// A turn as it stood before its move. The last frame has no move.
#[derive(Serialize)]
pub(super) struct Frame {
    position: Position,
    reason: Option<String>,
    without_gaze: Option<String>,
    odds: Vec<CardOdds>,
    fixations: Vec<FixationMark>,
}

#[derive(Serialize)]
struct CardOdds {
    playable: u8,
    useless: u8,
    likeliest: Option<String>,
}

impl CardOdds {
    fn new(odds: &Odds, table: &Table) -> Self {
        let describe = |card| format!("{card} ({}%)", odds.percent(CardSet::of(card)));
        Self {
            playable: odds.percent(table.playable()),
            useless: odds.percent(table.useless()),
            likeliest: odds.likeliest().map(describe),
        }
    }
}

pub(super) fn frames(session: &GameSession) -> Vec<Frame> {
    let events: Vec<_> = session.turns().iter().map(|turn| turn.event).collect();
    let others = session.without_gaze();
    let frame = |at: usize, game: &Game| {
        let turn = session.turns().get(at);
        let reasoning = turn.and_then(|turn| turn.reasoning.as_ref());
        let odds = reasoning.iter().flat_map(|reasoning| &reasoning.odds);
        let position = Position::new(&game.view(PERSON), &events[..at]);
        Frame {
            position: position.revealing(game.hand(PERSON), game.table()),
            reason: reasoning.map(|reasoning| reasoning.decision.reason.to_string()),
            without_gaze: others.get(at).copied().flatten().map(|other| instead(other, game)),
            odds: odds.map(|odds| CardOdds::new(odds, game.table())).collect(),
            fixations: turn.map(|turn| turn.looks.fixations.clone()).unwrap_or_default(),
        }
    };
    session.positions().enumerate().map(|(at, game)| frame(at, game)).collect()
}

fn instead(other: Move, game: &Game) -> String {
    let card = |slot| game.hand(game.table().current())[usize::from(slot)];
    let deed = match other {
        Move::Play(slot) => format!("played its {}", card(slot)),
        Move::Discard(slot) => format!("discarded its {}", card(slot)),
        Move::Clue { clue, .. } => format!("clued {clue}"),
    };
    format!("Without your gaze, it would have {deed}.")
}
