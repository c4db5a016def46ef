//! What a table's header leaves unsaid, judged from its first samples.

use tacit_files::{Row, Table, TextError};

use super::layout::{Layout, Validity};
use super::reader::Facts;
use super::{TimeUnit, Units, clock_time};

/// The samples that are looked at.
const JUDGED: usize = 2_000;
/// Gaze on a screen is no further than this from its middle.
const MOST_DEGREES: f64 = 45.0;

/// Whether `value` in both x and y is what trackers write for a loss. In degrees, 0 is the middle.
pub(super) fn marks_loss(value: f64, units: Units) -> bool {
    let is_small_mark = units != Units::Degrees && (value == 0.0 || value == -1.0);
    is_small_mark || value == -999.0 || value.abs() >= 9999.0
}

pub(super) fn has_clock_times(mut preview: Table, layout: &Layout) -> bool {
    while let Ok(Some(row)) = preview.next_row() {
        if layout.samples.includes(row) {
            return clock_time::read(row, layout.time).is_ok();
        }
    }
    false
}

/// Whether time passes, with few steps back, which would start new trials.
pub(super) fn times_rise(preview: Table, layout: &Layout) -> bool {
    let times = first_values(preview, layout, |row| {
        let as_on_a_clock = || clock_time::read(row, layout.time).ok().map(|time| time as f64);
        row.number(layout.time).unwrap_or_else(|_| as_on_a_clock())
    });
    let count = |holds: fn(&f64, &f64) -> bool| {
        times.windows(2).filter(|pair| holds(&pair[0], &pair[1])).count()
    };
    count(f64::lt) * 4 > times.len() && count(f64::gt) * 20 < times.len()
}

/// A column of validity is a flag if it has only 0 and 1, and mostly 1. Tobii's codes are mostly 0.
pub(super) fn validity(table: &mut Table, layout: &mut Layout) -> Result<(), TextError> {
    let unjudged = layout.clone();
    for (column, kind) in layout.eyes.validity() {
        if matches!(kind, Validity::FlagOrCode) {
            let values =
                first_values(table.preview()?, &unjudged, |row| row.number(*column).ok()?);
            let count = |wanted: f64| values.iter().filter(|&&value| value == wanted).count();
            if count(0.0) + count(1.0) == values.len() && count(1.0) >= count(0.0) {
                *kind = Validity::Flag;
            }
        }
    }
    Ok(())
}

/// What `read` makes of the first samples. A bad row is left for the real reading to report.
fn first_values<T>(mut preview: Table, layout: &Layout, read: impl Fn(Row) -> Option<T>) -> Vec<T> {
    let mut values = Vec::new();
    while let (true, Ok(Some(row))) = (values.len() < JUDGED, preview.next_row()) {
        values.extend(layout.samples.includes(row).then(|| read(row)).flatten());
    }
    values
}

pub(super) fn time_unit(preview: Table, layout: &Layout, facts: &mut Facts) -> TimeUnit {
    let times = first_values(preview, layout, |row| row.number(layout.time).ok()?);
    let mut steps: Vec<f64> =
        times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0).collect();
    steps.sort_by(f64::total_cmp);
    let Some(&step) = steps.get(steps.len() / 2) else {
        return TimeUnit::Milliseconds;
    };
    let unit = TimeUnit::of_step(step);
    let name = format!("{unit:?}").to_lowercase();
    facts.notes.push(format!(
        "the times have no unit, and their steps look like {name}; if not, give --time-unit"
    ));
    unit
}

pub(super) fn units(preview: Table, layout: &Layout, facts: &mut Facts) -> Units {
    let means_lost = |[x, y]: [f64; 2]| x == y && marks_loss(x, Units::Pixels);
    let places = first_values(preview, layout, |row| layout.eyes.read(row, means_lost).ok()?);
    let small = places.iter().filter(|place| place.iter().all(|value| value.abs() <= 1.5)).count();
    let has_decimals = places.iter().flatten().any(|value| value.fract() != 0.0);
    if !has_decimals || small * 10 < places.len() * 9 {
        let in_corner = places.iter().flatten().all(|value| value.abs() <= MOST_DEGREES);
        if has_decimals && in_corner {
            let note = "the positions have no unit and were taken as pixels, yet they start in the \
                        screen's top left corner; if they are degrees, give --units deg";
            facts.notes.push(note.into());
        }
        return Units::Pixels;
    }
    facts.notes.push(
        "the positions have no unit, and look like fractions of the screen; if not, give --units"
            .into(),
    );
    Units::Fractions
}
