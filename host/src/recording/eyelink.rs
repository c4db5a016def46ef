//! SR Research's EyeLink ASC: samples among messages and events, in blocks.

use tacit_files::{Lines, TextError, excerpt, parse_number, parse_scaled};

use super::reader::Facts;
use super::units::{RawSample, mean_of_eyes};

/// Whether a file that starts with `head` is an ASC file.
pub(super) fn recognise(head: &[u8]) -> bool {
    let is_marker = |line: &[u8]| {
        let mut words = words(line);
        match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
            (b"**", b"CONVERTED") | (b"SAMPLES", b"GAZE" | b"HREF" | b"PUPIL") => true,
            (b"MSG" | b"START", time) => parse_number(time).is_some(),
            _ => false,
        }
    };
    let mut lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).take(200);
    lines.clone().next().is_some_and(|line| is_sample(line) && eyes_by_flags(line).is_some())
        || lines.any(is_marker)
}

pub(super) struct EyeLink {
    lines: Lines,
    /// Whether the block has two eyes, once a `START` or `SAMPLES` line has said.
    both_eyes: Option<bool>,
    /// The coordinates of the screen's top left pixel.
    corner: [f64; 2],
    has_gaze_coords: bool,
}

impl EyeLink {
    pub(super) fn new(lines: Lines) -> Self {
        Self { lines, both_eyes: None, corner: [0.0; 2], has_gaze_coords: false }
    }

    #[inline]
    pub(super) fn next(&mut self, facts: &mut Facts) -> Result<Option<RawSample>, TextError> {
        while self.lines.advance()? {
            if !is_sample(self.lines.line()) {
                self.read_other_line(facts)?;
                continue;
            }
            return match self.read_sample()? {
                None if self.lines.is_finished() => Err(self
                    .lines
                    .error("the sample has too few fields; convert the EDF file again")),
                None => {
                    facts.note_cut_line(self.lines.number());
                    Ok(None)
                }
                sample => Ok(sample),
            };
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
        let mut place = None;
        for _ in 0..=usize::from(both_eyes) {
            let (Some(x), Some(y), Some(_pupil)) = (words.next(), words.next(), words.next())
            else {
                return Ok(None);
            };
            let eye =
                number(x)?.zip(number(y)?).map(|(x, y)| [x - self.corner[0], y - self.corner[1]]);
            place = mean_of_eyes(place, eye);
        }
        Ok(Some(RawSample { time_us, place }))
    }

    fn read_other_line(&mut self, facts: &mut Facts) -> Result<(), TextError> {
        let words = || words(self.lines.line());
        let has = |wanted: &[u8]| words().any(|word| word == wanted);
        let after = |wanted: &'static [u8]| {
            words().skip_while(move |&word| word != wanted).skip(1).map_while(parse_number)
        };
        match words().next().unwrap_or_default() {
            b"SAMPLES" if !has(b"GAZE") && (has(b"HREF") || has(b"PUPIL")) => {
                return Err(self.lines.error(
                    "the samples are HREF or raw pupil positions, not gaze on the screen; \
                     convert the EDF file again with `edf2asc -sg`",
                ));
            }
            b"START" | b"SAMPLES" if has(b"LEFT") || has(b"RIGHT") => {
                self.both_eyes = Some(has(b"LEFT") && has(b"RIGHT"));
                facts.rate_hz = after(b"RATE").next().filter(|&rate| rate > 0.0).or(facts.rate_hz);
            }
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
                    facts.changed |= facts.stated.size_px.replace(size) != Some(size);
                }
            }
            _ => {}
        }
        Ok(())
    }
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
