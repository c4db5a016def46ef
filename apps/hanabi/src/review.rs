//! How well an agent reads the clues of a recorded partner, and how often it moves as recorded.

use std::ops::AddAssign;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hanabi::{Agent, Outcome};

use super::record::Record;

/// The agent's answers to "which card would you now play?", asked after each clue, and to
/// "what would you do?", asked on each of its turns.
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
    /// The recorded moves of its seat.
    pub moves: u64,
    /// Those that were its own first choice.
    pub same_moves: u64,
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
        self.moves += other.moves;
        self.same_moves += other.same_moves;
    }
}

/// Leads `agent` through a game in `seat`. It is asked for its move on each of its turns, and for
/// a play after each clue that the next seat gives it, unless that ends the game.
pub fn review(record: &Record, seat: u8, agent: &mut dyn Agent) -> Review {
    let mut review = Review { games: 1, ..Review::default() };
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(0);
    let giver = record.opening().table().next_seat(seat);
    agent.start(&record.opening().view(seat));
    for step in record.steps() {
        if step.event.seat == seat {
            let choice = agent.first_choice(&step.before.view(seat), &mut rng);
            review.moves += 1;
            review.same_moves += u64::from(choice == step.event.action());
        }
        let (view, hand) = (step.after.view(seat), step.after.hand(seat));
        agent.observe(&view, &step.event);
        let is_clued = matches!(step.event.outcome, Outcome::Clued { to, .. } if to == seat);
        if !is_clued || step.event.seat != giver || view.table().is_over() {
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
