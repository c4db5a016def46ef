//! Writes Tacit's gaze CSV.

use std::io::{self, Write};

use tacit_core::gaze::{Point, Sample};
use tacit_files::csv_quoted;

use super::formats::tacit::{KIND, VERSION};
use super::{Geometry, Labels, Recording, Units};

const BUFFER: usize = 64 << 10;
const MAX_DECIMALS: u32 = 7;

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
    /// The file has a column for each label that is not `None`.
    labels: Labels,
    /// `None` in version 1, which has no such column.
    segment: Option<u64>,
    /// The cells of those, which end each row.
    row_end: String,
}

impl<W: Write> Writer<W> {
    /// Starts a file of one recording. Positions are written in pixels if `geometry` has them,
    /// and otherwise in fractions of the screen.
    pub fn new(out: W, geometry: Geometry) -> io::Result<Self> {
        Self::start(out, geometry, geometry.size_px, Labels::default())
    }

    /// Starts a file for the samples of `recording`. It keeps what is known of the screen and
    /// states nothing that was assumed, except for a scene camera's view.
    pub fn like(out: W, recording: &Recording) -> io::Result<Self> {
        let (geometry, screen) = (recording.geometry_to_pass_on(), recording.screen());
        let in_pixels = geometry.size_px.is_some() || recording.units() == Units::Pixels;
        let size_px = in_pixels.then_some(screen.size_px());
        Self::start(out, geometry, size_px, recording.labels().clone())
    }

    fn start(
        out: W,
        geometry: Geometry,
        size_px: Option<[u32; 2]>,
        labels: Labels,
    ) -> io::Result<Self> {
        geometry.screen().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        // A file with no trials stays readable by the first release.
        let segment = (labels.trial.is_some() || labels.stimulus.is_some()).then_some(1);
        let version = segment.map_or(1, |_| VERSION);
        let mut buffer = format!("# {KIND} version={version}").into_bytes();
        for (key, size) in [("screen_px", geometry.size_px), ("screen_mm", geometry.size_mm)] {
            if let Some([width, height]) = size {
                write!(buffer, " {key}={width}x{height}")?;
            }
        }
        if let Some(distance) = geometry.distance_mm {
            write!(buffer, " distance_mm={distance}")?;
        }
        let unit = if size_px.is_some() { "px" } else { "norm" };
        write!(buffer, "\nt_ms,x_{unit},y_{unit}")?;
        let columns = [
            (",recording", labels.recording.is_some()),
            (",trial", labels.trial.is_some()),
            (",stimulus", labels.stimulus.is_some()),
            (",segment", segment.is_some()),
            ("\n", true),
        ];
        buffer.extend(columns.iter().filter(|(_, has)| *has).flat_map(|(name, _)| name.bytes()));
        let size = size_px.unwrap_or([1; 2]).map(f64::from);
        let mut writer = Self { out, buffer, size, labels, segment, row_end: String::new() };
        writer.make_row_end();
        writer.flush()?;
        Ok(writer)
    }

    /// Names the recording that the next samples belong to. It does nothing unless the file was
    /// started [`like`](Self::like) one that names its recordings.
    pub fn name_recording(&mut self, name: &str) {
        self.labels.recording.iter_mut().for_each(|label| name.clone_into(label));
        self.make_row_end();
    }

    /// Gives the next samples the labels and the segment that `recording` is at.
    pub fn follow(&mut self, recording: &Recording) {
        let (ours, theirs) = (&mut self.labels, recording.labels());
        for (label, new) in [
            (&mut ours.recording, &theirs.recording),
            (&mut ours.trial, &theirs.trial),
            (&mut ours.stimulus, &theirs.stimulus),
        ] {
            *label = label.as_ref().map(|_| new.clone().unwrap_or_default());
        }
        self.segment = self.segment.map(|_| recording.segment());
        self.make_row_end();
    }

    fn make_row_end(&mut self) {
        let Labels { recording, trial, stimulus } = &self.labels;
        let labels = [recording, trial, stimulus].into_iter().flatten().map(|it| csv_quoted(it));
        let cells = labels.chain(self.segment.map(|segment| segment.to_string()));
        self.row_end = cells.map(|cell| format!(",{cell}")).collect();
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
    let decimals = (0..MAX_DECIMALS).find(reads_back).unwrap_or(MAX_DECIMALS);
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
