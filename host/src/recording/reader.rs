//! Opens any file of gaze, and gives its samples in Tacit's convention.

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use tacit_core::gaze::{Sample, Screen, Settings};
use tacit_files::{Lines, TextError, excerpt};

use super::eyelink::{self, EyeLink};
use super::rows::Rows;
use super::units::{Axes, Mapping, RawSample};
use super::{Error, Events, Format, Geometry, Options, Units, bids};

const MOST_RECORDINGS: usize = 100_000;
const LONGEST_NAME: usize = 1_000;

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

/// What a file has said of itself so far.
pub(super) struct Facts {
    pub(super) format: Format,
    pub(super) axes: Axes,
    pub(super) stated: Geometry,
    /// What is usual for the format.
    pub(super) usual: Geometry,
    pub(super) rate_hz: Option<f64>,
    /// The name of the present recording, if the file names them.
    pub(super) name: Option<String>,
    /// Whether the name or the screen has changed since the last sample.
    pub(super) changed: bool,
    pub(super) notes: Vec<String>,
}

impl Facts {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            axes: Axes::of(Units::Pixels),
            stated: Geometry::default(),
            usual: Geometry::default(),
            rate_hz: None,
            name: None,
            changed: true,
            notes: Vec::new(),
        }
    }

    pub(super) fn note_cut_line(&mut self, line: u64) {
        self.notes.push(format!("line {line}, the last, is cut short and was left out"));
    }
}

enum Parser {
    Rows(Box<Rows>),
    EyeLink(EyeLink),
}

/// An open file of gaze: an iterator over its samples, which ends after an error.
///
/// A file may hold several recordings. They come one after another, and [`part`](Self::part),
/// [`name`](Self::name) and [`screen`](Self::screen) describe the last sample given, or the first
/// before any has been.
pub struct Recording {
    path: PathBuf,
    parser: Parser,
    facts: Facts,
    given: Geometry,
    only: Option<String>,
    is_wanted: bool,
    screen: Screen,
    mapping: Mapping,
    parts: HashMap<String, usize>,
    names: Vec<String>,
    part: usize,
    is_mixed: bool,
    first: Option<Sample>,
    ended: bool,
}

impl Recording {
    fn new(mut lines: Lines, options: &Options) -> Result<Self, TextError> {
        let path = lines.path().to_owned();
        let of_rows = |(rows, facts)| (Parser::Rows(Box::new(rows)), facts);
        let (parser, facts) = if options.x_column.is_none() && eyelink::recognise(lines.peek()?) {
            (Parser::EyeLink(EyeLink::new(lines)), Facts::new(Format::EyeLink))
        } else if let Some(description) = bids::description(&mut lines)? {
            of_rows(bids::read(lines, &description, options)?)
        } else {
            of_rows(Rows::find(lines, options)?)
        };
        let mut recording = Self {
            path,
            parser,
            given: options.geometry,
            only: options.only.clone(),
            is_wanted: true,
            screen: Screen::DESK,
            mapping: facts.axes.on(Screen::DESK),
            facts,
            parts: HashMap::new(),
            names: Vec::new(),
            part: 0,
            is_mixed: false,
            first: None,
            ended: false,
        };
        recording.first = Some(recording.read_sample()?.ok_or_else(|| recording.emptiness())?);
        Ok(recording)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its kind.
    pub fn format(&self) -> Format {
        self.facts.format
    }

    /// The unit of its positions.
    pub fn units(&self) -> Units {
        self.facts.axes.units
    }

    /// The rate that it claims, if it does.
    pub fn stated_rate_hz(&self) -> Option<f64> {
        self.facts.rate_hz
    }

    /// As much of the screen as the options and the file give.
    pub fn geometry(&self) -> Geometry {
        self.given.or(self.facts.stated)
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
        self.facts.name.as_deref()
    }

    /// The names of the recordings read so far, in order. It is empty if the file names none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What was guessed or passed over so far, for the user to know.
    pub fn notes(&self) -> &[String] {
        &self.facts.notes
    }

    /// Finds the fixations in the rest of the file.
    pub fn events(self, settings: Settings) -> Events {
        Events::new(self, settings)
    }

    #[inline]
    fn read_sample(&mut self) -> Result<Option<Sample>, TextError> {
        loop {
            let raw = match &mut self.parser {
                Parser::Rows(rows) => rows.next(&mut self.facts)?,
                Parser::EyeLink(eyelink) => eyelink.next(&mut self.facts)?,
            };
            let Some(RawSample { time_us, place }) = raw else {
                return Ok(None);
            };
            if self.facts.changed {
                self.take_up_change()
                    .map_err(|problem| TextError::new(&self.path, None, problem))?;
            }
            if self.is_wanted {
                return Ok(Some(Sample::new(
                    time_us,
                    place.and_then(|place| self.mapping.point(place)),
                )));
            }
        }
    }

    #[cold]
    fn take_up_change(&mut self) -> Result<(), String> {
        self.facts.changed = false;
        let (name, count) = (self.name().unwrap_or_default().to_owned(), self.parts.len());
        let is_named = |only: &String| *only == name || name.split(" / ").any(|part| part == only);
        let part = self.parts.get(&name).copied().unwrap_or(count);
        if part >= MOST_RECORDINGS || name.len() > LONGEST_NAME {
            return Err(format!(
                "the limits are {MOST_RECORDINGS} recordings in a file and {LONGEST_NAME} bytes in \
                 a name; check the column that names them, or give --recording-column"
            ));
        }
        let is_numbered =
            |only: &String| name.parse::<u64>().is_err() && only.parse() == Ok(part + 1);
        self.is_wanted = self.only.as_ref().is_none_or(|only| is_named(only) || is_numbered(only));
        if part < count && part != self.part && self.only.is_none() && !self.is_mixed {
            self.is_mixed = true;
            let note = "the rows of its recordings are mixed, and each change ends a fixation; \
                        read one at a time with --recording";
            self.facts.notes.push(note.into());
        }
        if part == count && self.is_wanted && self.facts.name.is_some() {
            self.names.push(name.clone());
        }
        self.parts.insert(name, part);
        self.part = part;
        let screen = self.geometry().or(self.facts.usual).screen();
        self.screen = screen.map_err(|error| {
            format!(
                "{error}; give the right screen with --screen-px, --screen-mm and --distance-mm"
            )
        })?;
        self.mapping = self.facts.axes.on(self.screen);
        Ok(())
    }

    fn emptiness(&self) -> TextError {
        let mut parts: Vec<_> = self.parts.iter().map(|(name, part)| (part + 1, name)).collect();
        parts.sort();
        let listed = parts
            .iter()
            .take(20)
            .map(|(number, name)| format!("{number} {}", excerpt(name.as_bytes())));
        let problem = match &self.only {
            Some(only) if !parts.is_empty() => {
                format!(
                    "there is no recording {only:?}; choose from {}",
                    listed.collect::<Vec<_>>().join(", ")
                )
            }
            _ => "there are no gaze samples in it; export it again with its raw samples".into(),
        };
        TextError::new(&self.path, None, problem)
    }
}

impl Iterator for Recording {
    type Item = Result<Sample, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.first.is_some() || self.ended {
            return self.first.take().map(Ok);
        }
        let next = self.read_sample().map_err(Error).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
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
