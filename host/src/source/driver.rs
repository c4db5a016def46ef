//! What each back end provides, and the loop that keeps one connected.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::queue::Queue;
use super::{Device, Event, Problem, ProblemKind};

/// The longest that a read should block, and so the time that closing takes.
pub const READ_TIMEOUT: Duration = Duration::from_millis(100);
const RETRY: Duration = Duration::from_millis(500);
/// Longer than any blink.
const SILENCE: Duration = Duration::from_secs(2);
/// A connection can die without saying so, as when a network cable is pulled.
const REOPEN_AFTER: Duration = Duration::from_secs(6);

pub trait Driver: Send {
    /// The devices that are there, without starting any. With none, the problem says why.
    fn list(&mut self) -> Result<Vec<Device>, Problem>;

    /// Makes one attempt to start a stream, and describes its device to the queue.
    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem>;
}

/// A running stream, which stops when it is dropped.
pub trait Connection {
    /// Waits about [`READ_TIMEOUT`] at most, and puts what came on the queue. Returns `Break` at the
    /// end of a file.
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem>;

    /// What to say when no sample has come for a while, with or without garbage in their place.
    /// `None` if silence is normal for this source.
    fn silence(&self, garbled: bool) -> Option<Problem>;

    fn reopens_after_silence(&self) -> bool {
        false
    }
}

/// The body of the reading thread.
pub fn run(mut driver: Box<dyn Driver>, queue: &Arc<Queue>) {
    let outcome = catch_unwind(AssertUnwindSafe(move || keep_connected(&mut *driver, queue)));
    queue.finish(match outcome {
        Ok(Ok(())) => Event::Ended,
        Ok(Err(problem)) => Event::Failed(problem),
        Err(_) => {
            let remedy = "This is a fault in Tacit or a library of its: please report it.";
            Event::Failed(Problem::new(ProblemKind::Other, "the tracker's reader crashed", remedy))
        }
    });
}

fn keep_connected(driver: &mut dyn Driver, queue: &Arc<Queue>) -> Result<(), Problem> {
    loop {
        queue.restart_clock();
        match driver.connect(queue).and_then(|mut connection| stream(&mut *connection, queue)) {
            Ok(ControlFlow::Break(())) => return Ok(()),
            Ok(ControlFlow::Continue(())) => {}
            Err(problem) if is_final(&problem) => return Err(problem),
            Err(problem) => queue.waiting(problem),
        }
        if !queue.pause(RETRY) {
            return Ok(());
        }
    }
}

/// A denied device is not among these: it is often denied for a moment after being plugged in.
fn is_final(problem: &Problem) -> bool {
    matches!(problem.kind(), ProblemKind::Licence | ProblemKind::BadName | ProblemKind::File)
}

/// Reads until the source ends (`Break`), or the connection should be made again (`Continue`).
fn stream(connection: &mut dyn Connection, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
    let (mut heard, mut heard_at) = (queue.counts(), Instant::now());
    while queue.pause(Duration::ZERO) && connection.read(queue)?.is_continue() {
        let (counts, quiet) = (queue.counts(), heard_at.elapsed());
        if counts.samples > heard.samples {
            (heard, heard_at) = (counts, Instant::now());
        } else if quiet > SILENCE {
            let problem = connection.silence(counts.garbled > heard.garbled);
            problem.into_iter().for_each(|problem| queue.waiting(problem));
            if quiet > REOPEN_AFTER && connection.reopens_after_silence() {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }
    Ok(ControlFlow::Break(()))
}

/// Whether a failed read only means that nothing came in time.
pub fn is_idle(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
    matches!(error.kind(), TimedOut | WouldBlock | Interrupted)
}
