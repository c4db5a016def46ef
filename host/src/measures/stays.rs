//! Cuts a fixation that follows something across the screen into its stays on each region.

use tacit_core::gaze::{Fixation, Point, Screen};

use super::running::{Running, Sums};
use crate::recording::PlacedAreas;

/// No drift goes this far, so the eyes have pursued something.
const MIN_TRAVEL_DEG: f64 = 3.0;
/// A shorter time on a region is noise on its border.
const MIN_STAY_US: i64 = 60_000;
/// Looking for the region at every sample would take most of the time.
const STEP_US: i64 = 10_000;

/// A part of a fixation. It lasts until the next one starts.
#[derive(Clone, Copy)]
pub struct Stay {
    pub area: Option<usize>,
    pub start_us: i64,
    pub opening: Sums,
}

/// Follows the fixation in hand.
pub struct Stays {
    size_deg: (f64, f64),
    first: Point,
    has_travelled: bool,
    checked_us: i64,
    stays: Vec<Stay>,
}

impl Stays {
    pub fn new(screen: Screen) -> Self {
        let (size_deg, first) = (screen.size_deg(), Point::default());
        Self { size_deg, first, has_travelled: false, checked_us: 0, stays: Vec::new() }
    }

    pub fn start(&mut self, fixation: &Fixation, areas: &mut PlacedAreas, opening: Sums) {
        (self.first, self.has_travelled, self.checked_us) =
            (fixation.centre, false, fixation.end_us);
        self.stays.clear();
        self.stays.push(Stay {
            area: areas.locate(fixation),
            start_us: fixation.start_us,
            opening,
        });
    }

    #[inline]
    pub fn follow(&mut self, fixation: &Fixation, areas: &mut PlacedAreas, running: &Running) {
        let now_us = fixation.end_us;
        if now_us.saturating_sub(self.checked_us) < STEP_US {
            return;
        }
        self.checked_us = now_us;
        self.has_travelled |=
            squared_deg(self.first, fixation.latest, self.size_deg) > MIN_TRAVEL_DEG.powi(2);
        let area = areas.locate(&Fixation::new(now_us, now_us, fixation.latest));
        if self.stays.last().is_some_and(|last| last.area != area) {
            self.drop_brief(now_us);
        }
        if self.stays.last().is_some_and(|last| last.area != area) {
            self.stays.push(Stay { area, start_us: now_us, opening: running.opening_at(now_us) });
        }
    }

    /// The stays of a `fixation` that is over: just one, where its centre is, unless it travelled.
    pub fn finish(&mut self, fixation: &Fixation, areas: &mut PlacedAreas) -> &[Stay] {
        self.drop_brief(fixation.end_us);
        if !self.has_travelled {
            self.stays.truncate(1);
            self.stays.iter_mut().for_each(|whole| whole.area = areas.locate(fixation));
        }
        &self.stays
    }

    fn drop_brief(&mut self, end_us: i64) {
        if matches!(self.stays[..], [_, .., last] if end_us.saturating_sub(last.start_us) < MIN_STAY_US)
        {
            self.stays.pop();
        }
    }
}

/// The square of the angle between two points on a screen of `size_deg`.
#[inline]
pub fn squared_deg(from: Point, to: Point, size_deg: (f64, f64)) -> f64 {
    let (from, to) = (from.to_fractions(), to.to_fractions());
    ((to.0 - from.0) * size_deg.0).powi(2) + ((to.1 - from.1) * size_deg.1).powi(2)
}
