//! Games that the site ended before the rules would have. It scores them all 0.

use tacit_core::hanabi::{CardSet, Counts, Game, Scoring};

use super::options::{ALL_OR_NOTHING, SPEEDRUN};
use super::{Record, STOPPED_BY_VOTE};

/// Why a game was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Timeout,
    Idle,
    Player,
    Vote,
    /// A speedrun or an all-or-nothing game could no longer reach 25.
    PerfectScoreLost,
}

impl Stop {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Timeout => "timed out",
            Self::Idle => "timed out while idle",
            Self::Player => "by a player",
            Self::Vote => "by a vote",
            Self::PerfectScoreLost => "a perfect score was out of reach",
        }
    }
}

impl Record {
    /// Why the game was stopped before its end, if it was.
    pub fn stop(&self) -> Option<Stop> {
        if self.last.table().is_over() {
            return None;
        }
        let Some(action) = self.stop else {
            // The site writes no closing action for a speedrun that fails.
            let needs_25 = self.has_option(SPEEDRUN) || self.has_option(ALL_OR_NOTHING);
            let last = self.steps().last().filter(|_| needs_25)?;
            let just_lost = can_reach_25(&last.before) && !can_reach_25(&last.after);
            return just_lost.then_some(Stop::PerfectScoreLost);
        };
        // The value is the site's number for the end condition.
        match (action.kind, action.value) {
            (STOPPED_BY_VOTE, _) | (_, Some(10)) => Some(Stop::Vote),
            (_, Some(1)) => None,
            (_, Some(3)) => Some(Stop::Timeout),
            (_, Some(6)) => Some(Stop::Idle),
            (_, Some(5 | 8 | 9)) => Some(Stop::PerfectScoreLost),
            _ => Some(Stop::Player),
        }
    }

    /// The score as the site gives it: 0 after a third strike, and for a game that was stopped.
    pub fn site_score(&self) -> u8 {
        self.stop().map_or(self.last.table().score(Scoring::Zero), |_| 0)
    }
}

fn can_reach_25(game: &Game) -> bool {
    CardSet::ALL.iter().all(|card| game.table().discarded(card) < Counts::DECK.of(card))
}
