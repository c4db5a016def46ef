//! SR Research's EyeLink ASC: samples among messages and events, in blocks.

use tacit_files::{Lines, TextError, excerpt, parse_number, parse_scaled};

use crate::recording::messages::Messages;
use crate::recording::metadata::Metadata;
use crate::recording::units::{Axes, RawSample, mean_of_eyes, mean_of_pupils};
use crate::recording::{Options, TimeUnit, Units};

/// Whether a file that starts with `head` is an ASC file. One of samples alone is a plain table
/// if the user numbers its columns.
pub fn recognise(head: &[u8], options: &Options) -> bool {
    let first_words = |line| {
        let mut words = words(line);
        [(); 2].map(|()| words.next().unwrap_or_default())
    };
    let is_own = |line| {
        matches!(
            first_words(line),
            [b"**", b"CONVERTED"] | [b"SAMPLES", b"GAZE" | b"HREF" | b"PUPIL"]
        )
    };
    // Other trackers' tables have `MSG` rows too, but below a header.
    let is_start = |line| match first_words(line) {
        [b"MSG" | b"START", time] => parse_number(time).is_some(),
        [b"**", _] => lines(head).any(|line| message(line).next().is_some()),
        _ => options.x_column.is_none() && is_sample(line) && eyes_by_flags(line).is_some(),
    };
    lines(head).find(|line| !line.is_empty()).is_some_and(is_start) || lines(head).any(is_own)
}

pub struct EyeLink {
    lines: Lines,
    /// Whether the block has two eyes, once a `START` or `SAMPLES` line has said.
    both_eyes: Option<bool>,
    /// The coordinates of the screen's top left pixel.
    corner: [f64; 2],
    has_gaze_coords: bool,
    reads_pupil: bool,
    messages: Messages,
}

impl EyeLink {
    pub fn new(
        mut lines: Lines,
        options: &Options,
        metadata: &mut Metadata,
    ) -> Result<Self, TextError> {
        if let Some(flag) = flag_for_tables(options) {
            let problem = format!(
                "it is an EyeLink ASC file, whose fields and units are fixed, so {flag} can do nothing"
            );
            return Err(TextError::new(lines.path(), None, problem));
        }
        metadata.columns = ["time", "x", "y"].map(|role| (role, role.into())).into();
        metadata.time_unit = Some(TimeUnit::Milliseconds);
        metadata.set_axes(Axes::of(Units::Pixels), options);
        let begins_trial = |line| message(line).next() == Some(b"TRIALID");
        let messages =
            Messages::new(self::lines(lines.peek()?).any(begins_trial), options, metadata);
        let reads_pupil = options.reads_pupil;
        metadata.columns.extend(reads_pupil.then(|| ("pupil", "pupil".into())));
        Ok(Self {
            lines,
            both_eyes: None,
            corner: [0.0; 2],
            has_gaze_coords: false,
            reads_pupil,
            messages,
        })
    }

    #[inline]
    pub fn next(&mut self, metadata: &mut Metadata) -> Result<Option<RawSample>, TextError> {
        while self.lines.advance()? {
            if !is_sample(self.lines.line()) {
                self.read_other_line(metadata)?;
                continue;
            }
            match self.read_sample() {
                Ok(None) if self.lines.is_finished() => metadata.skip_row(
                    self.lines.error("the sample has too few fields; convert the EDF file again"),
                )?,
                Ok(None) => metadata.note_cut_line(self.lines.number()),
                Err(error) => metadata.skip_row(error)?,
                sample => return sample,
            }
        }
        Ok(None)
    }

    /// `None` if the line ends early.
    #[inline]
    fn read_sample(&self) -> Result<Option<RawSample>, TextError> {
        let line = self.lines.line();
        let both_eyes = self.both_eyes.or_else(|| eyes_by_flags(line)) == Some(true);
        let not_a_number = |word: &[u8]| {
            self.lines.error(format_args!(
                "{} is not a number; convert the EDF file again",
                excerpt(word)
            ))
        };
        let number = |word: &[u8]| match word {
            b"." => Ok(None),
            _ => parse_number(word).map(Some).ok_or_else(|| not_a_number(word)),
        };
        let mut words = words(line);
        let time = words.next().unwrap_or_default();
        let time_us = parse_scaled(time, 3).ok_or_else(|| not_a_number(time))?;
        let (mut place, mut pupil) = (None, 0.0);
        for _ in 0..=usize::from(both_eyes) {
            let (Some(x), Some(y), Some(size)) = (words.next(), words.next(), words.next()) else {
                return Ok(None);
            };
            let eye =
                number(x)?.zip(number(y)?).map(|(x, y)| [x - self.corner[0], y - self.corner[1]]);
            place = mean_of_eyes(place, eye);
            if self.reads_pupil && eye.is_some() {
                pupil = mean_of_pupils(pupil, number(size)?.unwrap_or(0.0));
            }
        }
        Ok(Some(RawSample { line: self.lines.number(), time_us, place, pupil }))
    }

    fn read_other_line(&mut self, metadata: &mut Metadata) -> Result<(), TextError> {
        let words = || words(self.lines.line());
        let has = |wanted: &[u8]| words().any(|word| word == wanted);
        let after = |wanted: &'static [u8]| {
            words().skip_while(move |&word| word != wanted).skip(1).map_while(parse_number)
        };
        let kind = words().next().unwrap_or_default();
        let mut message = message(self.lines.line());
        let text = |words: Vec<&[u8]>| String::from_utf8_lossy(&words.join(&b' ')).into_owned();
        match (kind, message.next().unwrap_or_default()) {
            (b"START", _) => self.messages.begin_block(metadata),
            (b"END", _) => self.messages.end_block(metadata),
            (_, b"TRIALID") => self.messages.begin_trial(&text(message.collect()), metadata),
            (_, b"TRIAL_RESULT") => self.messages.end_trial(metadata),
            (_, b"!V") if has(b"IMGLOAD") => {
                self.messages.read_picture(&text(message.collect()), metadata);
            }
            _ => {}
        }
        match kind {
            b"SAMPLES" if !has(b"GAZE") && (has(b"HREF") || has(b"PUPIL")) => {
                return Err(self.lines.error(
                    "the samples are HREF or raw pupil positions, not gaze on the screen; \
                     convert the EDF file again with `edf2asc -sg`",
                ));
            }
            b"START" | b"SAMPLES" if has(b"LEFT") || has(b"RIGHT") => {
                self.both_eyes = Some(has(b"LEFT") && has(b"RIGHT"));
                metadata.rate_hz =
                    after(b"RATE").next().filter(|&rate| rate > 0.0).or(metadata.rate_hz);
            }
            b"PUPIL" if has(b"AREA") => metadata.pupil_unit = Some("eyelink-area"),
            b"PUPIL" if has(b"DIAMETER") => metadata.pupil_unit = Some("eyelink-diameter"),
            b"MSG" => {
                let is_gaze = has(b"GAZE_COORDS");
                let bounds: Vec<f64> =
                    after(if is_gaze { b"GAZE_COORDS" } else { b"DISPLAY_COORDS" }).collect();
                if let (&[left, top, right, bottom], true) =
                    (&bounds[..], is_gaze || !self.has_gaze_coords)
                    && let Some(size) = size_of_bounds([right - left, bottom - top])
                {
                    self.has_gaze_coords = is_gaze;
                    self.corner = [left, top];
                    metadata.edit_context().geometry.size_px = Some(size);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The first of the options that is set and means nothing in an ASC file.
fn flag_for_tables(options: &Options) -> Option<&'static str> {
    let flags = [
        ("--time-column", options.time_column.is_some()),
        ("--x-column", options.x_column.is_some()),
        ("--y-column", options.y_column.is_some()),
        ("--recording-column", options.recording_column.is_some()),
        ("--trial-column", options.trial_column.is_some()),
        ("--stimulus-column", options.stimulus_column.is_some()),
        ("--pupil-column", options.pupil_column.is_some()),
        ("--time-unit", options.time_unit.is_some()),
        ("--units", options.units.is_some()),
        ("--lost-value", options.lost_value.is_some()),
        ("--rate-hz", options.rate_hz.is_some()),
        ("--min-confidence", options.min_confidence.is_some()),
    ];
    flags.into_iter().find_map(|(flag, is_set)| is_set.then_some(flag))
}

/// The words of a `MSG` line after its time and any offset from that. Other lines have none.
fn message(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rest = line.strip_prefix(b"MSG").unwrap_or_default();
    words(rest).skip_while(|word| parse_number(word).is_some())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b'\n' | b'\r'))
}

/// The bounds are meant to be inclusive, as in 0 to 1023, but many scripts give the size itself.
fn size_of_bounds(extent: [f64; 2]) -> Option<[u32; 2]> {
    let extent = extent.map(|side| side.round().clamp(0.0, 1e9) as u32);
    let inclusive = extent.iter().any(|side| side % 2 == 1);
    (!extent.contains(&0)).then(|| extent.map(|side| side + u32::from(inclusive)))
}

/// Calibration lines start with blanks and then digits, so the line must not be trimmed.
#[inline]
fn is_sample(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_digit)
}

/// Whether a sample has two eyes, going by its word of flags, for files of samples alone.
fn eyes_by_flags(line: &[u8]) -> Option<bool> {
    let is_flags = |word: &&[u8]| {
        matches!(word.len(), 3 | 5) && word.iter().all(|byte| b".ICR".contains(byte))
    };
    words(line).find(is_flags).map(|flags| flags.len() == 5)
}

#[inline]
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| byte <= b' ').filter(|word| !word.is_empty())
}
