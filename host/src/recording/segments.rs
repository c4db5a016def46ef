//! Follows the recordings and trials of a file, and selects those that the user asked for.

use std::collections::{HashMap, HashSet};

use tacit_files::excerpt;

use super::metadata::Context;
use super::units::RawSample;
use super::{Labels, Options};

const MAX_RECORDINGS: usize = 100_000;
const MAX_LABEL_BYTES: usize = 1_000;
/// A recording that comes back this soon after its last sample was never paused.
const MAX_INTERRUPTION_US: u64 = 100_000;
const MAX_CHOICES_SHOWN: usize = 20;

/// The segment that the reader is in, and what it remembers of earlier ones.
#[derive(Default)]
pub(super) struct Segments {
    /// From 1, once a sample has been read.
    pub(super) number: u64,
    /// That of the last sample given, whereas the parser's may be a row ahead.
    pub(super) context: Context,
    pub(super) part: usize,
    pub(super) continues_clock: bool,
    /// The line at which this segment resumed one that other rows had interrupted.
    pub(super) interleaved_at: Option<u64>,
    /// Whether the options select the rows being read.
    pub(super) is_wanted: bool,
    pub(super) last_sample_us: i64,
    /// The number of every recording met, and those that were selected, with their names.
    pub(super) parts: HashMap<String, usize>,
    named_parts: HashSet<usize>,
    pub(super) names: Vec<String>,
    /// The time at which each recording's trial was left for another.
    left_at_us: HashMap<(usize, Option<String>), i64>,
    /// The first trials that were passed over, to offer if none is selected.
    other_trials: Vec<String>,
}

impl Segments {
    /// Moves on to the row `first`, which has this context, and says whether it begins a segment.
    pub(super) fn enter(
        &mut self,
        context: Context,
        first: RawSample,
        options: &Options,
    ) -> Result<bool, String> {
        let Labels { recording, trial, stimulus } = &context.labels;
        let name = recording.clone().unwrap_or_default();
        let part = self.parts.get(&name).copied().unwrap_or(self.parts.len());
        let longest = [recording, trial, stimulus].into_iter().flatten().map(String::len).max();
        if part >= MAX_RECORDINGS || longest > Some(MAX_LABEL_BYTES) {
            return Err(format!(
                "the limits are {MAX_RECORDINGS} recordings in a file and {MAX_LABEL_BYTES} bytes in \
                 a name; check the columns that name them, or give --recording-column or --trial-column"
            ));
        }
        self.is_wanted = self.selects(&name, part, trial.as_ref(), options);
        self.parts.insert(name, part);
        if !self.is_wanted || (context == self.context && self.number > 0) {
            return Ok(false);
        }
        if self.named_parts.insert(part) {
            self.names.extend(recording.clone());
        }
        if self.number > 0 {
            self.note_interleaving(part, trial, first);
            self.continues_clock = part == self.part && first.time_us > self.last_sample_us;
        }
        (self.context, self.part, self.number) = (context, part, self.number + 1);
        Ok(true)
    }

    fn selects(
        &mut self,
        name: &str,
        part: usize,
        trial: Option<&String>,
        options: &Options,
    ) -> bool {
        let is_named = |only: &String| only == name || name.split(" / ").any(|part| part == only);
        let has_number = name.split(" / ").any(|part| part.parse::<u64>().is_ok());
        let is_numbered = |only: &String| !has_number && only.parse() == Ok(part + 1);
        if !options.only.as_ref().is_none_or(|only| is_named(only) || is_numbered(only)) {
            return false;
        }
        let is_selected = options.trial.is_none() || options.trial.as_ref() == trial;
        if !is_selected && self.other_trials.len() < MAX_CHOICES_SHOWN {
            let is_new = |trial: &&String| !trial.is_empty() && !self.other_trials.contains(trial);
            self.other_trials.extend(trial.filter(is_new).cloned());
        }
        is_selected
    }

    fn note_interleaving(&mut self, part: usize, trial: &Option<String>, first: RawSample) {
        let (left, entered) =
            ((self.part, self.context.labels.trial.clone()), (part, trial.clone()));
        self.interleaved_at = None;
        if left == entered {
            return;
        } else if self.left_at_us.len() == MAX_RECORDINGS {
            self.left_at_us.clear();
        }
        let resumes = self.left_at_us.remove(&entered).is_some_and(|left_us| {
            first.time_us >= left_us && first.time_us.abs_diff(left_us) <= MAX_INTERRUPTION_US
        });
        self.interleaved_at = (resumes && trial.as_deref() != Some("")).then_some(first.line);
        self.left_at_us.insert(left, self.last_sample_us);
    }

    /// Why no sample was selected, in a file whose last row had these `labels`.
    pub(super) fn why_none(&self, labels: &Labels, options: &Options) -> String {
        let mut parts: Vec<_> = self.parts.iter().map(|(name, part)| (part + 1, name)).collect();
        parts.sort();
        parts.truncate(MAX_CHOICES_SHOWN);
        let quoted = |name: &String| excerpt(name.as_bytes());
        let parts = parts.iter().map(|(number, name)| format!("{number} {}", quoted(name)));
        let trials: Vec<_> = self.other_trials.iter().map(quoted).collect();
        let has_rows = !self.parts.is_empty();
        match (&options.only, &options.trial) {
            (_, Some(trial)) if !trials.is_empty() => {
                format!("there is no trial {trial:?}; choose from {}", trials.join(", "))
            }
            (_, Some(_)) if has_rows && labels.trial.is_none() => {
                "it has no trials, so --trial can do nothing; name their column with --trial-column"
                    .into()
            }
            (Some(_), _) if has_rows && labels.recording.is_none() => {
                "it names no recordings, so --recording can do nothing; name their column with \
                 --recording-column"
                    .into()
            }
            (Some(only), _) if has_rows => {
                let parts = parts.collect::<Vec<_>>().join(", ");
                format!("there is no recording {only:?}; choose from {parts}")
            }
            _ => "there are no gaze samples in it; export it again with its raw samples".into(),
        }
    }
}
