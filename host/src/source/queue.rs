//! The bounded queue between a tracker's thread and the consumer.
//!
//! A tracker never waits for the consumer: when the queue is full the oldest sample goes, and is
//! counted. Changes of state are kept apart from samples, so that a flood cannot push them out.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tacit_core::gaze::{Point, Sample};

use super::clock::Clock;
use super::{Counts, Device, Event, Problem};

const MAX_CHANGES: usize = 256;

pub struct Queue {
    opened: Instant,
    capacity: usize,
    state: Mutex<State>,
    /// Signalled for the consumer: there is an event, or the end.
    filled: Condvar,
    /// Signalled for the reading thread: there is room, or the source is closed.
    emptied: Condvar,
}

#[derive(Default)]
struct State {
    samples: VecDeque<Sample>,
    /// Each with the number of samples that came before it.
    changes: VecDeque<(u64, Event)>,
    counts: Counts,
    clock: Clock,
    device: Device,
    /// Whether the consumer has been told that `device` is connected, and not otherwise since.
    announced: bool,
    last_waiting: Option<Problem>,
    last_notice: Option<Problem>,
    closed: bool,
    ending: Option<Event>,
}

impl State {
    fn change(&mut self, event: Event) {
        if self.changes.len() == MAX_CHANGES {
            self.changes.pop_front();
        }
        self.changes.push_back((self.counts.samples, event));
    }
}

impl Queue {
    pub fn new(capacity: usize) -> Self {
        let (state, filled, emptied) = Default::default();
        Self { opened: Instant::now(), capacity: capacity.max(1), state, filled, emptied }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(
        &self,
        signal: &Condvar,
        timeout: Duration,
        unmet: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'_, State> {
        let waited = signal.wait_timeout_while(self.lock(), timeout, unmet);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn now_us(&self) -> i64 {
        self.opened.elapsed().as_micros() as i64
    }

    pub fn counts(&self) -> Counts {
        self.lock().counts
    }

    /// Says where the next samples come from. The consumer hears of it with the first of them, so
    /// that a port which opens but gives only noise never counts as connected.
    pub fn describe(&self, device: Device) {
        let mut state = self.lock();
        state.announced &= state.device == device;
        state.device = device;
    }

    /// The tracker's clock may have nothing to do with what it was before.
    pub fn restart_clock(&self) {
        self.lock().clock.restart();
    }

    /// A reading that arrives now, with the tracker's own time if it has one.
    pub fn sample(&self, device_us: Option<i64>, point: Option<Point>) {
        self.sample_at(self.now_us(), device_us, point);
    }

    pub fn sample_at(&self, arrival_us: i64, device_us: Option<i64>, point: Option<Point>) {
        let mut state = self.lock();
        let time_us = state.clock.stamp(device_us, arrival_us);
        self.push(state, Sample::new(time_us, point));
    }

    /// A sample from a file, which can wait for room and so is never dropped.
    pub fn replay(&self, sample: Sample) {
        let full = |state: &mut State| state.samples.len() >= self.capacity && !state.closed;
        self.push(self.wait_while(&self.emptied, Duration::MAX, full), sample);
    }

    fn push(&self, mut state: MutexGuard<State>, sample: Sample) {
        if !state.announced {
            let device = state.device.clone();
            state.change(Event::Connected(device));
            (state.announced, state.last_waiting) = (true, None);
        }
        if state.samples.len() >= self.capacity {
            state.samples.pop_front();
            state.counts.dropped += 1;
        }
        state.samples.push_back(sample);
        state.counts.samples += 1;
        let first = state.samples.len() == 1;
        drop(state);
        if first {
            self.filled.notify_one();
        }
    }

    pub fn garbled(&self) {
        self.lock().counts.garbled += 1;
    }

    /// Reports why nothing comes, unless that has just been said.
    pub fn waiting(&self, problem: Problem) {
        let mut state = self.lock();
        if state.last_waiting.as_ref() != Some(&problem) {
            (state.announced, state.last_waiting) = (false, Some(problem.clone()));
            state.change(Event::Waiting(problem));
            self.filled.notify_one();
        }
    }

    /// Passes on a notice unless it is the same as the last. `None` says that all is well again.
    pub fn notice(&self, problem: Option<Problem>) {
        let mut state = self.lock();
        if state.last_notice != problem {
            state.last_notice.clone_from(&problem);
            problem.into_iter().for_each(|problem| state.change(Event::Notice(problem)));
            self.filled.notify_one();
        }
    }

    /// Sleeps, and returns whether the source is still open. Closing cuts the sleep short.
    pub fn pause(&self, time: Duration) -> bool {
        !self.wait_while(&self.emptied, time, |state| !state.closed).closed
    }

    /// Called by the reading thread as it ends.
    pub fn finish(&self, ending: Event) {
        self.lock().ending = Some(ending);
        self.filled.notify_one();
    }

    pub fn take(&self, timeout: Duration) -> Option<Event> {
        let mut state = self.wait_while(&self.filled, timeout, |state| {
            state.samples.is_empty() && state.changes.is_empty() && state.ending.is_none()
        });
        let gone = state.counts.samples - state.samples.len() as u64;
        if let Some((_, change)) = state.changes.pop_front_if(|(after, _)| *after <= gone) {
            return Some(change);
        }
        let Some(sample) = state.samples.pop_front() else { return state.ending.clone() };
        // Waking a waiting file at half, not at every sample, saves a thread switch for each.
        if state.samples.len() == self.capacity / 2 {
            self.emptied.notify_one();
        }
        Some(Event::Sample(sample))
    }

    /// Tells the reading thread to stop, and waits up to `timeout` for it.
    pub fn close(&self, timeout: Duration) {
        self.lock().closed = true;
        self.emptied.notify_one();
        drop(self.wait_while(&self.filled, timeout, |state| state.ending.is_none()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::ProblemKind;

    #[test]
    fn a_full_queue_drops_the_oldest_samples_and_keeps_changes_in_order() {
        let queue = Queue::new(2);
        let lost = Problem::new(ProblemKind::Lost, "gone", "");
        let send = |x| queue.sample_at(i64::from(x), None, Some(Point::new(x, 0)));
        (1..=4).for_each(send);
        queue.waiting(lost.clone());
        queue.waiting(lost.clone());
        send(5);
        let sample = |x| Event::Sample(Sample::seen(i64::from(x), Point::new(x, 0)));
        let connected = Event::Connected(Device::default());
        let events: Vec<_> = std::iter::from_fn(|| queue.take(Duration::ZERO)).collect();
        assert_eq!(
            events,
            [connected.clone(), sample(4), Event::Waiting(lost), connected, sample(5)]
        );
        assert_eq!(queue.counts(), Counts { samples: 5, dropped: 3, garbled: 0 });
    }
}
