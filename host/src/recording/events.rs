//! The fixations of a file, found as it is read.

use std::collections::VecDeque;

use tacit_core::gaze::{Detector, Event, Sample, Screen, Settings};

use super::{Error, Recording, Summary};

/// An iterator over the fixation events of a [`Recording`]. Each recording in the file gets a new
/// detector, so that no fixation spans two. The methods describe the last event given.
#[derive(Debug)]
pub struct Events {
    recording: Recording,
    settings: Settings,
    detector: Detector,
    part: usize,
    name: Option<String>,
    screen: Screen,
    ready: VecDeque<Event>,
    /// The first sample of the next recording, which waits until this one's events are out.
    waiting: Option<Sample>,
    summary: Summary,
}

impl Events {
    pub(super) fn new(recording: Recording, settings: Settings) -> Self {
        Self {
            detector: Detector::new(recording.screen(), settings),
            part: recording.part(),
            name: recording.name().map(String::from),
            screen: recording.screen(),
            recording,
            settings,
            ready: VecDeque::new(),
            waiting: None,
            summary: Summary::default(),
        }
    }

    /// The file that is being read.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The number of the event's recording in the file, from 0.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The name of the event's recording, if the file names them.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The screen that the event is on.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// All the samples that have been read.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    fn push(&mut self, sample: Sample) {
        self.summary.add(sample);
        for event in self.detector.push(sample) {
            self.ready.push_back(event);
        }
    }
}

impl Iterator for Events {
    type Item = Result<Event, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            if let Some(sample) = self.waiting.take() {
                (self.part, self.screen) = (self.recording.part(), self.recording.screen());
                self.name = self.recording.name().map(String::from);
                self.detector = Detector::new(self.screen, self.settings);
                self.summary.begin_recording();
                self.push(sample);
                continue;
            }
            match self.recording.next() {
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(sample))
                    if (self.recording.part(), self.recording.screen())
                        == (self.part, self.screen) =>
                {
                    self.push(sample)
                }
                last_or_foreign => {
                    self.waiting = last_or_foreign.and_then(Result::ok);
                    self.ready.extend(self.detector.flush());
                    if self.waiting.is_none() {
                        break;
                    }
                }
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
