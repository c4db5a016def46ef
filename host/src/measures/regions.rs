//! Shares one trial's fixations out among its regions.

use std::ops::RangeInclusive;

use tacit_core::gaze::{Dwell, Event, Fixation, Screen};

use super::rows::{RegionRow, TrialRow, ms, rounded};
use super::running::{Mean, Running};
use super::stays::Stays;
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
    /// On the file's clock.
    window_us: RangeInclusive<i64>,
    stays: Stays,
    tallies: Vec<Tally>,
    /// The region of the last stay, and when that ended.
    visit: Option<(usize, i64)>,
}

impl<'a> Regions<'a> {
    pub fn new(areas: PlacedAreas<'a>, screen: Screen, window_us: RangeInclusive<i64>) -> Self {
        let tallies = vec![Tally::default(); areas.names().len()];
        Self { areas, window_us, stays: Stays::new(screen), tallies, visit: None }
    }

    #[inline]
    pub fn add(&mut self, event: Event, running: &Running) {
        match event {
            Event::Start(it) => {
                self.stays.start(&it, &mut self.areas, running.opening_at(it.start_us))
            }
            Event::End(it) => self.count(&it, running),
            other => self.stays.follow(&other.fixation(), &mut self.areas, running),
        }
    }

    fn count(&mut self, fixation: &Fixation, running: &Running) {
        let (from_us, to_us) = (*self.window_us.start(), *self.window_us.end());
        let stays = self.stays.finish(fixation, &mut self.areas);
        let ends = stays.iter().skip(1).map(|next| (next.start_us, next.opening));
        let ends = ends.chain([(fixation.end_us, running.through(fixation.end_us))]);
        for (stay, (end_us, closing)) in stays.iter().zip(ends) {
            let start_us = stay.start_us.max(from_us);
            let dwell_us = end_us.min(to_us).saturating_sub(start_us);
            if dwell_us <= 0 {
                continue;
            }
            let before = std::mem::replace(&mut self.visit, stay.area.map(|area| (area, end_us)));
            let Some(area) = stay.area else { continue };
            let goes_on = before.is_some_and(|(last, left_us)| {
                last == area && start_us.saturating_sub(left_us) < Dwell::ABSENCE_US
            });
            let tally = &mut self.tallies[area];
            tally.visits += u64::from(!goes_on);
            tally.fixations += 1;
            tally.dwell_us = tally.dwell_us.saturating_add(dwell_us);
            tally.first_us.get_or_insert(start_us.saturating_sub(from_us));
            tally.pupil += closing.pupil - stay.opening.pupil;
            if tally.visits == 1 {
                tally.first_pass_us = tally.dwell_us;
            }
        }
    }

    pub fn end_visit(&mut self) {
        self.visit = None;
    }

    /// `all_us` is the time of all the trial's fixations.
    pub fn rows(&self, trial: &TrialRow, all_us: i64) -> Vec<RegionRow> {
        let row = |(name, tally): (&&str, &Tally)| RegionRow {
            key: trial.key.clone(),
            region: (*name).into(),
            dwell_ms: ms(tally.dwell_us),
            share: (all_us > 0).then(|| rounded(tally.dwell_us as f64 / all_us as f64)),
            fixations: tally.fixations,
            first_fixation_ms: tally.first_us.map(ms),
            first_pass_ms: tally.first_us.map(|_| ms(tally.first_pass_us)),
            visits: tally.visits,
            mean_pupil: tally.pupil.get().map(rounded),
            pupil_unit: trial.pupil_unit,
            loss: trial.loss,
        };
        self.areas.names().iter().zip(&self.tallies).map(row).collect()
    }
}
