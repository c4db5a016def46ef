//! A study's tables: the usual measures for each trial and region, and each trial's quality.
//!
//! ```
//! use tacit_host::measures::Plan;
//! use tacit_host::recording::{self, Areas, Options};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("regions.csv");
//! std::fs::write(&path, "name,x,y,radius\nface,960,540,100\n")?;
//! let areas = Areas::read(&path)?;
//! let mut plan = Plan::default();
//! plan.areas = Some(&areas);
//!
//! let rows: String = (0..50).map(|tick| format!("{},960,540,3.5\n", tick * 10)).collect();
//! let file = std::io::Cursor::new(format!("t_ms,x,y,pupil\n{rows}"));
//! let measures = plan.measure(recording::read("p01.csv", file, &plan.options(Options::default()))?)?;
//! let face = &measures.regions[0];
//! assert_eq!((face.dwell_ms, face.fixations, face.mean_pupil), (490.0, 1, Some(3.5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod regions;
mod rows;
mod running;
mod stays;
mod study;
#[cfg(test)]
mod tests;
mod trial;
mod walk;

use std::ops::RangeInclusive;

pub use rows::{Key, RegionRow, TrialRow};
pub use study::Study;
use tacit_core::gaze::Settings;

use crate::recording::{Areas, Error, Options, Recording};

/// What to measure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<'a> {
    /// The regions. Without them there is only the table of trials.
    pub areas: Option<&'a Areas>,
    /// Measures only this [owner](Areas::owner_named) of regions. A file that names no stimulus is
    /// taken to show it throughout.
    pub stimulus: Option<&'a str>,
    /// How fixations are found.
    pub settings: Settings,
    /// How far a fixation may miss a region and still count, in thousandths of a degree.
    pub tolerance_mdeg: u32,
    /// The part of each trial that counts, in microseconds from its first sample.
    pub window_us: RangeInclusive<i64>,
}

impl Default for Plan<'_> {
    fn default() -> Self {
        Self {
            areas: None,
            stimulus: None,
            settings: Settings::DEFAULT,
            tolerance_mdeg: 0,
            window_us: 0..=i64::MAX,
        }
    }
}

impl Plan<'_> {
    /// The `options` that a recording must be opened with, to give all that is measured.
    pub fn options(&self, mut options: Options) -> Options {
        options.reads_pupil = true;
        options.reads_stimuli |= self.areas.is_some_and(Areas::need_stimuli);
        options
    }

    /// Reads a recording to its end. Memory grows with the rows of the result, not with the samples.
    pub fn measure(&self, recording: Recording) -> Result<Measures, Error> {
        walk::measure(self, recording)
    }
}

/// The rows that one file gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measures {
    /// One for each trial and region, looked at or not.
    pub regions: Vec<RegionRow>,
    /// One for each trial.
    pub trials: Vec<TrialRow>,
    /// What was assumed, guessed or passed over, for the user to know.
    pub notes: Vec<String>,
    /// The stimuli or trials that were shown, each with its name among the regions if it is there.
    shown: Vec<(String, Option<String>)>,
}
