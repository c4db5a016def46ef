//! Moves in words.

use serde::Serialize;
use tacit_core::hanabi::{Clue, Outcome};

use super::position::seats_on;
use crate::play::Turn;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct LogLine {
    /// Who moved, counted from the reader's seat.
    seat: u8,
    text: String,
    /// The same in a few words, to stand beside the name of whoever moved.
    brief: String,
    strike: bool,
    /// What the agent said of its move, such as that a clue only passes the turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    said: Option<&'static str>,
    /// What it said of gaze.
    #[serde(skip_serializing_if = "Option::is_none")]
    gaze: Option<String>,
}

impl LogLine {
    /// As it is told to `reader`, whose `partners` are named in the order in which they follow.
    pub fn new(turn: &Turn, reader: u8, partners: &[String]) -> Self {
        let seats_on = |seat| seats_on(turn.before.table(), reader, seat);
        let name = |seat| Some(partners[usize::from(seats_on(seat).checked_sub(1)?)].as_str());
        let who = name(turn.event.seat).unwrap_or("You");
        let brief = match turn.event.outcome {
            Outcome::Played { card, success: true, .. } => format!("played {card}"),
            Outcome::Played { card, .. } => format!("misplayed {card}"),
            Outcome::Discarded { card, .. } => format!("discarded {card}"),
            Outcome::Clued { to, clue, .. } => {
                let letter = name(to).and_then(|name| name.rsplit(' ').next());
                format!("clued {clue} to {}", letter.unwrap_or("you"))
            }
        };
        let text = match turn.event.outcome {
            Outcome::Played { success: false, .. } => format!("{who} {brief}: a strike."),
            Outcome::Clued { to, clue, touched } => {
                let whom = name(to).unwrap_or("you");
                let count =
                    ["no", "one", "two", "three", "four", "five"][usize::from(touched.len())];
                let plural = if touched.len() == 1 { "" } else { "s" };
                let noun = if matches!(clue, Clue::Suit(_)) { " card" } else { "" };
                format!("{who} told {whom} of {count} {clue}{noun}{plural}.")
            }
            _ => format!("{who} {brief}."),
        };
        let strike = matches!(turn.event.outcome, Outcome::Played { success: false, .. });
        Self { seat: seats_on(turn.event.seat), text, brief, strike, said: None, gaze: None }
    }

    /// Adds what the agent said as it moved, which a blinded table must not show.
    pub fn with_remarks(self, turn: &Turn) -> Self {
        // In a replay, the reason may be for a move that was not made.
        let decision = turn.reasoning.as_ref().map(|reasoning| reasoning.decision);
        let said =
            decision.filter(|it| it.action == turn.event.action()).and_then(|it| it.reason.aloud());
        Self { said, gaze: turn.remark.map(|remark| remark.to_string()), ..self }
    }
}
