//! What a table's header leaves unsaid, inferred from its first samples.

use std::collections::HashMap;
use std::ops::Range;

use tacit_files::{Row, Table, TextError};

use super::clock::Clock;
use super::eyes::{MIN_CONFIDENCE, Validity};
use super::layout::{Layout, SampleRows};
use crate::recording::checks::{MIN_SAMPLES, is_small};
use crate::recording::summary::MAX_BURST_US;
use crate::recording::units::Axes;
use crate::recording::{TimeUnit, Units};

const MAX_ROWS_JUDGED: usize = 2_000;
const MIN_BURSTS: usize = 5;
/// .NET's `DateTime.Ticks`, from 1997 to 2060.
const TICKS_OF_TODAY: Range<f64> = 6.3e17..6.5e17;

/// Whether a position is what trackers write for a loss. Measured from the middle, 0 and -1 are
/// ordinary places.
#[inline]
pub fn is_loss_mark([x, y]: [f64; 2], axes: Axes) -> bool {
    if x != y {
        // Tobii's -1, -1, which a script has multiplied by the screen's size.
        let is_screen = x <= -800.0 && y <= -600.0 && x.fract() == 0.0 && y.fract() == 0.0;
        return is_screen && !axes.is_centred();
    }
    let is_small_mark = !axes.is_centred() && (x == 0.0 || x == -1.0);
    is_small_mark || x == -999.0 || x.abs() >= 9999.0
}

fn is_usual_mark(place: [f64; 2]) -> bool {
    is_loss_mark(place, Axes::of(Units::Pixels))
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
    first: f64,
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
        let (mut is_text, mut first, mut last) = (None, None, HashMap::new());
        let steps = first_values(table, samples, |row| {
            let time = match *is_text.get_or_insert_with(|| row.bytes(column).contains(&b':')) {
                true => Clock::Text(column).read(row, 0).ok()? as f64,
                false => row.number(column).ok()??,
            };
            first.get_or_insert(time);
            let key: Vec<u8> = labels.iter().flat_map(|&label| row.bytes(label)).copied().collect();
            Some(time - last.insert(key, time)?)
        })?;
        let mut forward: Vec<f64> = steps.iter().copied().filter(|&step| step >= 0.0).collect();
        forward.sort_by(f64::total_cmp);
        let (is_text, first) = (is_text == Some(true), first.unwrap_or(0.0));
        Ok(Self { is_text, first, backward: steps.len() - forward.len(), forward })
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
        Some(if paced > median && is_a_rate(paced) { paced } else { median })
    }

    /// The unit in which the stamps are a tracker's.
    pub fn unit(&self) -> Option<TimeUnit> {
        if TICKS_OF_TODAY.contains(&self.first) {
            return Some(TimeUnit::Ticks);
        }
        // In long bursts few steps are gaps, but those are short, and take up most of the time.
        let gap = self.forward.iter().nth_back(MIN_BURSTS - 1).copied().unwrap_or(0.0);
        let paced = self.forward.iter().map(|step| step.min(gap)).sum::<f64>()
            / self.forward.len().max(1) as f64;
        let (usual, unit) = (self.usual()?, TimeUnit::of_step(paced));
        let is_in_bursts = paced > usual && is_a_rate(paced) && gap * unit.micros() <= MAX_BURST_US;
        Some(if is_in_bursts { unit } else { TimeUnit::of_step(usual) })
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

/// Whether `step` is up to about 2000 Hz in some unit.
fn is_a_rate(step: f64) -> bool {
    step * TimeUnit::of_step(step).micros() > 470.0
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
    let ones = values.iter().filter(|(value, _)| *value == 1.0).count();
    let placed_zeros = values.iter().filter(|&&value| value == (0.0, true)).count();
    let is_code = values.iter().any(|&(value, _)| value > 1.0) || placed_zeros > ones;
    if is_code || values.is_empty() { Validity::TobiiCode } else { Validity::Bit }
}

/// How far from 0 positions with no unit reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// To about 1, as fractions of the screen do.
    One,
    /// As far as degrees or percentages do.
    Tens,
    /// The eyes are lost in all the first rows.
    Unknown,
    Pixels,
}

pub fn reach(table: &mut Table, layout: &Layout) -> Result<Reach, TextError> {
    let places =
        first_values(table, &layout.samples, |row| layout.eyes.read(row, is_usual_mark).ok()?)?;
    let mostly = |test: fn([f64; 2]) -> bool| {
        places.iter().filter(|&&place| test(place)).count() * 10 >= places.len() * 9
    };
    Ok(match places.iter().flatten().any(|value| value.fract() != 0.0) {
        _ if places.is_empty() => Reach::Unknown,
        true if mostly(|[x, y]| x.abs().max(y.abs()) <= 1.5) => Reach::One,
        true if mostly(is_small) => Reach::Tens,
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
