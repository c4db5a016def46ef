//! The kinds of partner that the agent tells apart, and what each does with its hand.

use super::conventions::{HandNotes, Plan, Scene};
use crate::hanabi::Slots;

/// A kind of partner: a way of giving clues, and a way of taking them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Follows the agent's conventions.
    Conventional,
    /// Has agreed on nothing, but mostly clues cards to be played, and plays when clued.
    Intuitive,
    /// Never gives a clue that could be misread, and plays any clued card that could be playable.
    Eager,
    /// Gives the same exact clues, but plays only what is certain.
    Careful,
    /// Clues a playable card if there is one and anything otherwise; plays only what is certain.
    Plain,
    /// Shows no pattern.
    Erratic,
}

impl Style {
    pub const COUNT: usize = 6;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Conventional,
        Self::Intuitive,
        Self::Eager,
        Self::Careful,
        Self::Plain,
        Self::Erratic,
    ];
}

/// The plan of a player who waits for certainty. `hand` holds the facts.
pub(super) fn literal_plan(hand: &HandNotes, scene: &Scene) -> Plan {
    Plan { plays: hand.within(scene.playable), ..hand.plan(scene) }
}

/// The plan of a player who acts at once on the cards just `touched`: it plays the oldest that
/// could be playable, or else discards the oldest that could be useless.
pub(super) fn eager_plan(hand: &HandNotes, scene: &Scene, touched: Slots) -> Plan {
    let plan = literal_plan(hand, scene);
    if let Some(slot) = (touched & hand.meeting(scene.playable)).oldest() {
        Plan { plays: plan.plays | Slots::of(slot), ..plan }
    } else if let Some(slot) = (touched & hand.meeting(scene.useless)).oldest() {
        Plan { spare: plan.spare | Slots::of(slot), ..plan }
    } else {
        plan
    }
}
