//! Where the person looks in each turn, whether or not an agent makes use of it.

use serde::Serialize;
use tacit_core::gaze::{Point, Rect};
use tacit_core::hanabi::gaze::Place;

/// Ten minutes of ordinary looking. A longer turn keeps its latest.
const MAX_FIXATIONS: usize = 2_000;

/// Where the table is drawn, in the coordinates of the samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub board: Rect,
    /// A place that is not listed cannot be looked at.
    pub places: Vec<(Place, Rect)>,
}

/// Across and down the board, each from 0 to 1.
pub type Spot = [f32; 2];

impl Layout {
    pub const NONE: Self = Self { board: Rect::EMPTY, places: Vec::new() };

    pub fn spot(&self, point: Point) -> Option<Spot> {
        let Rect { min, max, .. } = self.board;
        let along = |at: i32, from: i32, to: i32| {
            ((f64::from(at) - f64::from(from)) / (f64::from(to) - f64::from(from))) as f32
        };
        (!self.board.is_empty())
            .then(|| [along(point.x, min.x, max.x), along(point.y, min.y, max.y)])
    }

    /// Every place, with an empty rectangle for those not listed.
    pub(super) fn every_place(&self) -> impl Iterator<Item = (Place, Rect)> {
        Place::all().map(|place| {
            let listed = self.places.iter().find(|(listed, _)| *listed == place);
            (place, listed.map_or(Rect::EMPTY, |&(_, rect)| rect))
        })
    }
}

/// A fixation, or as much of it as has happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FixationMark {
    /// The same for every report of one fixation.
    pub id: u32,
    pub at: Spot,
    pub ms: u32,
}

/// The gaze of one turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Looks {
    pub fixations: Vec<FixationMark>,
    /// The milliseconds on each place that had any.
    pub dwell: Vec<(Place, u32)>,
    pub samples: u64,
    /// The samples in which the tracker had the eyes.
    pub valid: u64,
}

impl Looks {
    /// Adds a fixation, or lengthens the last.
    pub(super) fn add(&mut self, mark: FixationMark) {
        self.fixations.pop_if(|last| last.id == mark.id);
        if self.fixations.len() == MAX_FIXATIONS {
            self.fixations.remove(0);
        }
        self.fixations.push(mark);
    }
}
