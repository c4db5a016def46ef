//! Playing a gesture out as timed actions.

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

use super::pattern::Pattern;
use super::{Action, Kind, Meaning};
use crate::random::below;

/// No wait is longer, so a time further ahead than this is really in the past.
const MAX_WAIT_MS: u32 = 2_000;
/// A reaction takes this long, plus two draws below `REACTION_SPREAD_MS`.
const MIN_REACTION_MS: u32 = 160;
const REACTION_SPREAD_MS: u32 = 120;
/// Waits are scaled in 128ths, and by at most `MAX_JITTER` of them either way: about a fifth.
const USUAL_PACE: u32 = 128;
const MAX_JITTER: u32 = 24;

/// What a performance wants of the game just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress {
    /// No gesture is under way.
    Idle,
    /// It is between two actions.
    Waiting,
    /// Do this now.
    Act(Action),
    /// It has just ended. Reported once.
    Finished,
    /// Danger has cut it short, perhaps in mid-move. Reported once.
    Abandoned,
}

/// Plays one character's gesture. Its length, its tempo and each wait vary, as a person's do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Performer {
    due_ms: u32,
    meaning: u8,
    next_beat: u8,
    repeats: u8,
    /// The length of waits, in 128ths of the usual.
    pace: u8,
}

impl Performer {
    /// Begins a gesture after a moment's reaction, in place of any under way.
    pub fn start<R: Rng + ?Sized>(&mut self, now_ms: u32, meaning: Meaning, rng: &mut R) {
        let pattern = Pattern::of(meaning);
        let choices = u32::from(pattern.max_repeats - pattern.min_repeats) + 1;
        let delay_ms = below(rng, REACTION_SPREAD_MS) + below(rng, REACTION_SPREAD_MS);
        *self = Self {
            due_ms: now_ms.wrapping_add(MIN_REACTION_MS + delay_ms),
            meaning: meaning as u8,
            next_beat: 0,
            repeats: pattern.min_repeats + below(rng, choices) as u8,
            pace: (USUAL_PACE - MAX_JITTER + below(rng, 2 * MAX_JITTER + 1)) as u8,
        };
    }

    /// The gesture under way.
    pub fn meaning(&self) -> Option<Meaning> {
        Meaning::from_code(self.meaning)
    }

    /// Drops the gesture under way.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Moves the performance on; call it on every frame. A late call delays the remaining
    /// actions, and never bunches them up.
    ///
    /// `danger` abandons any gesture but a warning, which is made for it.
    pub fn poll<R: Rng + ?Sized>(&mut self, now_ms: u32, danger: bool, rng: &mut R) -> Progress {
        let Some(meaning) = self.meaning() else {
            return Progress::Idle;
        };
        if danger && meaning.kind() != Kind::Warning {
            self.cancel();
            return Progress::Abandoned;
        }
        if (1..=MAX_WAIT_MS).contains(&self.due_ms.wrapping_sub(now_ms)) {
            return Progress::Waiting;
        }
        let beat = Pattern::of(meaning).beats(self.repeats).nth(self.next_beat.into());
        let Some((action, usual_wait_ms)) = beat else {
            self.cancel();
            return Progress::Finished;
        };
        // Two draws, so that it is most often near the usual.
        let jitter =
            USUAL_PACE - MAX_JITTER + below(rng, MAX_JITTER + 1) + below(rng, MAX_JITTER + 1);
        let wait_ms = u32::from(usual_wait_ms) * u32::from(self.pace) * jitter / USUAL_PACE.pow(2);
        self.due_ms = now_ms.wrapping_add(wait_ms);
        self.next_beat += 1;
        Progress::Act(action)
    }
}
