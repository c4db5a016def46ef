//! A recording, played as if it came from a tracker.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use tacit_core::gaze::Sample;

use super::driver::{Connection, Driver};
use super::name::{bad_name, split_options};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind};
use crate::recording::{self, Recording};

/// The longest pause that is sat through, and the one put between two recordings or trials.
const PAUSE_US: i64 = 1_000_000;
/// How many samples are checked against the way that they are read, before any is played.
const CHECKED_SAMPLES: usize = 100_000;

pub struct File {
    device: Device,
    replay: Option<Replay>,
}

struct Replay {
    name: String,
    recording: Recording,
    /// Infinite for no waiting at all.
    speed: f64,
    /// The last sample's segment of the file, and its time as given out.
    last: Option<(u64, i64)>,
    /// Added to the file's times, so that a later recording follows an earlier one.
    shift_us: i64,
    /// When the last sample was due, on the queue's clock.
    due_us: f64,
    notes_given: usize,
}

fn unreadable(error: recording::Error) -> Problem {
    // The reader's message has its own remedy, but a source takes none of the flags that it names.
    let message = error.to_string();
    let remedy = "Give such flags to `tacit gaze convert`, and play the file that it writes.";
    Problem::new(ProblemKind::File, &message, if message.contains(" --") { remedy } else { "" })
}

impl File {
    pub fn new(text: &str) -> Result<Self, Problem> {
        let (path, options) = split_options(text);
        let remedy = "Write file:PATH, then ,speed=N (from 0.01) or ,speed=max if you like.";
        let mut speed = 1.0;
        for option in options {
            let value =
                if option.value == "max" { Ok(f64::INFINITY) } else { option.value.parse() };
            let valid = value.ok().filter(|&value| option.key == "speed" && value >= 0.01);
            speed = valid.ok_or_else(|| option.refuse(remedy))?;
        }
        if path.is_empty() {
            return Err(bad_name("the file source has no path".into(), remedy));
        }
        // A pipe can be read only once.
        if Path::new(path).is_file() {
            recording::open(path)
                .and_then(|it| it.check_start(CHECKED_SAMPLES))
                .map_err(unreadable)?;
        }
        let (name, recording) =
            (format!("file:{text}"), recording::open(path).map_err(unreadable)?);
        let replay =
            Replay { name, recording, speed, last: None, shift_us: 0, due_us: 0.0, notes_given: 0 };
        Ok(Self { device: replay.device(), replay: Some(replay) })
    }
}

impl Driver for File {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        Ok(vec![self.device.clone()])
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let played = || Problem::new(ProblemKind::File, "the file has been played already", "");
        let replay = self.replay.take().ok_or_else(played)?;
        queue.describe(self.device.clone());
        Ok(Box::new(Replay { due_us: queue.now_us() as f64, ..replay }))
    }
}

impl Replay {
    fn device(&self) -> Device {
        let name = ["recording", self.recording.name().unwrap_or_default()].join(" ");
        let geometry = self.recording.geometry_to_pass_on();
        Device {
            rate_hz: self.recording.stated_rate_hz(),
            screen_px: geometry.size_px,
            screen_mm: geometry.size_mm,
            distance_mm: geometry.distance_mm,
            ..Device::new(&self.name, &name, "")
        }
    }
}

impl Connection for Replay {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        let next = self.recording.next().transpose().map_err(unreadable)?;
        for note in self.recording.notes().iter().skip(self.notes_given) {
            queue.notice(Some(Problem::new(ProblemKind::File, note, "")));
            self.notes_given += 1;
        }
        let Some(sample) = next else { return Ok(ControlFlow::Break(())) };
        let (segment, before) = self.last.unwrap_or((self.recording.segment(), sample.time_us));
        if segment != self.recording.segment() {
            self.recording.check_not_interleaved().map_err(unreadable)?;
            // The pause ends any fixation and any visit, so that none spans two trials.
            let after_pause = before.saturating_add(PAUSE_US).saturating_sub(sample.time_us);
            let is_same_clock = self.recording.continues_clock();
            self.shift_us =
                if is_same_clock { self.shift_us.max(after_pause) } else { after_pause };
            if !is_same_clock {
                queue.describe(self.device());
            }
        }
        let time_us = sample.time_us.saturating_add(self.shift_us);
        self.last = Some((self.recording.segment(), time_us));
        self.due_us += time_us.saturating_sub(before).clamp(0, PAUSE_US) as f64 / self.speed;
        let early_us = self.due_us as i64 - queue.now_us();
        if early_us > 0 {
            queue.pause(std::time::Duration::from_micros(early_us.unsigned_abs()));
        }
        queue.replay(Sample::new(time_us, sample.point));
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, _: bool) -> Option<Problem> {
        None
    }
}
