//! A simulated person: raw gaze samples over the standard layout, for moves that an agent chose.
//!
//! No recording of gaze in Hanabi stands behind it. It either looks as people do when they choose
//! among other things, or acts out the four proposed cues. It shares no number with the reader.

mod natural;
mod script;
#[cfg(test)]
mod tests;
mod tracker;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::gaze::{Point, Sample};
use tacit_core::hanabi::{Agent, Decision, Event, Novice, View};

use natural::Manner;
use script::Script;
use tracker::Tracker;

/// What a person's eyes show on a telling turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gaze {
    /// The cues of the real intent.
    Honest,
    /// Nothing: they look about at random, as on any other turn.
    Noise,
    /// The opposite cues.
    Misleading,
    /// No turn is telling: they look at the moves that they weigh, and mean nothing by it.
    Natural,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GazeStyle {
    pub gaze: Gaze,
    /// The share of turns that are telling, from 0 to 1.
    pub telling: f64,
}

impl GazeStyle {
    pub const USUAL_TELLING: f64 = 0.7;

    pub const fn new(gaze: Gaze) -> Self {
        Self { gaze, telling: Self::USUAL_TELLING }
    }
}

/// A person at [`Screen::DESK`](tacit_core::gaze::Screen::DESK), seen by a 60 Hz tracker.
#[derive(Clone, Debug)]
pub struct Person {
    style: GazeStyle,
    rng: Xoshiro128PlusPlus,
    tracker: Tracker,
    manner: Manner,
    /// Knows which moves a player in this seat would weigh.
    mind: Novice,
}

impl Person {
    pub fn new(style: GazeStyle, seed: u64) -> Self {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let (tracker, manner) = (Tracker::new(&mut rng), Manner::draw(&mut rng));
        Self { style, rng, tracker, manner, mind: Novice::new() }
    }

    /// Takes in a move, anyone's, with the person's view after it.
    pub fn observe(&mut self, view: &View, event: &Event) {
        self.mind.observe(view, event);
        if view.table().is_over() {
            self.mind = Novice::new();
        }
    }

    /// Gives `emit` the samples of one turn, from the last move up to `decision`. `view` is the
    /// person's own, before that move, and `agent` is the seat that reads their gaze. The clock
    /// runs on from turn to turn. Returns where they then click to make the move.
    pub fn look(
        &mut self,
        view: &View,
        agent: u8,
        decision: &Decision,
        emit: impl FnMut(Sample),
    ) -> Point {
        let telling = self.rng.random::<f64>() < self.style.telling;
        let script = Script::new(view, agent, &mut self.rng);
        let looks = match self.style.gaze {
            Gaze::Honest if telling => script.with_cues(decision, true),
            Gaze::Misleading if telling => script.with_cues(decision, false),
            Gaze::Natural => script.naturally(decision, &self.mind, self.manner),
            _ => script.at_random(),
        };
        self.tracker.record(&looks, &mut self.rng, emit);
        self.tracker.click(&mut self.rng)
    }
}
