//! Shares one trial's fixations out among its regions.

use tacit_core::gaze::{Dwell, Fixation};

use super::rows::{Key, RegionRow, ms, rounded};
use super::running::Mean;
use crate::recording::PlacedAreas;

#[derive(Clone, Copy, Default)]
struct Tally {
    dwell_us: i64,
    fixations: u64,
    first_us: Option<i64>,
    first_pass_us: i64,
    visits: u64,
    pupil: Mean,
}

pub struct Regions<'a> {
    areas: PlacedAreas<'a>,
    tallies: Vec<Tally>,
    /// The region of the last fixation, and when that ended.
    visit: Option<(usize, i64)>,
}

impl<'a> Regions<'a> {
    pub fn new(areas: PlacedAreas<'a>) -> Self {
        Self { tallies: vec![Tally::default(); areas.names().len()], areas, visit: None }
    }

    /// Counts the part of a `fixation` that starts `from_us` into the window and lasts `dwell_us`.
    pub fn add(&mut self, fixation: &Fixation, from_us: i64, dwell_us: i64, pupil: Mean) {
        let area = self.areas.locate(fixation);
        let before = std::mem::replace(&mut self.visit, area.map(|area| (area, fixation.end_us)));
        let Some(area) = area else { return };
        let stays = before.is_some_and(|(last, end_us)| {
            last == area && fixation.start_us.saturating_sub(end_us) < Dwell::ABSENCE_US
        });
        let tally = &mut self.tallies[area];
        tally.visits += u64::from(!stays);
        tally.fixations += 1;
        tally.dwell_us = tally.dwell_us.saturating_add(dwell_us);
        tally.first_us.get_or_insert(from_us);
        tally.pupil += pupil;
        if tally.visits == 1 {
            tally.first_pass_us = tally.dwell_us;
        }
    }

    pub fn end_visit(&mut self) {
        self.visit = None;
    }

    /// `all_us` is the time of all the trial's fixations.
    pub fn rows(&self, key: &Key, all_us: i64, pupil_unit: &'static str) -> Vec<RegionRow> {
        let row = |(name, tally): (&&str, &Tally)| RegionRow {
            key: key.clone(),
            region: (*name).into(),
            dwell_ms: ms(tally.dwell_us),
            share: (all_us > 0).then(|| rounded(tally.dwell_us as f64 / all_us as f64)),
            fixations: tally.fixations,
            first_fixation_ms: tally.first_us.map(ms),
            first_pass_ms: tally.first_us.map(|_| ms(tally.first_pass_us)),
            visits: tally.visits,
            mean_pupil: tally.pupil.get().map(rounded),
            pupil_unit,
        };
        self.areas.names().iter().zip(&self.tallies).map(row).collect()
    }
}
