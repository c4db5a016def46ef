//! The fixations or eye movements of a file, found as it is read.

use std::collections::VecDeque;

use tacit_core::gaze::{Classifier, Screen, Settings};

use super::finder::{Finder, Fixations};
use super::{Error, Labels, Recording, Summary};

/// An iterator over the events of a [`Recording`]. What finds them is flushed after each
/// segment, so that no event spans two recordings or trials. The methods describe the last
/// event given.
#[derive(Debug)]
pub struct Events<F: Finder = Fixations> {
    recording: Recording,
    finder: F,
    /// Whether the segment has samples left.
    is_open: bool,
    segment: u64,
    part: usize,
    labels: Labels,
    trial_start_us: i64,
    screen: Screen,
    ready: VecDeque<Result<F::Event, Error>>,
    has_failed: bool,
    summary: Summary,
}

impl Recording {
    /// Finds the fixations in the rest of the file.
    pub fn events(self, settings: Settings) -> Events {
        let finder = Fixations::new(self.screen(), settings);
        self.find(finder)
    }

    /// Finds the fixations, saccades, pursuit and blinks in the rest of the file.
    pub fn eye_movements(self) -> Events<Classifier> {
        let finder = Classifier::new(self.screen());
        self.find(finder)
    }

    /// Gives the rest of the file to `finder`, which is set up for this recording's screen.
    pub fn find<F: Finder>(self, finder: F) -> Events<F> {
        Events {
            finder,
            is_open: true,
            segment: self.segment(),
            part: self.part(),
            labels: self.labels().clone(),
            trial_start_us: self.segment_start_us().unwrap_or_default(),
            screen: self.screen(),
            recording: self,
            ready: VecDeque::new(),
            has_failed: false,
            summary: Summary::default(),
        }
    }
}

impl<F: Finder> Events<F> {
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
        self.labels.recording.as_deref()
    }

    /// The number of the event's segment, from 1.
    pub fn segment(&self) -> u64 {
        self.segment
    }

    /// The event's recording, trial and stimulus.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The time of the first sample with those labels.
    pub fn trial_start_us(&self) -> i64 {
        self.trial_start_us
    }

    /// The screen that the event is on.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// All the samples that have been read.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The next event of the present segment. With [`next_segment`](Self::next_segment), this
    /// also shows the segments that have no event.
    pub fn next_in_segment(&mut self) -> Option<Result<F::Event, Error>> {
        while self.ready.is_empty() && self.is_open {
            match self.recording.next_in(self.segment) {
                Some(Ok(sample)) => {
                    self.summary.add(sample);
                    self.finder.take(sample, |event| self.ready.push_back(Ok(event)));
                }
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    self.finder.finish(|event| self.ready.push_back(Ok(event)));
                    self.is_open = false;
                }
            }
        }
        self.ready.pop_front()
    }

    /// Passes on to the next segment once the present one has no more events, if there is one.
    pub fn next_segment(&mut self) -> bool {
        let recording = &self.recording;
        if self.is_open || self.has_failed || !recording.has_segment() {
            return false;
        } else if let Err(error) = recording.check_not_interleaved() {
            self.has_failed = true;
            self.ready.push_back(Err(error));
            return true;
        }
        // What it has learnt of the tracker's noise holds for the next trial of one recording.
        if !recording.continues_clock() || recording.screen() != self.screen {
            self.finder.reset(recording.screen());
        }
        if self.labels != *recording.labels() {
            self.trial_start_us = recording.segment_start_us().unwrap_or_default();
        }
        (self.segment, self.part) = (recording.segment(), recording.part());
        (self.labels, self.screen) = (recording.labels().clone(), recording.screen());
        self.is_open = true;
        self.summary.begin_segment(recording);
        true
    }
}

impl<F: Finder> Iterator for Events<F> {
    type Item = Result<F::Event, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let event = self.next_in_segment();
            if event.is_some() || !self.next_segment() {
                return event;
            }
        }
    }
}
