//! Samples sent through the board's classifier of eye movements, and through the PC's beside it.

use serde::Serialize;
use tacit_core::gaze::{Classifier, Sample, Screen};
use tacit_core::link::{Reply, Request, SAMPLES_AT_ONCE, digest_movement};

use super::gaze::closing_sample;
use super::{Board, BoardError, nanoseconds, require_same, unexpected};

#[derive(Debug, Default, Serialize)]
pub struct EyeMovements {
    pub samples: u64,
    pub events: u64,
    pub ns_per_sample: u64,
    #[serde(skip)]
    ticks: u64,
}

impl Board {
    /// Finds the eye movements of a recording or a trial on the board, and adds them to `found`.
    pub fn eye_movements(
        &mut self,
        screen: Screen,
        samples: impl Iterator<Item = Sample>,
        found: &mut EyeMovements,
        advance: impl Fn(u64),
    ) -> Result<(), BoardError> {
        self.request(&Request::StartEvents(screen))?;
        let (mut replica, mut samples, mut last_us) =
            (Classifier::new(screen), samples.peekable(), 0);
        while samples.peek().is_some() {
            let some: Vec<Sample> = samples.by_ref().take(SAMPLES_AT_ONCE).collect();
            self.classify(&mut replica, &some, found)?;
            last_us = some.last().map_or(0, |last| last.time_us);
            found.samples += some.len() as u64;
            advance(some.len() as u64);
        }
        self.classify(&mut replica, &[closing_sample(last_us)], found)?;
        found.ns_per_sample = nanoseconds(found.ticks, found.samples);
        Ok(())
    }

    fn classify(
        &mut self,
        replica: &mut Classifier,
        samples: &[Sample],
        found: &mut EyeMovements,
    ) -> Result<(), BoardError> {
        let request = Request::Gaze(samples.iter().copied().collect());
        let Reply::Classified { ended, digest, ticks } = self.request(&request)? else {
            return Err(unexpected());
        };
        let mut ours = Vec::new();
        samples.iter().for_each(|&sample| ours.extend(replica.push(sample)));
        let expected = (ours.len(), ours.iter().fold(0, digest_movement));
        require_same((ended as usize, digest), expected, || format!("event {}", found.events + 1))?;
        found.events += u64::from(ended);
        found.ticks += u64::from(ticks);
        Ok(())
    }
}
