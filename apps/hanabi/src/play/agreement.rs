//! Where an agent that is shown a recorded game would have moved otherwise.

use serde::Serialize;
use tacit_core::hanabi::Move;

use super::{Action, GameSession, PARTNER, Turn};

#[derive(Serialize)]
pub struct Agreement {
    pub decisions: usize,
    pub same: usize,
    pub differences: Vec<Disagreement>,
}

#[derive(Serialize)]
pub struct Disagreement {
    /// From 1.
    pub turn: u32,
    pub recorded: Action,
    pub chosen: Action,
    pub reason: String,
    /// The recorded move, and the chosen one.
    #[serde(skip)]
    pub in_words: [String; 2],
}

impl Agreement {
    pub fn of(replayed: &GameSession) -> Self {
        let decisions = replayed.turns().iter().filter(|turn| turn.reasoning.is_some()).count();
        let differences: Vec<_> = replayed.turns().iter().filter_map(difference).collect();
        Self { decisions, same: decisions - differences.len(), differences }
    }
}

fn difference(turn: &Turn) -> Option<Disagreement> {
    let (recorded, decision) = (turn.event.action(), turn.reasoning.as_ref()?.decision);
    let card = |slot| turn.before.hand(PARTNER)[usize::from(slot)];
    let in_words = |action| match action {
        Move::Play(slot) => format!("play {} (slot {slot})", card(slot)),
        Move::Discard(slot) => format!("discard {} (slot {slot})", card(slot)),
        Move::Clue { clue, .. } => format!("clue {clue}"),
    };
    (recorded != decision.action).then(|| Disagreement {
        turn: u32::from(turn.before.table().turn()) + 1,
        recorded: recorded.into(),
        chosen: decision.action.into(),
        reason: decision.reason.to_string(),
        in_words: [recorded, decision.action].map(in_words),
    })
}
