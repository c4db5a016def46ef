//! How well an agent reads the clues of a recorded partner.

use std::ops::AddAssign;

use tacit_core::hanabi::{Agent, Outcome};

use super::record::Record;

/// The agent's answers to "which card would you now play?", asked after each clue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Review {
    pub games: u64,
    pub clues: u64,
    /// It named a playable card.
    pub right: u64,
    /// It named a card that was not playable.
    pub wrong: u64,
    /// It held a playable card: the most that `right` could be.
    pub playable: u64,
}

impl Review {
    pub fn right_per_clue(&self) -> Option<f64> {
        (self.clues > 0).then(|| self.right as f64 / self.clues as f64)
    }

    /// The share of its answers that were right.
    pub fn precision(&self) -> Option<f64> {
        let answers = self.right + self.wrong;
        (answers > 0).then(|| self.right as f64 / answers as f64)
    }
}

impl AddAssign for Review {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.clues += other.clues;
        self.right += other.right;
        self.wrong += other.wrong;
        self.playable += other.playable;
    }
}

/// Leads `agent` through a game in seat 0, and asks after each clue that seat 1 gives it, unless
/// that ends the game.
pub fn review(record: &Record, agent: &mut dyn Agent) -> Review {
    let mut review = Review { games: 1, ..Review::default() };
    agent.start(&record.opening().view(0));
    for step in record.steps() {
        let (view, hand) = (step.after.view(0), step.after.hand(0));
        agent.observe(&view, &step.event);
        let is_clued = matches!(step.event.outcome, Outcome::Clued { to: 0, .. });
        if !is_clued || step.event.seat != 1 || view.table().is_over() {
            continue;
        }
        let playable = view.table().playable();
        review.clues += 1;
        review.playable += u64::from(hand.iter().any(|&card| playable.contains(card)));
        if let Some(slot) = agent.willing_to_play(&view) {
            let right = hand.get(usize::from(slot)).is_some_and(|&card| playable.contains(card));
            review.right += u64::from(right);
            review.wrong += u64::from(!right);
        }
    }
    review
}
