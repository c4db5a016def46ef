//! What [`Events`](super::Events) can run over the samples of a file.

use std::fmt::Debug;

use tacit_core::gaze::{Classifier, Detector, Event, EyeMovement, Sample, Screen, Settings};

/// Something that turns samples into events.
pub trait Finder {
    /// What it finds.
    type Event: Debug;

    /// Takes the next sample, and passes on the events that it settles.
    fn take(&mut self, sample: Sample, found: impl FnMut(Self::Event));

    /// Ends a segment, and passes on the events that were still held.
    fn finish(&mut self, found: impl FnMut(Self::Event));

    /// Forgets what it has learnt of the tracker, for a new recording on `screen`.
    fn reset(&mut self, screen: Screen);
}

/// A fixation detector that remembers its settings.
#[derive(Debug)]
pub struct Fixations(Detector, Settings);

impl Fixations {
    /// For gaze on `screen`.
    pub fn new(screen: Screen, settings: Settings) -> Self {
        Self(Detector::new(screen, settings), settings)
    }
}

impl Finder for Fixations {
    type Event = Event;

    fn take(&mut self, sample: Sample, found: impl FnMut(Event)) {
        self.0.push(sample).for_each(found);
    }

    fn finish(&mut self, found: impl FnMut(Event)) {
        self.0.flush().for_each(found);
    }

    fn reset(&mut self, screen: Screen) {
        *self = Self::new(screen, self.1);
    }
}

impl Finder for Classifier {
    type Event = EyeMovement;

    fn take(&mut self, sample: Sample, found: impl FnMut(EyeMovement)) {
        self.push(sample).for_each(found);
    }

    fn finish(&mut self, found: impl FnMut(EyeMovement)) {
        self.flush().for_each(found);
    }

    fn reset(&mut self, screen: Screen) {
        *self = Self::new(screen);
    }
}
