//! A partner's signals, for the person who hunts with it.

use crate::{Frozen, Pattern, Signals, Trial};
use serde::Serialize;
use tacit_core::learn::Fraction;

/// The most turns of play that a guide is read from.
const MAX_TURNS: u64 = 300_000;
/// A person can keep more moves in mind than an agent does, and three say more than two.
const LENGTH: usize = 3;
/// A pattern seen fewer times than this says nothing reliable.
const MIN_COUNT: u64 = 40;

/// What patterns meant when the policy hunted with itself. It says nothing of a game under way.
#[derive(Clone, Serialize)]
pub(super) struct Guide {
    /// The moves in a pattern.
    length: usize,
    /// Whether the partner remembers its own partner's moves at all.
    listens: bool,
    /// The patterns of the person's seat and of the partner's, the most common first.
    yours: Vec<Pattern>,
    partners: Vec<Pattern>,
}

impl Guide {
    pub(super) fn read(frozen: &Frozen) -> Self {
        let policy = frozen.policy();
        let settings = policy.rules().settings();
        let episodes = MAX_TURNS / u64::from(settings.turn_limit);
        let trial = Trial { seed: 1, episodes, exploration: Fraction::ratio(1, 10) };
        let [yours, partners] = Signals::read(policy, trial, LENGTH, || ()).map(|signals| {
            signals.patterns.into_iter().filter(|pattern| pattern.count >= MIN_COUNT).collect()
        });
        Self { length: LENGTH, listens: settings.history > 0, yours, partners }
    }
}
