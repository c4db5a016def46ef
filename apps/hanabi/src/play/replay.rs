//! Plays a recorded game to an agent again, and finds where it would have moved otherwise.

use anyhow::{Result, anyhow};
use serde::Serialize;
use tacit_core::hanabi::Move;

use super::{Action, Entry, GameSession, PartnerAgent, Recording, Turn};

impl Recording<'_> {
    /// Plays the recorded moves again, with `partners` thinking over the turns of their seats.
    pub fn replay(
        &self,
        partners: impl IntoIterator<Item = Box<dyn PartnerAgent>>,
    ) -> Result<GameSession> {
        let mut session = GameSession::new(self.setup.clone(), partners, true);
        for entry in self.entries.iter() {
            match entry {
                Entry::Sample(sample) => session.push(*sample, drop),
                Entry::Layout(layout) => session.lay_out(layout.clone()),
                Entry::UseGaze(on) => session.use_gaze(*on),
                Entry::Click(at) => session.click(*at),
                Entry::Move(action) => {
                    let turn = session.turns().len() + 1;
                    let action = action.at(session.game().table());
                    let action = action.ok_or_else(|| anyhow!("turn {turn}: no such suit"))?;
                    session.think();
                    session.apply(action).map_err(|rule| anyhow!("turn {turn}: {rule}"))?;
                }
            }
        }
        Ok(session)
    }

    /// Has the agent use gaze all game, or never, whatever it did at the time.
    pub fn force_gaze(&mut self, on: bool) {
        self.setup.uses_gaze = on;
        self.entries.to_mut().retain(|entry| !matches!(entry, Entry::UseGaze(_)));
    }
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

impl Disagreement {
    /// That of a replayed turn, if it had one.
    pub fn of(turn: &Turn) -> Option<Disagreement> {
        let (recorded, decision) = (turn.event.action(), turn.reasoning.as_ref()?.decision);
        let table = turn.before.table();
        let card = |slot| turn.before.hand(turn.event.seat)[usize::from(slot)];
        let in_words = |action| match action {
            Move::Play(slot) => format!("play {} (slot {slot})", card(slot)),
            Move::Discard(slot) => format!("discard {} (slot {slot})", card(slot)),
            Move::Clue { .. } if table.players() > 2 => action.to_string(),
            Move::Clue { clue, .. } => format!("clue {clue}"),
        };
        (recorded != decision.action).then(|| Disagreement {
            turn: u32::from(table.turn()) + 1,
            recorded: Action::of(recorded, table),
            chosen: Action::of(decision.action, table),
            reason: decision.reason.to_string(),
            in_words: [recorded, decision.action].map(in_words),
        })
    }
}
