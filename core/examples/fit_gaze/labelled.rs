//! Folders of recordings that people labelled, and what the rules find in them.

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::gaze::fitted::NOTED;
use crate::gaze::{Classifier, Detector, EyeMovementKind, Sample, Screen, Settings};

pub const FIXATION: u8 = 1;
pub const SACCADE: u8 = 2;
pub const PURSUIT: u8 = 4;
pub const BLINK: u8 = 5;
/// The wobble after a saccade, and what a coder could not tell.
const UNSCORED: [u8; 2] = [3, 6];

/// The same recordings at one rate and noise.
pub struct Quality {
    pub folder: PathBuf,
    /// How much it counts in the fit. With 0 it is only scored.
    pub weight: f64,
    pub recordings: Vec<Recording>,
}

pub struct Recording {
    pub file: String,
    pub person: String,
    screen: Screen,
    pub samples: Vec<Sample>,
    /// What each of two coders made of each sample.
    pub labels: Vec<[u8; 2]>,
}

/// A label, and the first and last time that have it.
pub type Found = (u8, [i64; 2]);

impl Quality {
    /// From `WEIGHT:FOLDER`.
    pub fn read(argument: &str) -> Result<Self, Box<dyn Error>> {
        let (weight, folder) = argument.split_once(':').ok_or("give WEIGHT:FOLDER")?;
        let folder = PathBuf::from(folder);
        let geometry = fs::read_to_string(folder.join("geometry.csv"))?;
        let recordings = geometry.lines().skip(1).map(|row| Recording::read(&folder, row));
        Ok(Self {
            weight: weight.parse()?,
            recordings: recordings.collect::<Result<_, _>>()?,
            folder,
        })
    }
}

impl Recording {
    fn read(folder: &Path, geometry: &str) -> Result<Self, Box<dyn Error>> {
        let [file, width_px, height_px, width, height, distance, _rate] = cells(geometry)?;
        let size_px = [width_px.parse()?, height_px.parse()?];
        let screen = Screen::new(size_px, [width.parse()?, height.parse()?], distance.parse()?)?;
        let person = file.split('_').nth(1).ok_or("a file is named SET_PERSON_...")?.into();
        let (mut samples, mut labels) = (Vec::new(), Vec::new());
        for row in fs::read_to_string(folder.join(file))?.lines().skip(1) {
            let [time, x, y, first, second] = cells(row)?;
            let point = if x.is_empty() { None } else { screen.point_at(x.parse()?, y.parse()?) };
            samples.push(Sample::new((time.parse::<f64>()? * 1e3).round() as i64, point));
            labels.push([first.parse()?, second.parse()?]);
        }
        Ok(Self { file: file.into(), person, screen, samples, labels })
    }

    /// The samples from one time to another, both included.
    pub fn between(&self, [first, last]: [i64; 2]) -> Range<usize> {
        self.samples.partition_point(|it| it.time_us < first)
            ..self.samples.partition_point(|it| it.time_us <= last)
    }

    pub fn is_scored(&self, sample: usize) -> bool {
        !self.labels[sample].iter().any(|label| UNSCORED.contains(label))
    }

    /// Leaves the terms of each smooth piece in [`NOTED`].
    pub fn eye_movements(&self) -> Vec<Found> {
        NOTED.with_borrow_mut(Vec::clear);
        let (mut classifier, mut found) = (Classifier::new(self.screen), Vec::new());
        self.samples.iter().for_each(|&sample| found.extend(classifier.push(sample)));
        found.extend(classifier.flush());
        let label = |kind| match kind {
            EyeMovementKind::Fixation => FIXATION,
            EyeMovementKind::Saccade => SACCADE,
            EyeMovementKind::Pursuit => PURSUIT,
            EyeMovementKind::Blink => BLINK,
        };
        found.iter().map(|it| (label(it.kind), [it.start_us, it.end_us])).collect()
    }

    pub fn fixations(&self) -> Vec<Found> {
        let (mut detector, mut found) = (Detector::new(self.screen, Settings::DEFAULT), Vec::new());
        for &sample in &self.samples {
            found.extend(detector.push(sample).filter_map(|event| event.ended()));
        }
        found.extend(detector.flush().filter_map(|event| event.ended()));
        found.iter().map(|it| (FIXATION, [it.start_us, it.end_us])).collect()
    }
}

fn cells<const N: usize>(row: &str) -> Result<[&str; N], String> {
    let cells: Vec<_> = row.split(',').collect();
    cells.try_into().map_err(|_| format!("expected {N} cells in {row:?}"))
}
