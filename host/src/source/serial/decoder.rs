//! From a serial port's bytes to samples.

use tacit_core::gaze::Point;

use super::iscan::{Frames, Piece};
use super::options::Options;
use super::text::{self, Line};
use crate::source::lines::{self, Lines};
use crate::source::queue::Queue;

/// The longest time between two samples that arrived together: that of a 30 Hz camera.
const MAX_SPREAD_US: i64 = 33_333;

pub struct Decoder {
    pub options: Options,
    /// Whether bytes have come since the last sample or comment.
    pub unexplained: bool,
    /// Whether the last reading was far off the screen.
    pub off_scale: bool,
    lines: Lines,
    frames: Frames,
    /// The readings of one read: the tracker's time, and the point.
    batch: Vec<(Option<i64>, Option<Point>)>,
    last_batch_us: i64,
}

impl Decoder {
    pub fn new(options: Options, queue: &Queue) -> Self {
        Self {
            unexplained: false,
            off_scale: false,
            lines: Lines::default(),
            frames: Frames::new(options.iscan.and_then(|iscan| iscan.words)),
            batch: Vec::new(),
            last_batch_us: queue.now_us(),
            options,
        }
    }

    /// Puts the samples that these bytes complete on the queue, and says whether there were any.
    pub fn feed(&mut self, bytes: &[u8], queue: &Queue) -> bool {
        self.decode(bytes, queue);
        let has_samples = !self.batch.is_empty();
        if has_samples {
            self.deliver(queue);
        }
        has_samples
    }

    fn decode(&mut self, bytes: &[u8], queue: &Queue) {
        let Self { options, batch, off_scale, unexplained, .. } = self;
        *unexplained |= !bytes.is_empty();
        let mut reading = |time, position: Option<[f64; 2]>| {
            let point = position.and_then(|position| options.point(position));
            *off_scale = position.is_some() && point.is_none();
            if *off_scale { queue.garbled() } else { batch.push((time, point)) }
        };
        match options.iscan {
            Some(iscan) => self.frames.feed(bytes, |piece| match piece {
                Piece::Frame(frame) => match iscan.axes.map(|word| frame.value(word)) {
                    // With no flag for lost eyes in the frame, the very corner is taken for one.
                    [Some(x), Some(y)] => reading(None, Some([x, y]).filter(|&at| at != [0.0; 2])),
                    _ => queue.garbled(),
                },
                Piece::Noise => queue.garbled(),
            }),
            None => self.lines.feed(bytes, |line| match line.map(text::parse) {
                Ok(Some(Line::Gaze { time_us, position })) => reading(time_us, position),
                Ok(Some(Line::Comment)) => *unexplained = false,
                Ok(None) => queue.garbled(),
                Err(_) => lines::refuse(&options.port, "Check the baud rate and protocol.", queue),
            }),
        }
    }

    /// USB adapters hand over several samples at once. Those without a time of their own are
    /// spread over the wait for them, or they would seem to move infinitely fast.
    fn deliver(&mut self, queue: &Queue) {
        let (now, count) = (queue.now_us(), self.batch.len() as i64);
        let step = ((now - self.last_batch_us) / count).min(MAX_SPREAD_US);
        for ((time, point), later) in self.batch.drain(..).zip((0..count).rev()) {
            queue.sample_at(now - later * step, time, point);
        }
        (self.last_batch_us, self.unexplained) = (now, false);
    }
}
