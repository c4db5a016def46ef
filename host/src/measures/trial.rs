//! Counts one trial, from its samples and the events that follow them.

use std::ops::RangeInclusive;

use tacit_core::gaze::{Event, EyeMovement, EyeMovementKind, Fixation, Point, Sample, Screen};

use super::Plan;
use super::regions::Regions;
use super::rows::{Key, RegionRow, TrialRow, ms, rounded};
use super::running::{Mean, Running, Sums};
use super::stays::squared_deg;
use crate::recording::{Labels, Summary};

/// More than a detector holds a sample back, beyond what its settings say.
const SPARE_US: i64 = 2_000_000;

pub struct Trial<'a> {
    pub labels: Labels,
    pub screen: Screen,
    size_deg: (f64, f64),
    start_us: i64,
    pub latest_us: i64,
    /// On the file's clock.
    window_us: RangeInclusive<i64>,
    regions: Option<Regions<'a>>,
    summary: Summary,
    running: Running,
    last_point: Option<Point>,
    /// The sums as the fixation in hand began.
    opening: Sums,
    fixations: u64,
    fixation_us: i64,
    squared_step: Mean,
    blinks: u64,
    saccade_deg: Mean,
}

impl<'a> Trial<'a> {
    pub fn new(
        plan: &Plan<'a>,
        owner: Option<&str>,
        labels: Labels,
        screen: Screen,
        start_us: i64,
    ) -> Self {
        let settings = plan.settings;
        let held_us = [settings.min_duration_us, settings.look_ahead_us, settings.max_gap_us];
        let place = plan.areas.map(|it| it.place(owner, screen, plan.tolerance_mdeg, start_us));
        let on_clock = |time_us: &i64| start_us.saturating_add(*time_us);
        let window_us = on_clock(plan.window_us.start())..=on_clock(plan.window_us.end());
        Self {
            labels,
            screen,
            size_deg: screen.size_deg(),
            start_us,
            latest_us: start_us,
            regions: place.map(|areas| Regions::new(areas, screen, window_us.clone())),
            window_us,
            summary: Summary::default(),
            running: Running::new(held_us.map(i64::from).iter().sum::<i64>() + SPARE_US),
            last_point: None,
            opening: Sums::default(),
            fixations: 0,
            fixation_us: 0,
            squared_step: Mean::default(),
            blinks: 0,
            saccade_deg: Mean::default(),
        }
    }

    #[inline]
    pub fn add_sample(&mut self, sample: Sample, pupil: Option<f64>) {
        self.latest_us = self.latest_us.max(sample.time_us);
        if !self.window_us.contains(&self.latest_us) {
            return;
        }
        self.summary.add(sample);
        let before = std::mem::replace(&mut self.last_point, sample.point);
        let squared_step =
            before.zip(sample.point).map(|(from, to)| squared_deg(from, to, self.size_deg));
        self.running.add(self.latest_us, pupil, squared_step);
    }

    #[inline]
    pub fn add_event(&mut self, event: Event) {
        if let Some(regions) = &mut self.regions {
            regions.add(event, &self.running);
        }
        match event {
            Event::Start(fixation) => self.opening = self.running.opening_at(fixation.start_us),
            Event::End(fixation) => self.add_fixation(&fixation),
            _ => {}
        }
    }

    fn add_fixation(&mut self, fixation: &Fixation) {
        let (from_us, to_us) = (*self.window_us.start(), *self.window_us.end());
        let start_us = fixation.start_us.max(from_us);
        let dwell_us = fixation.end_us.min(to_us).saturating_sub(start_us);
        if dwell_us <= 0 {
            return;
        }
        let sums = self.running.through(fixation.end_us) - self.opening;
        self.fixations += 1;
        self.fixation_us = self.fixation_us.saturating_add(dwell_us);
        self.squared_step += sums.squared_step;
    }

    pub fn add_movement(&mut self, movement: EyeMovement) {
        match movement.kind {
            _ if !self.window_us.contains(&movement.start_us) => {}
            EyeMovementKind::Blink => self.blinks += 1,
            EyeMovementKind::Saccade => {
                self.saccade_deg.add(Some(f64::from(movement.amplitude_mdeg) / 1e3));
            }
            _ => {}
        }
    }

    /// Says that the tracker was stopped.
    pub fn pause(&mut self) {
        self.summary.begin_recording();
        self.last_point = None;
        self.regions.iter_mut().for_each(Regions::end_visit);
    }

    pub fn rows(&self, key: Key, pupil_unit: &'static str) -> (TrialRow, Vec<RegionRow>) {
        let counts = self.summary.counts();
        let due = counts.samples.saturating_add(self.summary.missing());
        let row = TrialRow {
            key,
            start_ms: ms(self.start_us),
            duration_ms: ms(self.summary.duration_us()),
            samples: counts.samples,
            loss: rounded(1.0 - counts.valid as f64 / due.max(1) as f64),
            precision_deg: self.squared_step.get().map(|mean| rounded(mean.max(0.0).sqrt())),
            fixations: self.fixations,
            mean_fixation_ms: (self.fixations > 0)
                .then(|| rounded(ms(self.fixation_us) / self.fixations as f64)),
            blinks: self.blinks,
            saccades: self.saccade_deg.count,
            mean_saccade_deg: self.saccade_deg.get().map(rounded),
            mean_pupil: self.running.total().pupil.get().map(rounded),
            pupil_unit,
        };
        let regions = self.regions.as_ref().map(|it| it.rows(&row, self.fixation_us));
        (row, regions.unwrap_or_default())
    }
}
