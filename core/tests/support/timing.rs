//! How every benchmark times its work: in this thread's processor time, which other programs
//! disturb least.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::hint::black_box;
use std::time::Duration;

/// The processor time that this thread has had.
pub fn now() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

/// What `work` gives, and how long it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = now();
    (black_box(work()), now() - start)
}

/// The seconds that `work` takes in the best of some rounds: other work can only slow a round.
pub fn best_seconds<T>(rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..rounds).map(|_| timed(&mut work).1).min().unwrap_or_default().as_secs_f64()
}
