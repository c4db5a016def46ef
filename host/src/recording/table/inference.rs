//! What a table's header leaves unsaid, inferred from its first samples.

use std::collections::HashMap;

use tacit_files::{Row, Table, TextError};

use super::clock::Clock;
use super::eyes::{MIN_CONFIDENCE, Validity};
use super::layout::{Layout, SampleRows};
use crate::recording::checks::{MAX_DEGREES, MIN_SAMPLES};
use crate::recording::units::Axes;
use crate::recording::{TimeUnit, Units};

const MAX_ROWS_JUDGED: usize = 2_000;

/// Whether `value` in both x and y is what trackers write for a loss. Measured from the middle, 0
/// and -1 are ordinary places.
#[inline]
pub fn is_loss_mark(value: f64, axes: Axes) -> bool {
    let is_small_mark = !axes.is_centred() && (value == 0.0 || value == -1.0);
    is_small_mark || value == -999.0 || value.abs() >= 9999.0
}

fn is_usual_mark([x, y]: [f64; 2]) -> bool {
    x == y && is_loss_mark(x, Axes::of(Units::Pixels))
}

/// What `read` makes of the first samples. A bad row is left for the real reading to report.
pub fn first_values<T>(
    table: &mut Table,
    samples: &SampleRows,
    mut read: impl FnMut(Row) -> Option<T>,
) -> Result<Vec<T>, TextError> {
    let (mut preview, mut values) = (table.preview()?, Vec::new());
    while let (true, Ok(Some(row))) = (values.len() < MAX_ROWS_JUDGED, preview.next_row()) {
        values.extend(samples.includes(row).then(|| read(row)).flatten());
    }
    Ok(values)
}

/// The steps between the first stamps of a column, within each recording and trial.
pub struct Steps {
    /// Whether the stamps are dates or times of day, which makes the steps microseconds.
    pub is_text: bool,
    /// Those from 0 up, in order of size.
    forward: Vec<f64>,
    backward: usize,
}

impl Steps {
    pub fn of(
        table: &mut Table,
        samples: &SampleRows,
        column: usize,
        labels: &[usize],
    ) -> Result<Self, TextError> {
        let (mut is_text, mut last) = (None, HashMap::new());
        let steps = first_values(table, samples, |row| {
            let time = match *is_text.get_or_insert_with(|| row.bytes(column).contains(&b':')) {
                true => Clock::Text(column).read(row, 0).ok()? as f64,
                false => row.number(column).ok()??,
            };
            let key: Vec<u8> = labels.iter().flat_map(|&label| row.bytes(label)).copied().collect();
            Some(time - last.insert(key, time)?)
        })?;
        let mut forward: Vec<f64> = steps.iter().copied().filter(|&step| step >= 0.0).collect();
        forward.sort_by(f64::total_cmp);
        Ok(Self { is_text: is_text == Some(true), backward: steps.len() - forward.len(), forward })
    }

    /// Whether time passes, with few steps back, which would start new trials.
    pub fn rise(&self) -> bool {
        let stamps = self.forward.len() + self.backward + 1;
        self.positive().len() * 4 > stamps && self.backward * 20 < stamps
    }

    fn positive(&self) -> &[f64] {
        &self.forward[self.forward.partition_point(|&step| step == 0.0)..]
    }

    /// The median step, or the mean without pauses where samples come in pairs or bursts.
    pub fn usual(&self) -> Option<f64> {
        let median = *self.positive().get(self.positive().len() / 2)?;
        let paced = mean(&self.forward[..self.forward.len() * 19 / 20]);
        let is_a_rate = paced * 10f64.powi(TimeUnit::of_step(paced).digits()) > 470.0;
        Some(if paced > median && is_a_rate { paced } else { median })
    }

    /// Why the stamps cannot be a tracker's, if each of their units is `unit_us` microseconds.
    pub fn contradiction(&self, unit_us: f64, max_step_us: f64) -> Option<String> {
        let count = self.forward.len() + self.backward;
        let usual_s = self.usual().unwrap_or(0.0) * unit_us / 1e6;
        let remedy = "give --time-unit if it has another unit, --time-column for a finer clock, or \
                      --rate-hz to do without one";
        if count < MIN_SAMPLES as usize {
            None
        } else if self.backward * 5 > count * 2 {
            let problem = "its times fall about as often as they rise; sort the rows by time, or give \
                           --time-column, or --recording-column if the rows are of several people";
            Some(problem.into())
        } else if mean(&self.forward) * unit_us < 100.0 {
            Some(format!("its times make over 10,000 samples a second; {remedy}"))
        } else if usual_s * 1e6 >= max_step_us {
            Some(format!("its times move in steps of {usual_s:.1} s, too long for gaze; {remedy}"))
        } else {
            None
        }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Settles what each column of validity, confidence and blinks means. Both eyes' columns of one
/// kind are judged together, since one eye may be lost throughout.
pub fn validity(table: &mut Table, layout: &mut Layout) -> Result<(), TextError> {
    let eyes = layout.eyes.clone();
    let mut values_of = |kind: Validity| {
        let mut values = Vec::new();
        for eye in &eyes.0 {
            for &(column, _) in eye.validity.iter().filter(|(_, other)| *other == kind) {
                values.extend(first_values(table, &layout.samples, |row| {
                    let place = eye.position(row).ok().flatten().filter(|&it| !is_usual_mark(it));
                    Some((row.number(column).ok()??, place.is_some()))
                })?);
            }
        }
        Ok::<_, TextError>(values)
    };
    let passes_1 = |values: Vec<(f64, bool)>| values.iter().any(|&(value, _)| value > 1.0);
    let bit_or_code = bit_or_code(&values_of(Validity::BitOrCode)?);
    let has_unknown_scale = passes_1(values_of(Validity::Confidence(MIN_CONFIDENCE))?);
    let counts_blinks = passes_1(values_of(Validity::Blink)?);
    for eye in &mut layout.eyes.0 {
        eye.validity.retain(|&(_, kind)| !(counts_blinks && kind == Validity::Blink));
        for (_, kind) in &mut eye.validity {
            match kind {
                Validity::BitOrCode => *kind = bit_or_code,
                // On such a scale, only 0 surely means that the eye was lost.
                Validity::Confidence(min) if has_unknown_scale => *min = f64::MIN_POSITIVE,
                _ => {}
            }
        }
    }
    Ok(())
}

/// In Tobii's code 0 is the best, so it comes with a position and is the commoner value.
fn bit_or_code(values: &[(f64, bool)]) -> Validity {
    let count = |wanted: f64| values.iter().filter(|(value, _)| *value == wanted).count();
    let placed_zeros = values.iter().filter(|&&value| value == (0.0, true)).count();
    let is_code = values.iter().any(|&(value, _)| value > 1.0) || placed_zeros > count(1.0);
    if is_code || values.is_empty() { Validity::TobiiCode } else { Validity::Bit }
}

/// How far from 0 positions with no unit reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// To about 1, as fractions of the screen do.
    One,
    /// As far as degrees do.
    Tens,
    Pixels,
}

pub fn reach(table: &mut Table, layout: &Layout) -> Result<Reach, TextError> {
    let places =
        first_values(table, &layout.samples, |row| layout.eyes.read(row, is_usual_mark).ok()?)?;
    let is_within = |limit: f64| {
        let within = places.iter().filter(|place| place.iter().all(|value| value.abs() <= limit));
        within.count() * 10 >= places.len() * 9
    };
    Ok(match places.iter().flatten().any(|value| value.fract() != 0.0) {
        true if is_within(1.5) => Reach::One,
        true if is_within(MAX_DEGREES) => Reach::Tens,
        _ => Reach::Pixels,
    })
}

/// Whether a column keeps its value for many rows on end, as the name of a stimulus does.
pub fn is_steady(
    table: &mut Table,
    samples: &SampleRows,
    column: usize,
) -> Result<bool, TextError> {
    let mut last = Vec::new();
    let changes = first_values(table, samples, |row| {
        Some(std::mem::replace(&mut last, row.bytes(column).to_vec()) != last)
    })?;
    Ok(changes.iter().filter(|&&is_change| is_change).count() <= changes.len() / 5 + 2)
}
