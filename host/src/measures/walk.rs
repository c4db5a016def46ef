//! Reads a file trial by trial, and matches each trial with its regions.

use std::collections::HashMap;

use tacit_core::gaze::{Classifier, Detector, Sample};
use tacit_files::{TextError, listed};

use super::trial::Trial;
use super::{Key, Measures, Plan};
use crate::recording::{Error, Labels, Recording, Summary};

/// A clock that falls by more than this has started again, as a detector takes it too.
const MAX_STEP_BACK_US: i64 = 100_000;

pub fn measure(plan: &Plan, mut recording: Recording) -> Result<Measures, Error> {
    let mut file = File {
        plan,
        finders: Finders::new(plan, &recording),
        trial: None,
        between_trials: Vec::new(),
        has_gaps: false,
        repeats: HashMap::new(),
        measures: Measures::default(),
    };
    let mut summary = Summary::default();
    file.measures.notes.extend(recording.assumption());
    while recording.has_segment() {
        recording.check_not_interleaved()?;
        summary.begin_segment(&recording);
        file.begin_segment(&recording);
        let segment = recording.segment();
        while let Some(sample) = recording.next_in(segment).transpose()? {
            summary.add(sample);
            file.add(sample, &recording)?;
        }
    }
    file.end_trial(&recording);
    file.measures.notes.extend(recording.remarks(&summary));
    file.finish(&recording)
}

struct File<'a> {
    plan: &'a Plan<'a>,
    finders: Finders,
    /// With the stimulus or trial whose regions it has.
    trial: Option<(Trial<'a>, Option<&'a str>)>,
    /// What lies outside every trial, which counts only in a file that turns out to have none.
    between_trials: Vec<(Trial<'a>, Option<&'a str>)>,
    has_gaps: bool,
    repeats: HashMap<Key, u32>,
    measures: Measures,
}

impl<'a> File<'a> {
    fn begin_segment(&mut self, recording: &Recording) {
        let Some((trial, _)) = &mut self.trial else { return };
        self.finders.flush(trial);
        trial.pause();
        let is_same_screen = trial.screen == recording.screen();
        if trial.labels != *recording.labels() || !is_same_screen {
            self.end_trial(recording);
        }
        // What they have learnt of the tracker's noise holds for the next trial of one recording.
        if !recording.continues_clock() || !is_same_screen {
            self.finders = Finders::new(self.plan, recording);
        }
    }

    #[inline]
    fn add(&mut self, sample: Sample, recording: &Recording) -> Result<(), Error> {
        let restarts =
            |trial: &Trial| trial.latest_us.saturating_sub(sample.time_us) > MAX_STEP_BACK_US;
        if self.trial.as_ref().is_some_and(|(trial, _)| restarts(trial)) {
            self.end_trial(recording);
        }
        let (trial, _) = match &mut self.trial {
            Some(trial) => trial,
            none => none.insert(begin_trial(self.plan, recording, sample.time_us)?),
        };
        trial.add_sample(sample, recording.pupil());
        self.finders.detector.push(sample).for_each(|event| trial.add_event(event));
        self.finders.classifier.push(sample).for_each(|movement| trial.add_movement(movement));
        Ok(())
    }

    #[cold]
    fn end_trial(&mut self, recording: &Recording) {
        let Some((mut trial, owner)) = self.trial.take() else { return };
        self.finders.flush(&mut trial);
        if trial.labels.trial.as_deref() != Some("") {
            self.between_trials.clear();
            return self.write(&trial, owner, recording);
        }
        self.has_gaps = true;
        if self.measures.shown.is_empty() {
            self.between_trials.push((trial, owner));
        }
    }

    fn write(&mut self, trial: &Trial, owner: Option<&str>, recording: &Recording) {
        let labels = trial.labels.clone();
        if labels.stimulus.as_deref().is_some_and(|it| !it.is_empty()) {
            self.drop_lead_in(&labels);
        }
        let name = labels.showing().unwrap_or_default().to_owned();
        self.measures.shown.push((name, owner.map(String::from)));
        if self.plan.stimulus.is_some() && owner != self.plan.stimulus {
            return;
        }
        let by_stimulus = self.plan.areas.is_some_and(|areas| areas.need_stimuli());
        let mut key = Key {
            file: recording.path().display().to_string(),
            recording: labels.recording.unwrap_or_default(),
            trial: labels.trial.unwrap_or_default(),
            stimulus: labels
                .stimulus
                .or(owner.filter(|_| by_stimulus).map(String::from))
                .unwrap_or_default(),
            repeat: 0,
        };
        key.repeat = *self.repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        let (row, regions) = trial.rows(key, recording.pupil_unit().unwrap_or_default());
        self.measures.trials.push(row);
        self.measures.regions.extend(regions);
    }

    /// Takes back the rows of the time in this trial before its stimulus came.
    fn drop_lead_in(&mut self, labels: &Labels) {
        let is_lead_in = |key: &Key| {
            let names =
                [&labels.recording, &labels.trial].map(|it| it.as_deref().unwrap_or_default());
            key.stimulus.is_empty()
                && !key.trial.is_empty()
                && [&*key.recording, &*key.trial] == names
        };
        if let Some(lead_in) = self.measures.trials.pop_if(|row| is_lead_in(&row.key)) {
            while self.measures.regions.pop_if(|row| row.key == lead_in.key).is_some() {}
            self.measures.shown.pop();
        }
    }

    fn finish(mut self, recording: &Recording) -> Result<Measures, Error> {
        if self.has_gaps && self.between_trials.is_empty() {
            self.measures.notes.push("the samples outside every trial were left out".into());
        }
        for (trial, owner) in std::mem::take(&mut self.between_trials) {
            self.write(&trial, owner, recording);
        }
        let shown = &mut self.measures.shown;
        shown.retain(|(name, owner)| !name.is_empty() || owner.is_some());
        let Some(areas) = self.plan.areas.filter(|areas| areas.are_divided()) else {
            return Ok(self.measures);
        };
        if shown.iter().any(|(_, owner)| owner.is_some()) {
            return Ok(self.measures);
        }
        let has = match listed(shown.iter().map(|(name, _)| name)) {
            none if none.is_empty() => "names no stimulus or trial".into(),
            names => format!("shows only {names}"),
        };
        let problem = format!(
            "it {has}, and the regions in {} are for {}; give their column with --stimulus-column \
             or --trial-column, or the one that it shows with --stimulus",
            areas.path().display(),
            listed(areas.owners())
        );
        Err(Error(TextError::new(recording.path(), None, problem)))
    }
}

#[cold]
fn begin_trial<'a>(
    plan: &Plan<'a>,
    recording: &Recording,
    start_us: i64,
) -> Result<(Trial<'a>, Option<&'a str>), Error> {
    let (labels, screen) = (recording.labels(), recording.screen());
    let owner = plan.areas.and_then(|areas| areas.owner_or(labels, plan.stimulus));
    // Outside the trials, a file may not have said yet what its screen is.
    if let Some(areas) = plan.areas.filter(|_| labels.trial.as_deref() != Some("")) {
        recording.check_fit(areas, owner)?;
    }
    Ok((Trial::new(plan, owner, labels.clone(), screen, start_us), owner))
}

struct Finders {
    detector: Detector,
    classifier: Classifier,
}

impl Finders {
    fn new(plan: &Plan, recording: &Recording) -> Self {
        let screen = recording.screen();
        Self { detector: Detector::new(screen, plan.settings), classifier: Classifier::new(screen) }
    }

    fn flush(&mut self, trial: &mut Trial) {
        self.detector.flush().for_each(|event| trial.add_event(event));
        self.classifier.flush().for_each(|movement| trial.add_movement(movement));
    }
}
