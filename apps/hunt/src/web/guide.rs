//! A partner's signals, for the person who hunts with it.

use crate::people::{self, Player};
use crate::{Frozen, Pattern, Signals, Trial};
use serde::Serialize;
use tacit_core::learn::Fraction;

/// The most turns of play that a guide is read from.
const MAX_TURNS: u64 = 1_000_000;
/// A person can keep more moves in mind than an agent does, and three say more than two.
const LENGTH: usize = 3;
/// A pattern seen fewer times than this says nothing reliable.
const MIN_COUNT: u64 = 40;

/// What patterns meant when the policy hunted with scripted people. It says nothing of a game under way.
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
        let signals = Signals::watch(policy.rules(), episodes, LENGTH, |episode, watch| {
            people::play(policy, trial, episode, Player::draw, watch);
        });
        let [yours, partners] = signals.map(|signals| {
            signals.patterns.into_iter().filter(|pattern| pattern.count >= MIN_COUNT).collect()
        });
        Self { length: LENGTH, listens: settings.history > 0, yours, partners }
    }
}

#[cfg(test)]
mod tests {
    use tacit_core::hunt::Action::Stay;

    use super::*;
    use crate::people::Stranger;

    #[test]
    fn what_the_guide_says_of_waiting_holds_with_people_that_it_was_not_read_from() {
        let partner = Frozen::partner();
        let (guide, policy) = (Guide::read(&partner), partner.policy());
        let trial = Trial { seed: 2, episodes: 1500, exploration: Fraction::ratio(1, 10) };
        let [yours, partners] =
            Signals::watch(policy.rules(), trial.episodes, LENGTH, |episode, watch| {
                let stranger = Stranger::ALL[episode as usize % Stranger::ALL.len()];
                people::play(policy, trial, episode, |_| stranger.meet(), watch);
            });
        let waiting =
            |patterns: &[Pattern]| patterns.iter().find(|it| it.moves == [Stay; 3]).cloned();
        let [said, found] =
            [&guide.partners, &partners.patterns].map(|it| waiting(it).unwrap().sees_target);
        assert!(said > 0.85 && (said - found).abs() < 0.1, "{said} {found}");
        let [said, found] =
            [&guide.yours, &yours.patterns].map(|it| waiting(it).unwrap().partner_comes);
        assert!(said > 0.75 && (said - found).abs() < 0.1, "{said} {found}");
    }
}
