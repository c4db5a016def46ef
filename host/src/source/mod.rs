//! Live gaze from a tracker, behind one interface: [`Source`].
//!
//! | Name | Reads |
//! |---|---|
//! | `auto` | the first to answer of HID, Gazepoint, and Tobii if its library is named in [`Settings`] |
//! | `tobii`, `tobii:ADDRESS` | a Tobii tracker through the Pro SDK, whose search covers the network |
//! | `stream-engine`, `stream-engine:URL` | a Tobii tracker through Stream Engine; needs the feature of that name |
//! | `hid`, `hid:PATH` | a USB HID eye tracker |
//! | `serial:PORT` | text lines or ISCAN frames; options follow commas, as in `serial:COM3,baud=9600` |
//! | `gazepoint`, `gazepoint:HOST`, `gazepoint:HOST:PORT` | Gazepoint Control, over TCP |
//! | `lsl:NAME` | a Lab Streaming Layer stream, whose search covers the network; options follow commas |
//! | `file:PATH` | a recording, in real time or with `,speed=N` or `,speed=max` |
//!
//! The [crate's page](crate) has an example.

mod auto;
mod back_ends;
mod clock;
mod discovery;
mod driver;
mod event;
mod file;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod gazepoint;
mod hid;
mod lines;
mod lsl;
mod meter;
mod name;
mod problem;
mod queue;
mod serial;
mod settings;
#[cfg(feature = "stream-engine")]
mod stream_engine;
mod tobii;

use std::sync::Arc;
use std::time::Duration;

pub use discovery::{Discovery, discover};
pub use event::{Counts, Device, Event};
pub use meter::Meter;
pub use problem::{Problem, ProblemKind};
pub use settings::{Purpose, Settings};

use driver::Driver;
use queue::Queue;

/// A udev rule that lets the user at a Linux machine's desk open HID eye trackers.
pub const UDEV_RULE: &str = include_str!("../../70-tacit.rules");

/// How long a source that is dropped waits for its tracker to be told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(3);

/// A stream of gaze. A thread of its own reads the tracker, and finds it again when it is lost.
/// Dropping the source stops the tracker's stream and the thread.
pub struct Source {
    queue: Arc<Queue>,
}

impl Source {
    /// Opens the source with this `name`; the [module](self) lists the names.
    ///
    /// It fails at once for what waiting cannot mend: a wrong name, a missing library or file, a
    /// `purpose` that the tracker's licence forbids. A tracker that is not there yet is no
    /// failure: the source reports [`Event::Waiting`] and keeps trying.
    pub fn open(name: &str, purpose: Purpose, settings: &Settings) -> Result<Self, Problem> {
        Self::start(back_ends::driver(name, purpose, settings)?, settings.queue_samples)
    }

    fn start(driver: Box<dyn Driver>, capacity: usize) -> Result<Self, Problem> {
        let queue = Arc::new(Queue::new(capacity));
        let shared = queue.clone();
        let thread = std::thread::Builder::new().name("gaze source".into());
        thread.spawn(move || driver::run(driver, &shared)).map_err(|error| {
            let message = format!("cannot start a thread to read the tracker: {error}");
            Problem::new(ProblemKind::Other, message, "Close some programs and try again.")
        })?;
        Ok(Self { queue })
    }

    /// The next event, or `None` if `timeout` passes without one. A timeout of zero polls. After
    /// [`Event::Ended`] or [`Event::Failed`], every call returns that event again.
    pub fn receive(&mut self, timeout: Duration) -> Option<Event> {
        self.queue.take(timeout)
    }

    /// What has been read, dropped and found garbled so far.
    pub fn counts(&self) -> Counts {
        self.queue.counts()
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Source").field("counts", &self.counts()).finish_non_exhaustive()
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.queue.close(CLOSING_TIME);
    }
}
