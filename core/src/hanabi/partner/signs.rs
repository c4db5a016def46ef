//! What a move shows of a player's style. Each sign is one of a group of things that could have
//! happened instead, and the tuner counts how often each style shows each.

use super::conventions::{HandNotes, Kind, Plan, Reading, Scene};
use super::style::eager_plan;
use super::told::Part;
use crate::hanabi::{MAX_TOKENS, Outcome, Slots};

/// The number of signs in each group, in order: ten kinds of turn, two of discard, a clue to the
/// agent, a clue to another, and three kinds of the agent's cards as they come to light.
pub const GROUPS: [usize; 17] = [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 4, 12, 4, 2, 2, 2];
const DISCARDS: usize = 60;
const HEARD: usize = DISCARDS + 8;
const OVERHEARD: usize = HEARD + 12;
const REVEALED: usize = OVERHEARD + 4;
/// How many signs there are.
pub const SIGNS: usize = REVEALED + 6;

/// What the player to move could be expected to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected {
    certain: Slots,
    /// What the conventions have the player play, and what an eager player would.
    asked: Slots,
    hinted: Slots,
    spare: Slots,
    chop: Slots,
    clued: Slots,
}

impl Expected {
    pub const NOTHING: Self = Self {
        certain: Slots::EMPTY,
        asked: Slots::EMPTY,
        hinted: Slots::EMPTY,
        spare: Slots::EMPTY,
        chop: Slots::EMPTY,
        clued: Slots::EMPTY,
    };

    /// `touched` is what clues have touched since the player's last turn.
    #[inline]
    pub fn new(facts: &HandNotes, conventional: Plan, scene: &Scene, touched: Slots) -> Self {
        Self {
            certain: facts.within(scene.playable),
            asked: conventional.plays,
            hinted: eager_plan(facts, scene, touched).plays,
            spare: facts.within(scene.useless),
            chop: conventional.chop,
            clued: facts.clued,
        }
    }

    /// What the player did, of what it had reason to do.
    pub fn turn(&self, outcome: Outcome, scene: &Scene) -> usize {
        let reasons = [self.certain, self.asked, self.hinted, self.spare];
        let situation = reasons.iter().position(|slots| !slots.is_empty()).unwrap_or(4);
        let expected = self.certain | if self.asked.is_empty() { self.hinted } else { self.asked };
        let deed = match outcome {
            Outcome::Played { slot, .. } if expected.contains(slot) => 0,
            Outcome::Played { success: false, .. } => 1,
            Outcome::Played { slot, .. } => 2 + usize::from(!self.clued.contains(slot)),
            Outcome::Discarded { .. } => 4,
            Outcome::Clued { .. } => 5,
        };
        let is_forced = matches!(scene.tokens, 0 | MAX_TOKENS);
        6 * (2 * situation + usize::from(is_forced)) + deed
    }

    /// Which card it threw away. A player with no chop shows nothing by that.
    pub fn discard(&self, slot: u8) -> Option<usize> {
        let kind = [self.spare, self.chop, self.clued].iter().position(|it| it.contains(slot));
        let sign = DISCARDS + 4 * usize::from(self.spare.is_empty()) + kind.unwrap_or(3);
        (!self.chop.is_empty()).then_some(sign)
    }
}

/// The shape of a clue to the agent. `facts` are from after it.
pub(super) fn heard(
    reading: &Reading,
    (touched, fresh): (Slots, Slots),
    facts: &HandNotes,
    scene: &Scene,
) -> usize {
    let shape = match (reading.kind, (touched & facts.meeting(scene.playable)).len()) {
        (Kind::Outright, _) => 0,
        (Kind::Save, 0) => 1,
        (_, 1) => 2,
        (_, 2..) => 3,
        _ if (touched & facts.meeting(scene.useless)).is_empty() => 4,
        _ => 5,
    };
    HEARD + 2 * shape + usize::from(fresh.is_empty())
}

/// A clue to another player: whether the conventions make the truth of it, and whether it touches
/// a playable card.
pub(super) fn overheard(is_true: bool, touches_playable: bool) -> usize {
    OVERHEARD + 2 * usize::from(is_true) + usize::from(touches_playable)
}

/// Whether a card of the agent's proved to be what was claimed of it.
pub(super) fn revealed(part: Part, is_true: bool) -> usize {
    REVEALED + 2 * part as usize + usize::from(is_true)
}
