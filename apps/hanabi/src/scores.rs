//! Scores over many games.

use tacit_core::hanabi::gaze::{Cue, Trust};
use tacit_core::hanabi::{Ending, Scoring, Table};
use tacit_report::stats::Mean;

/// The results of one seating.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    pub games: u64,
    /// A third strike scores 0.
    pub score: Mean,
    pub cards_played: Mean,
    pub strike_outs: u64,
    /// The games with each score from 0 to 25.
    pub histogram: [u64; 26],
}

impl Scores {
    pub fn add(&mut self, table: &Table) {
        self.games += 1;
        self.score.add(table.score(Scoring::Zero));
        self.cards_played.add(table.score(Scoring::Keep));
        self.strike_outs += u64::from(table.ending() == Some(Ending::StrikeOut));
        self.histogram[usize::from(table.score(Scoring::Zero))] += 1;
    }

    /// `count` as a fraction of the games.
    pub fn rate(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }
}

/// How far each cue of gaze was trusted after a game.
#[derive(Clone, Debug, Default)]
pub struct MeanTrust([Mean; Cue::ALL.len()]);

impl MeanTrust {
    pub fn add(&mut self, trust: Trust) {
        for (mean, &cue) in self.0.iter_mut().zip(Cue::ALL) {
            mean.add(trust.percent(cue));
        }
    }

    /// Each cue's name, and its mean from 0 to 1.
    pub fn by_name(&self) -> impl Iterator<Item = (&'static str, f64)> {
        Cue::ALL.iter().zip(self.0).map(|(cue, mean)| (cue.name(), mean.value() / 100.0))
    }
}

/// What one seating scores above another, deck by deck.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difference {
    pub score: Mean,
    pub cards_played: Mean,
}

impl Difference {
    /// Both of a game's scores, in the form that [`between`](Self::between) takes.
    pub fn scores(table: &Table) -> [u8; 2] {
        [Scoring::Zero, Scoring::Keep].map(|rule| table.score(rule))
    }

    /// Over the decks that both have played.
    pub fn between(scores: &[[u8; 2]], baseline: &[[u8; 2]]) -> Self {
        let mut gain = Self::default();
        for (ours, theirs) in scores.iter().zip(baseline) {
            gain.score.add(i16::from(ours[0]) - i16::from(theirs[0]));
            gain.cards_played.add(i16::from(ours[1]) - i16::from(theirs[1]));
        }
        gain
    }
}
