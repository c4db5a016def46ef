//! Tacit's own CSV: a line that gives its kind, version and screen, and then a plain table.

use std::borrow::Cow;
use std::io::{self, Write};

use tacit_core::gaze::{Point, Sample};
use tacit_files::{Lines, TextError, csv_quoted, excerpt};

use super::geometry::parse_size;
use super::{Geometry, Recording, Units};

const KIND: &str = "tacit-gaze";
const VERSION: u32 = 1;
const LINES_SEARCHED: usize = 2;
const BUFFER: usize = 64 << 10;
const MOST_DECIMALS: u32 = 7;

/// The screen in the first line, if the file is Tacit's.
pub(super) fn read_first_line(lines: &mut Lines) -> Result<Option<Geometry>, TextError> {
    let head = lines.peek()?.split(|byte| matches!(byte, b'\n' | b'\r'));
    // A spreadsheet that saves the file again may quote this line, split it, pad it, or put
    // another above it.
    let is_gap = |c: char| c.is_whitespace() || "#\",;|".contains(c);
    let mut head =
        head.filter(|line| !line.is_empty()).take(LINES_SEARCHED).map(String::from_utf8_lossy);
    let own = |line: Cow<str>| Some(line.trim_start_matches(is_gap).strip_prefix(KIND)?.to_owned());
    let Some(line) =
        head.find_map(|line| own(line).filter(|rest| rest.chars().next().is_none_or(is_gap)))
    else {
        return Ok(None);
    };
    let fields = line.split(is_gap).filter(|word| !word.is_empty());
    let error = |problem: String| TextError::new(lines.path(), Some(1), problem);
    let (mut version, mut geometry) = (None, Geometry::default());
    for field in fields {
        let (key, value) = field.split_once('=').unwrap_or((field, ""));
        let damaged = || error(format!("{} is damaged; correct it", excerpt(field.as_bytes())));
        match key {
            "version" => version = Some(value.parse::<u32>().map_err(|_| damaged())?),
            "screen_px" => geometry.size_px = Some(parse_size(value).ok_or_else(damaged)?),
            "screen_mm" => geometry.size_mm = Some(parse_size(value).ok_or_else(damaged)?),
            "distance_mm" => geometry.distance_mm = Some(value.parse().map_err(|_| damaged())?),
            _ => {}
        }
    }
    match version {
        Some(1..=VERSION) => Ok(Some(geometry)),
        Some(newer @ 1..) => Err(error(format!(
            "format version {newer} is newer than this release reads ({VERSION}); upgrade Tacit"
        ))),
        _ => Err(error(format!(
            "the format version is missing; the line should start `# {KIND} version=1`"
        ))),
    }
}

/// Writes Tacit's gaze CSV, which [`open`](super::open) reads back to the same samples.
///
/// It has its own buffer and hands over only whole lines, so a file is valid wherever the writing
/// stops. A live recorder should [`flush`](Self::flush) as often as it can bear to lose data.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    buffer: Vec<u8>,
    /// The pixels of the screen, or 1 by 1 to write fractions.
    size: [f64; 2],
    /// What ends each row before its line ending: nothing, or the recording's cell.
    row_end: String,
}

impl<W: Write> Writer<W> {
    /// Starts a file of one recording. Positions are written in pixels if `geometry` has them,
    /// and otherwise in fractions of the screen.
    pub fn new(out: W, geometry: Geometry) -> io::Result<Self> {
        Self::start(out, geometry, geometry.size_px, None)
    }

    /// Starts a file for the samples of `recording`. It keeps what is known of the screen and
    /// states nothing that was assumed, except for a scene camera's view.
    pub fn like(out: W, recording: &Recording) -> io::Result<Self> {
        let (geometry, screen) = (recording.geometry_to_pass_on(), recording.screen());
        let in_pixels = geometry.size_px.is_some() || recording.units() == Units::Pixels;
        Self::start(out, geometry, in_pixels.then_some(screen.size_px()), recording.name())
    }

    fn start(
        out: W,
        geometry: Geometry,
        size_px: Option<[u32; 2]>,
        name: Option<&str>,
    ) -> io::Result<Self> {
        geometry.screen().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let mut buffer = format!("# {KIND} version={VERSION}").into_bytes();
        for (key, size) in [("screen_px", geometry.size_px), ("screen_mm", geometry.size_mm)] {
            if let Some([width, height]) = size {
                write!(buffer, " {key}={width}x{height}")?;
            }
        }
        if let Some(distance) = geometry.distance_mm {
            write!(buffer, " distance_mm={distance}")?;
        }
        let unit = if size_px.is_some() { "px" } else { "norm" };
        writeln!(buffer, "\nt_ms,x_{unit},y_{unit}{}", name.map_or("", |_| ",recording"))?;
        let size = size_px.unwrap_or([1; 2]).map(f64::from);
        let mut writer = Self { out, buffer, size, row_end: name.map_or("", |_| ",").into() };
        writer.name_recording(name.unwrap_or_default());
        writer.flush()?;
        Ok(writer)
    }

    /// Names the recording that the next samples belong to. It does nothing unless the file was
    /// started [`like`](Self::like) one that names its recordings.
    pub fn name_recording(&mut self, name: &str) {
        if !self.row_end.is_empty() {
            self.row_end = format!(",{}", csv_quoted(name));
        }
    }

    /// Adds a sample.
    pub fn write(&mut self, sample: Sample) -> io::Result<()> {
        push_decimal(&mut self.buffer, sample.time_us, 3);
        for (axis, size) in self.size.into_iter().enumerate() {
            self.buffer.push(b',');
            if let Some(point) = sample.point {
                let (scaled, decimals) = shortest([point.x, point.y][axis], size);
                push_decimal(&mut self.buffer, scaled, decimals);
            }
        }
        self.buffer.extend_from_slice(self.row_end.as_bytes());
        self.buffer.push(b'\n');
        if self.buffer.len() < BUFFER { Ok(()) } else { self.flush() }
    }

    /// Hands every sample so far to the destination. Dropping the writer does too, but cannot
    /// report a failure.
    pub fn flush(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.buffer);
        self.buffer.clear();
        written.and_then(|()| self.out.flush())
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

/// The decimal with the fewest digits that reads back as `coordinate`: its digits, and how many of
/// them follow the point.
fn shortest(coordinate: i32, size: f64) -> (i64, u32) {
    let exact = f64::from(coordinate) / f64::from(Point::ONE) * size;
    let rounded = |decimals| {
        let power = f64::from(10u32.pow(decimals));
        ((exact * power + 0.5f64.copysign(exact)) as i64, power)
    };
    let reads_back = |&decimals: &u32| {
        let (digits, power) = rounded(decimals);
        Point::from_fractions(digits as f64 / power / size, 0.0)
            .is_some_and(|point| point.x == coordinate)
    };
    let decimals = (0..MOST_DECIMALS).find(reads_back).unwrap_or(MOST_DECIMALS);
    (rounded(decimals).0, decimals)
}

fn push_decimal(buffer: &mut Vec<u8>, digits: i64, decimals: u32) {
    let (start, mut rest) = (buffer.len(), digits.unsigned_abs());
    for place in 0.. {
        if place == decimals && place > 0 {
            buffer.push(b'.');
        }
        buffer.push(b'0' + (rest % 10) as u8);
        rest /= 10;
        if rest == 0 && place >= decimals {
            break;
        }
    }
    if digits < 0 {
        buffer.push(b'-');
    }
    buffer[start..].reverse();
}
