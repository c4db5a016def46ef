//! Opens any file of gaze, and gives its samples in Tacit's convention.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use tacit_core::gaze::{Sample, Screen};
use tacit_files::{Lines, TextError, excerpt};

use super::checks::{self, Coverage};
use super::formats::Parser;
use super::metadata::{Context, Metadata};
use super::units::{Mapping, RawSample};
use super::{Error, Format, Geometry, Labels, Options, TimeUnit, Units};

const MAX_RECORDINGS: usize = 100_000;
const MAX_LABEL_BYTES: usize = 1_000;
/// A recording that comes back this soon after its last sample was never paused.
const MAX_INTERRUPTION_US: u64 = 100_000;
const MAX_CHOICES_SHOWN: usize = 20;

/// Opens a file of gaze in any [`Format`], gzipped or not. A file with no samples is refused.
pub fn open(path: impl AsRef<Path>) -> Result<Recording, Error> {
    open_with(path, &Options::default())
}

/// As [`open`], with what the file does not say.
pub fn open_with(path: impl AsRef<Path>, options: &Options) -> Result<Recording, Error> {
    Lines::open(path.as_ref()).and_then(|lines| Recording::new(lines, options)).map_err(Error)
}

/// As [`open_with`], from a stream that errors call `name`.
pub fn read(
    name: impl AsRef<Path>,
    stream: impl Read + Send + 'static,
    options: &Options,
) -> Result<Recording, Error> {
    Lines::from_reader(name, stream).and_then(|lines| Recording::new(lines, options)).map_err(Error)
}

/// An open file of gaze: an iterator over its samples, which ends after an error. Its last item is
/// an error if the samples as a whole contradict the units, origin or screen that they were read by.
///
/// The samples come in *segments*: runs of one recording, trial and stimulus in which the tracker
/// was not stopped. [`segment`](Self::segment), [`labels`](Self::labels), [`part`](Self::part) and
/// [`screen`](Self::screen) describe the last sample read, or the first before any has been.
pub struct Recording {
    path: PathBuf,
    options: Options,
    parser: Parser,
    metadata: Metadata,
    /// That of the last sample read, whereas the parser's may be a row ahead.
    context: Context,
    screen: Screen,
    mapping: Mapping,
    /// Whether the options select the rows being read.
    is_wanted: bool,
    parts: HashMap<String, usize>,
    named_parts: HashSet<usize>,
    names: Vec<String>,
    part: usize,
    segment: u64,
    /// The time at which each recording's trial was left for another.
    left_at_us: HashMap<(usize, Option<String>), i64>,
    /// The line at which this segment resumed one that other rows had interrupted.
    interleaved_at: Option<u64>,
    continues_clock: bool,
    /// The first trials that were passed over, to offer if none is selected.
    other_trials: Vec<String>,
    coverage: Coverage,
    rows: u64,
    last_row_us: i64,
    last_sample_us: i64,
    /// A row that was read to check the one before it.
    ahead: Option<RawSample>,
    /// The first sample of a segment, read but not yet given.
    waiting: Option<Sample>,
    has_ended: bool,
}

impl Recording {
    fn new(mut lines: Lines, options: &Options) -> Result<Self, TextError> {
        let (path, is_json) = (lines.path().to_owned(), starts_like_json(lines.peek()?));
        Self::start(lines, options).map_err(|error| match is_json {
            true => {
                let problem = "it is JSON, which is not read; save its samples as a table with a \
                               time, an x and a y column";
                TextError::new(&path, None, problem)
            }
            false => error,
        })
    }

    fn start(lines: Lines, options: &Options) -> Result<Self, TextError> {
        let path = lines.path().to_owned();
        let (parser, metadata) = Parser::recognise(lines, options)?;
        let mut recording = Self {
            path,
            options: options.clone(),
            parser,
            context: Context::default(),
            screen: Screen::DESK,
            mapping: metadata.axes.on(Screen::DESK),
            metadata,
            is_wanted: true,
            parts: HashMap::new(),
            named_parts: HashSet::new(),
            names: Vec::new(),
            part: 0,
            segment: 0,
            left_at_us: HashMap::new(),
            interleaved_at: None,
            continues_clock: false,
            other_trials: Vec::new(),
            coverage: Coverage::default(),
            rows: 0,
            last_row_us: 0,
            last_sample_us: 0,
            ahead: None,
            waiting: None,
            has_ended: false,
        };
        recording.waiting = Some(recording.read_sample()?.ok_or_else(|| recording.emptiness())?);
        Ok(recording)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its kind.
    pub fn format(&self) -> Format {
        self.metadata.format
    }

    /// The columns that are read, each as its role, such as `time` or `x`, and its name.
    pub fn columns(&self) -> &[(&'static str, String)] {
        &self.metadata.columns
    }

    /// The unit of its times, unless they are dates or come from a rate.
    pub fn time_unit(&self) -> Option<TimeUnit> {
        self.metadata.time_unit
    }

    /// The unit of its positions.
    pub fn units(&self) -> Units {
        self.metadata.axes.units
    }

    /// Where its positions are 0, 0, such as `top-left` or `centre`.
    pub fn origin(&self) -> &'static str {
        self.metadata.axes.origin_name()
    }

    /// Whether its y grows upwards.
    pub fn y_is_up(&self) -> bool {
        self.metadata.axes.y_is_up()
    }

    /// The rate that it claims, if it does.
    pub fn stated_rate_hz(&self) -> Option<f64> {
        self.metadata.rate_hz
    }

    /// As much of the screen as the options and the file give.
    pub fn geometry(&self) -> Geometry {
        self.options.geometry.or(self.context.geometry)
    }

    /// The geometry from which another reader makes the same screen. A scene camera's view is not
    /// stated by the file, but must not be taken for a desk.
    pub(crate) fn geometry_to_pass_on(&self) -> Geometry {
        let known = self.geometry();
        if known.screen() == Ok(self.screen) { known } else { self.screen.into() }
    }

    /// The screen in use: [`geometry`](Self::geometry), with the rest assumed.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The number of the present recording in the file, from 0.
    pub fn part(&self) -> usize {
        self.part
    }

    /// Its name, if the file has columns that name recordings.
    pub fn name(&self) -> Option<&str> {
        self.labels().recording.as_deref()
    }

    /// The names of the recordings read so far, in order. It is empty if the file names none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of the present segment, from 1. No fixation should span two.
    pub fn segment(&self) -> u64 {
        self.segment
    }

    /// Its recording, trial and stimulus.
    pub fn labels(&self) -> &Labels {
        &self.context.labels
    }

    /// Whether it is of the same recording as the segment before, and goes on with its clock.
    pub fn continues_clock(&self) -> bool {
        self.continues_clock
    }

    /// Whether a segment has been read as far as its first sample, which comes next.
    pub fn has_segment(&self) -> bool {
        self.waiting.is_some()
    }

    /// The samples up to the end of the present segment. Afterwards this describes the next
    /// segment, if it [has one](Self::has_segment).
    pub fn rest_of_segment(&mut self) -> impl Iterator<Item = Result<Sample, Error>> {
        let segment = self.segment;
        iter::from_fn(move || self.next_in(segment))
    }

    #[inline]
    pub(super) fn next_in(&mut self, segment: u64) -> Option<Result<Sample, Error>> {
        match self.next() {
            Some(Ok(sample)) if self.segment != segment => {
                self.waiting = Some(sample);
                None
            }
            other => other,
        }
    }

    /// Refuses a segment that only resumes a recording among the rows of another, since every
    /// fixation would be cut to pieces.
    pub fn check_not_interleaved(&self) -> Result<(), Error> {
        let problem = "the rows of several recordings or trials are interleaved; sort them by \
                       recording, trial and time, or read one with --recording or --trial";
        self.interleaved_at
            .map_or(Ok(()), |line| Err(Error(TextError::new(&self.path, Some(line), problem))))
    }

    /// Checks the axes against the first `samples`, for a reader that cannot wait for the end. A
    /// bad row is left for the real reading to report.
    pub(crate) fn check_start(mut self, samples: usize) -> Result<(), Error> {
        self.by_ref().take(samples).for_each(drop);
        self.check_whole().map_err(Error)
    }

    /// What was guessed or passed over so far, for the user to know.
    pub fn notes(&self) -> &[String] {
        &self.metadata.notes
    }

    /// How many rows have been left out because they could not be read.
    pub fn skipped_rows(&self) -> u64 {
        self.metadata.bad_rows
    }

    #[inline]
    fn read_sample(&mut self) -> Result<Option<Sample>, TextError> {
        loop {
            let raw = match self.ahead.take() {
                None => self.parser.next(&mut self.metadata)?,
                ahead => ahead,
            };
            let Some(raw) = raw else { return self.check_whole().map(|()| None) };
            let is_jump = raw.time_us.abs_diff(self.last_row_us) > self.metadata.max_step_us;
            if (is_jump || self.metadata.is_changed) && !self.accept(raw, is_jump)? {
                continue;
            }
            (self.last_row_us, self.rows) = (raw.time_us, self.rows + 1);
            if self.is_wanted {
                self.last_sample_us = raw.time_us;
                let point = raw.place.and_then(|place| {
                    self.mapping.point(place).inspect(|&point| self.coverage.add(place, point))
                });
                return Ok(Some(Sample::new(raw.time_us, point)));
            }
        }
    }

    /// Takes up the context of a row that has a new one or a distant stamp, unless it is a bad row.
    #[cold]
    fn accept(&mut self, raw: RawSample, is_jump: bool) -> Result<bool, TextError> {
        let context = self.metadata.context().clone();
        self.metadata.is_changed = false;
        if is_jump && self.rows > 0 {
            self.ahead = self.parser.next(&mut self.metadata)?;
            let after = self.ahead.map(|ahead| ahead.time_us);
            // Another recording has its own clock, unless it is just one last row, far ahead.
            let name = context.labels.recording.as_deref().unwrap_or_default();
            let is_lone = after.is_none() && !self.parts.contains_key(name);
            let is_comparable = (self.is_wanted && context == self.context)
                || (is_lone && raw.time_us > self.last_row_us);
            let max_step_us = self.metadata.max_step_us;
            if is_comparable && checks::is_stray(self.last_row_us, raw.time_us, after, max_step_us)
            {
                self.metadata.is_changed = true;
                let problem = "its time is a thousand times out of step with the rows around it, as \
                               in a row of totals; remove the row";
                self.metadata.skip_row(TextError::new(&self.path, Some(raw.line), problem))?;
                return Ok(false);
            }
        }
        self.take_up(context, raw).map_err(|problem| TextError::new(&self.path, None, problem))?;
        Ok(true)
    }

    fn take_up(&mut self, context: Context, first: RawSample) -> Result<(), String> {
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
        self.is_wanted = self.selects(&name, part, trial.as_ref());
        self.parts.insert(name, part);
        if !self.is_wanted || (context == self.context && self.segment > 0) {
            return Ok(());
        }
        if self.named_parts.insert(part) {
            self.names.extend(recording.clone());
        }
        if self.segment > 0 {
            self.note_interleaving(part, trial, first);
            self.continues_clock = part == self.part && first.time_us > self.last_sample_us;
        }
        (self.context, self.part, self.segment) = (context, part, self.segment + 1);
        let screen = self.geometry().or(self.metadata.usual_geometry).screen();
        self.screen = screen.map_err(|error| {
            format!(
                "{error}; give the right screen with --screen-px, --screen-mm and --distance-mm"
            )
        })?;
        self.mapping = self.metadata.axes.on(self.screen);
        Ok(())
    }

    fn selects(&mut self, name: &str, part: usize, trial: Option<&String>) -> bool {
        let is_named = |only: &String| only == name || name.split(" / ").any(|part| part == only);
        let has_number = name.split(" / ").any(|part| part.parse::<u64>().is_ok());
        let is_numbered = |only: &String| !has_number && only.parse() == Ok(part + 1);
        if !self.options.only.as_ref().is_none_or(|only| is_named(only) || is_numbered(only)) {
            return false;
        }
        let is_selected = self.options.trial.is_none() || self.options.trial.as_ref() == trial;
        if !is_selected && self.other_trials.len() < MAX_CHOICES_SHOWN {
            let is_new = |trial: &&String| !trial.is_empty() && !self.other_trials.contains(trial);
            self.other_trials.extend(trial.filter(is_new).cloned());
        }
        is_selected
    }

    fn note_interleaving(&mut self, part: usize, trial: &Option<String>, first: RawSample) {
        let (left, entered) = ((self.part, self.labels().trial.clone()), (part, trial.clone()));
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

    /// What can only be said once the whole file has been read.
    #[cold]
    fn check_whole(&mut self) -> Result<(), TextError> {
        let bad_rows = self.metadata.bad_rows;
        if let Some(mut first) = self.metadata.first_bad_row.take() {
            if bad_rows > self.rows {
                first.problem += &format!(". Most rows are bad ({bad_rows}), too many to skip");
                return Err(first);
            }
            let line = first.line.unwrap_or_default();
            let note = format!("bad rows left out: {bad_rows}; the first is line {line}");
            self.metadata.notes.push(note);
        }
        match self.coverage.contradiction(&self.metadata, self.screen) {
            Some(problem) if !self.options.allows_off_screen => {
                Err(TextError::new(&self.path, None, problem))
            }
            _ => Ok(()),
        }
    }

    fn emptiness(&self) -> TextError {
        let mut parts: Vec<_> = self.parts.iter().map(|(name, part)| (part + 1, name)).collect();
        parts.sort();
        parts.truncate(MAX_CHOICES_SHOWN);
        let quoted = |name: &String| excerpt(name.as_bytes());
        let parts = parts.iter().map(|(number, name)| format!("{number} {}", quoted(name)));
        let trials: Vec<_> = self.other_trials.iter().map(quoted).collect();
        let labels = &self.metadata.context().labels;
        let problem = match (&self.options.only, &self.options.trial) {
            (_, Some(trial)) if !trials.is_empty() => {
                format!("there is no trial {trial:?}; choose from {}", trials.join(", "))
            }
            (_, Some(_)) if self.rows > 0 && labels.trial.is_none() => {
                "it has no trials, so --trial can do nothing; name their column with --trial-column"
                    .into()
            }
            (Some(_), _) if self.rows > 0 && labels.recording.is_none() => {
                "it names no recordings, so --recording can do nothing; name their column with \
                 --recording-column"
                    .into()
            }
            (Some(only), _) if self.rows > 0 => {
                let parts = parts.collect::<Vec<_>>().join(", ");
                format!("there is no recording {only:?}; choose from {parts}")
            }
            _ => "there are no gaze samples in it; export it again with its raw samples".into(),
        };
        TextError::new(&self.path, None, problem)
    }
}

fn starts_like_json(head: &[u8]) -> bool {
    let mut marks = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        [marks.next(), marks.next()],
        [Some(b'['), Some(b'{' | b'[')] | [Some(b'{'), Some(b'"')]
    )
}

impl Iterator for Recording {
    type Item = Result<Sample, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_some() || self.has_ended {
            return self.waiting.take().map(Ok);
        }
        let next = self.read_sample().map_err(Error).transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("path", &self.path)
            .field("format", &self.format())
            .finish_non_exhaustive()
    }
}
