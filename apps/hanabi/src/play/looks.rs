//! Where the person looks in each turn, whether or not an agent makes use of it.

use serde::Serialize;
use tacit_core::gaze::{self, Point, Rect, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Reader, Trust};
use tacit_core::hanabi::{Event, View};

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
    /// The same for all news of one fixation.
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

pub(super) struct Watcher {
    reader: Reader,
    pub layout: Layout,
    looks: Looks,
    fixations_begun: u32,
}

impl Watcher {
    /// `view` is that of the person's partner.
    pub fn new(screen: Screen, view: &View) -> Self {
        let mut reader = Reader::new(screen, Trust::FRESH);
        reader.start(view);
        Self { reader, layout: Layout::NONE, looks: Looks::default(), fixations_begun: 0 }
    }

    pub fn lay_out(&mut self, layout: Layout) {
        layout.every_place().for_each(|(place, rect)| self.reader.put(place, rect));
        self.layout = layout;
    }

    /// Takes a sample, and shows `seen` each fixation that it begins or lengthens.
    pub fn push(&mut self, sample: Sample, mut seen: impl FnMut(FixationMark)) {
        let Self { reader, layout, looks, fixations_begun } = self;
        looks.samples += 1;
        looks.valid += u64::from(sample.point.is_some());
        reader.push_with(sample, |event, _| {
            *fixations_begun += u32::from(matches!(event, gaze::Event::Start(_)));
            let fixation = event.fixation();
            let Some(at) = layout.spot(fixation.centre) else { return };
            let ms = u32::try_from(fixation.duration_us() / 1000).unwrap_or(u32::MAX);
            let mark = FixationMark { id: *fixations_begun, at, ms };
            looks.fixations.pop_if(|last| last.id == mark.id);
            if looks.fixations.len() == MAX_FIXATIONS {
                looks.fixations.remove(0);
            }
            looks.fixations.push(mark);
            seen(mark);
        });
    }

    pub fn end_turn(&mut self, view: &View, event: &Event) -> Looks {
        // The agent has a reader of its own, so these weights go to nobody.
        let _ = self.reader.observe(view, event);
        let dwell = Place::all().map(|place| (place, self.reader.last_turn_ms(place)));
        self.looks.dwell = dwell.filter(|&(_, ms)| ms > 0).collect();
        std::mem::take(&mut self.looks)
    }
}
