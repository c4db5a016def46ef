//! Samples sent through the board's filter and detector, and through the PC's beside it.

use serde::Serialize;
use tacit_core::gaze::{Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Reader, Trust};
use tacit_core::link::{Reply, Request, SAMPLES_AT_ONCE};

use super::{Board, BoardError, nanoseconds, require_same, unexpected};

/// A sample that comes so long after the last that it ends the event in hand.
pub(super) fn closing_sample(last_us: i64) -> Sample {
    Sample::lost(last_us.saturating_add(60_000_000))
}

#[derive(Debug, Default, Serialize)]
pub struct Fixations {
    pub samples: u64,
    pub fixations: u64,
    /// Filter, detector and dwell on a Hanabi table.
    pub ns_per_sample: u64,
    #[serde(skip)]
    ticks: u64,
}

impl Board {
    /// Finds the fixations of a recording or a trial on the board, and adds them to `found`.
    pub fn fixations(
        &mut self,
        screen: Screen,
        samples: impl Iterator<Item = Sample>,
        found: &mut Fixations,
        advance: impl Fn(u64),
    ) -> Result<(), BoardError> {
        let mut reader = self.start_hanabi(screen)?;
        let (mut samples, mut last_us) = (samples.peekable(), 0);
        while samples.peek().is_some() {
            let some: Vec<Sample> = samples.by_ref().take(SAMPLES_AT_ONCE).collect();
            self.send_gaze(&mut reader, &some, found)?;
            last_us = some.last().map_or(0, |last| last.time_us);
            advance(some.len() as u64);
        }
        self.send_gaze(&mut reader, &[closing_sample(last_us)], found)?;
        found.samples -= 1;
        Ok(())
    }

    /// Starts Hanabi with a new person and the standard layout. Returns the PC's copy of the reader.
    pub(super) fn start_hanabi(&mut self, screen: Screen) -> Result<Reader, BoardError> {
        let mut reader = Reader::new(screen, Trust::FRESH);
        reader.use_standard_layout();
        self.request(&Request::StartHanabi(screen, Trust::FRESH))?;
        for place in Place::all() {
            self.request(&Request::Put(place, place.standard_rect()))?;
        }
        Ok(reader)
    }

    pub(super) fn send_gaze(
        &mut self,
        replica: &mut Reader,
        samples: &[Sample],
        found: &mut Fixations,
    ) -> Result<(), BoardError> {
        for some in samples.chunks(SAMPLES_AT_ONCE) {
            let request = Request::Gaze(some.iter().copied().collect());
            let Reply::Fixations { ended, ticks } = self.request(&request)? else {
                return Err(unexpected());
            };
            let mut ours = Vec::new();
            for &sample in some {
                replica.push_with(sample, |event, _| {
                    ours.extend(event.ended().map(|it| (it.start_us, it.end_us, it.centre)));
                });
            }
            require_same(&ended[..], &ours, || format!("fixation {}", found.fixations + 1))?;
            found.samples += some.len() as u64;
            found.fixations += ours.len() as u64;
            found.ticks += u64::from(ticks);
        }
        found.ns_per_sample = nanoseconds(found.ticks, found.samples);
        Ok(())
    }
}
