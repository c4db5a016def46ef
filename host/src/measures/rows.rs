//! The rows of a study's two tables. Their fields are the tables' columns.

use serde::Serialize;

/// Which trial a row is of. What a file does not name is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// The file, as it was named.
    pub file: String,
    /// The participant, session and recording, as far as the file names them.
    pub recording: String,
    /// The trial's label.
    pub trial: String,
    /// What was on the screen, if the regions or the options asked for that.
    pub stimulus: String,
    /// 1, or more where the same labels come again later in the file or its clock starts again.
    pub repeat: u32,
}

impl Key {
    /// The columns that both tables start with.
    pub const COLUMNS: &[&str] = &["file", "recording", "trial", "stimulus", "repeat"];
}

/// The looks at one region in one trial. Only what lies within the window counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RegionRow {
    /// The trial.
    #[serde(flatten)]
    pub key: Key,
    /// The region's name.
    pub region: String,
    /// The time of the fixations on it.
    pub dwell_ms: f64,
    /// That, as a share of the time of all the trial's fixations, on a region or not.
    pub share: Option<f64>,
    /// Their number.
    pub fixations: u64,
    /// The time from the start of the window to the first.
    pub first_fixation_ms: Option<f64>,
    /// The time of those in the first visit.
    pub first_pass_ms: Option<f64>,
    /// The arrivals. A fixation elsewhere, a second without one, or a stop of the tracker ends a visit.
    pub visits: u64,
    /// The mean size of the pupil over the samples in those fixations.
    pub mean_pupil: Option<f64>,
    /// [Its unit](crate::recording::Recording::pupil_unit), or nothing if the file gives none.
    pub pupil_unit: &'static str,
    /// The trial's [`loss`](TrialRow::loss), which tells no gaze from gaze elsewhere.
    pub loss: f64,
}

impl RegionRow {
    /// The columns after the [`Key`]'s.
    pub const COLUMNS: &[&str] = &[
        "region",
        "dwell_ms",
        "share",
        "fixations",
        "first_fixation_ms",
        "first_pass_ms",
        "visits",
        "mean_pupil",
        "pupil_unit",
        "loss",
    ];
}

/// The quality of one trial, and its eye movements. Only what lies within the window counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TrialRow {
    /// The trial.
    #[serde(flatten)]
    pub key: Key,
    /// The time of its first sample, on the file's own clock.
    pub start_ms: f64,
    /// How long the tracker ran.
    pub duration_ms: f64,
    /// The samples in the file.
    pub samples: u64,
    /// The share of samples that are lost, or [left out](crate::recording::Summary::missing). It is 1 if there are none.
    pub loss: f64,
    /// The root mean square of the steps from sample to sample within fixations.
    pub precision_deg: Option<f64>,
    /// The fixations, on a region or not.
    pub fixations: u64,
    /// Their mean length.
    pub mean_fixation_ms: Option<f64>,
    /// The blinks that began.
    pub blinks: u64,
    /// The saccades that began.
    pub saccades: u64,
    /// Their mean amplitude.
    pub mean_saccade_deg: Option<f64>,
    /// The mean size of the pupil over the samples in which the eyes were seen.
    pub mean_pupil: Option<f64>,
    /// [Its unit](crate::recording::Recording::pupil_unit), or nothing if the file gives none.
    pub pupil_unit: &'static str,
}

impl TrialRow {
    /// The columns after the [`Key`]'s.
    pub const COLUMNS: &[&str] = &[
        "start_ms",
        "duration_ms",
        "samples",
        "loss",
        "precision_deg",
        "fixations",
        "mean_fixation_ms",
        "blinks",
        "saccades",
        "mean_saccade_deg",
        "mean_pupil",
        "pupil_unit",
    ];
}

pub(super) fn ms(time_us: i64) -> f64 {
    time_us as f64 / 1e3
}

/// To four decimals, which is finer than any tracker measures.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
