//! The messages that an experiment logs among its samples: trials, pictures and the screen.

use tacit_files::column_key;

use super::Options;
use super::geometry::numbers_in;
use super::metadata::Metadata;

const PICTURES: [&str; 8] = [".bmp", ".gif", ".jpeg", ".jpg", ".png", ".avi", ".mp4", ".wmv"];

/// Follows trials through messages. Where none names a trial, each block of recording is one.
#[derive(Default)]
pub(super) struct Messages {
    names_trials: bool,
    reads_pictures: bool,
    blocks: u64,
    trials: u64,
    last_id: String,
    /// How many trials in a row have had `last_id`.
    repeats: u64,
    is_in_trial: bool,
}

impl Messages {
    /// `names_trials` says whether the start of the file has a message that begins a trial.
    pub(super) fn new(names_trials: bool, options: &Options, metadata: &mut Metadata) -> Self {
        let labels = &mut metadata.edit_context().labels;
        if names_trials {
            labels.trial = Some(String::new());
        }
        let reads_pictures = options.reads_stimuli && labels.stimulus.is_none();
        Self { names_trials, reads_pictures, ..Self::default() }
    }

    pub(super) fn begin_block(&mut self, metadata: &mut Metadata) {
        let context = metadata.edit_context();
        context.breaks += 1;
        self.blocks += 1;
        if !self.names_trials {
            context.labels.trial = Some(self.blocks.to_string());
        }
    }

    pub(super) fn end_block(&mut self, metadata: &mut Metadata) {
        metadata.edit_context().breaks += 1;
        self.is_in_trial = false;
    }

    /// A trial with no `id` gets its number, and one with the last one's gets a count after it.
    pub(super) fn begin_trial(&mut self, id: &str, metadata: &mut Metadata) {
        let id = id.trim().to_owned();
        if self.is_in_trial && id == self.last_id && !id.is_empty() {
            return;
        }
        self.trials += 1;
        self.repeats = if id == self.last_id { self.repeats + 1 } else { 1 };
        let label = match self.repeats {
            _ if id.is_empty() => self.trials.to_string(),
            1 => id.clone(),
            repeats => format!("{id} ({repeats})"),
        };
        (self.last_id, self.is_in_trial, self.names_trials) = (id, true, true);
        self.set_trial(label, metadata);
    }

    pub(super) fn end_trial(&mut self, metadata: &mut Metadata) {
        self.is_in_trial = false;
        if self.names_trials {
            self.set_trial(String::new(), metadata);
        }
    }

    fn set_trial(&self, label: String, metadata: &mut Metadata) {
        let labels = &mut metadata.edit_context().labels;
        labels.trial = Some(label);
        if self.reads_pictures {
            labels.stimulus = None;
        }
    }

    /// Takes the name of a picture's file in `text` as the stimulus.
    pub(super) fn read_picture(&self, text: &str, metadata: &mut Metadata) {
        let is_picture = |word: &&str| PICTURES.iter().any(|it| word.to_lowercase().ends_with(it));
        if self.reads_pictures
            && let Some(name) = text.split([' ', '\t', '/', '\\']).find(is_picture)
        {
            metadata.edit_context().labels.stimulus = Some(name.to_owned());
        }
    }

    /// Follows the trials that PyGaze and OpenSesame log.
    pub(super) fn read_pygaze_trials(&mut self, text: &str, metadata: &mut Metadata) {
        if let Some(id) = trial_begun_by(text) {
            return self.begin_trial(id, metadata);
        }
        match column_key(text).trim_end_matches(|c: char| c.is_ascii_digit()) {
            "startrecording" => self.begin_block(metadata),
            "stoprecording" => self.end_block(metadata),
            "stoptrial" | "endtrial" | "trialend" | "trialstop" => self.end_trial(metadata),
            _ => {}
        }
    }
}

/// If `text` is a message such as `start_trial 7`, whatever follows those two words.
pub(super) fn trial_begun_by(text: &str) -> Option<&str> {
    let after = |text: &'_ str, word: &str| {
        let start = text.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word))?;
        Some(text.len() - text[start.len()..].trim_start_matches(['_', ' ', ':']).len())
    };
    [["start", "trial"], ["trial", "start"], ["trial", "id"]].into_iter().find_map(|[one, two]| {
        let rest = &text[after(text, one)?..];
        let at = after(rest, two)?;
        // `trial started` and `trial_start_time` are other messages.
        let id = &rest[at..];
        let is_word = id.starts_with(char::is_alphabetic) && !rest[..at].ends_with([' ', ':']);
        (!is_word).then_some(id)
    })
}

/// Reads the screen or the rate from a line such as `display resolution: 1024x768`.
pub(super) fn read_setup(text: &str, metadata: &mut Metadata) {
    let (name, values) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let known = metadata.context().geometry;
    let size = |size: [f64; 2]| Some(size.map(|side| side.round() as u32));
    let mut geometry = known;
    match (column_key(name).as_str(), &numbers_in(values)[..]) {
        ("recordingresolution" | "calibrationarea" | "displayresolution", &[width, height]) => {
            geometry.size_px = size([width, height]);
        }
        ("stimulusdimensionmm", &[width, height]) => geometry.size_mm = size([width, height]),
        // PyGaze logs a default size if the experiment gave none, which another shape betrays.
        ("displaysizeincm", &[width, height]) => {
            let stretch = |[x, y]: [u32; 2]| f64::from(x) * height / (f64::from(y) * width);
            if known.size_px.is_none_or(|px| (0.9..1.1).contains(&stretch(px))) {
                geometry.size_mm = size([width * 10.0, height * 10.0]);
            }
        }
        ("headdistancemm", &[distance]) => geometry.distance_mm = Some(distance.round() as u32),
        ("samplerate", &[rate]) => metadata.rate_hz = Some(rate),
        _ => {}
    }
    if geometry != known {
        metadata.edit_context().geometry = geometry;
    }
}
