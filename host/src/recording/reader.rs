//! Opens any file of gaze, and gives its samples in Tacit's convention.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use tacit_core::gaze::{Sample, Screen};
use tacit_files::{Lines, TextError};

use super::checks::{self, Coverage};
use super::formats::Parser;
use super::metadata::{Context, Metadata};
use super::segments::Segments;
use super::units::{Mapping, RawSample};
use super::{Areas, Error, Format, Geometry, Labels, Options, TimeUnit, Units};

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
    segments: Segments,
    screen: Screen,
    mapping: Mapping,
    coverage: Coverage,
    rows: u64,
    last_row_us: i64,
    pupil: f64,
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
            segments: Segments::default(),
            screen: Screen::DESK,
            mapping: metadata.axes.on(Screen::DESK),
            metadata,
            coverage: Coverage::default(),
            rows: 0,
            last_row_us: 0,
            pupil: 0.0,
            ahead: None,
            waiting: None,
            has_ended: false,
        };
        let Some(first) = recording.read_sample()? else {
            let problem =
                recording.segments.why_none(&recording.metadata.context().labels, options);
            return Err(TextError::new(&recording.path, None, problem));
        };
        recording.waiting = Some(first);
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

    /// The size of the pupil in the last sample read: the mean of both eyes, or the one that was
    /// measured. [`Options`] must have asked for it.
    pub fn pupil(&self) -> Option<f64> {
        (self.pupil > 0.0).then_some(self.pupil)
    }

    /// The unit of that, if the file gives it: `mm`, the camera's `px`, or EyeLink's own
    /// `eyelink-area` or `eyelink-diameter`.
    pub fn pupil_unit(&self) -> Option<&'static str> {
        self.metadata.pupil_unit
    }

    /// As much of the screen as the options and the file give.
    pub fn geometry(&self) -> Geometry {
        self.options.geometry.or(self.segments.context.geometry)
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
        self.segments.part
    }

    /// Its name, if the file has columns that name recordings.
    pub fn name(&self) -> Option<&str> {
        self.labels().recording.as_deref()
    }

    /// The names of the recordings read so far, in order. It is empty if the file names none.
    pub fn names(&self) -> &[String] {
        &self.segments.names
    }

    /// The number of the present segment, from 1. No fixation should span two.
    pub fn segment(&self) -> u64 {
        self.segments.number
    }

    /// Its recording, trial and stimulus.
    pub fn labels(&self) -> &Labels {
        &self.segments.context.labels
    }

    /// Whether it is of the same recording as the segment before, and goes on with its clock.
    pub fn continues_clock(&self) -> bool {
        self.segments.continues_clock
    }

    /// Whether a segment has been read as far as its first sample, which comes next.
    pub fn has_segment(&self) -> bool {
        self.waiting.is_some()
    }

    /// The samples up to the end of the present segment. Afterwards this describes the next
    /// segment, if it [has one](Self::has_segment).
    pub fn rest_of_segment(&mut self) -> impl Iterator<Item = Result<Sample, Error>> {
        let segment = self.segments.number;
        iter::from_fn(move || self.next_in(segment))
    }

    /// The time of the present segment's first sample, until that has been read.
    pub(super) fn segment_start_us(&self) -> Option<i64> {
        self.waiting.map(|first| first.time_us)
    }

    #[inline]
    pub(crate) fn next_in(&mut self, segment: u64) -> Option<Result<Sample, Error>> {
        match self.next() {
            Some(Ok(sample)) if self.segments.number != segment => {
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
        self.segments
            .interleaved_at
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

    /// Refuses the `areas` of an [owner](Areas::owner_for) if they seem to be for another screen,
    /// unless the options allow what is off the screen.
    pub fn check_fit(&self, areas: &Areas, owner: Option<&str>) -> Result<(), Error> {
        match areas.check_fit(owner, self.screen) {
            Err(misfit) if !self.options.allows_off_screen => {
                Err(Error(TextError::new(&self.path, None, misfit)))
            }
            _ => Ok(()),
        }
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
            if self.segments.is_wanted {
                (self.segments.last_sample_us, self.pupil) = (raw.time_us, raw.pupil);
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
            let is_lone = after.is_none() && !self.segments.parts.contains_key(name);
            let is_comparable = (self.segments.is_wanted && context == self.segments.context)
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
        if !self.segments.enter(context, first, &self.options)? {
            return Ok(());
        }
        let screen = self.geometry().or(self.metadata.usual_geometry).screen();
        self.screen = screen.map_err(|error| {
            format!(
                "{error}; give the right screen with --screen-px, --screen-mm and --distance-mm"
            )
        })?;
        self.mapping = self.metadata.axes.on(self.screen);
        Ok(())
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
