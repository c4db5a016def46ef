//! Tobii trackers, through the Pro SDK.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use tacit_core::gaze::Point;
use tobii_bridge::pro::{self, Sdk, Subscription, Tracker};
use tobii_bridge::{Error, ErrorKind};

use super::driver::{Connection, Driver, READ_TIMEOUT};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind, Settings, event};

const MAX_LICENCE_BYTES: u64 = 1 << 20;
/// Each search sends packets to the whole network, so searches are spaced out.
const SEARCH_EVERY: Duration = Duration::from_secs(2);

pub struct Tobii {
    sdk: Sdk,
    address: Option<String>,
    licence: Option<Vec<u8>>,
    last_empty_search: Option<Instant>,
}

/// The library's error as a source's problem, with the remedies that name the command's flags.
pub fn problem(error: &Error, library_flag: &str, licence_remedy: &str) -> Problem {
    let (kind, remedy) = match error.kind() {
        ErrorKind::Library | ErrorKind::Version => {
            (ProblemKind::Library, format!("{} {library_flag}", error.remedy()))
        }
        ErrorKind::Licence => (ProblemKind::Licence, licence_remedy.into()),
        ErrorKind::Connection => (ProblemKind::Lost, error.remedy().into()),
        _ => (ProblemKind::Other, error.remedy().into()),
    };
    Problem::new(kind, error.to_string(), remedy)
}

fn sdk_problem(error: Error) -> Problem {
    let licence = "Give the licence file that Tobii issued for this tracker: --tobii-licence FILE.";
    problem(&error, "The flag is --tobii-library PATH.", licence)
}

pub fn not_found() -> Problem {
    let remedy = "Plug one in, and check that Tobii's own software sees it.";
    Problem::new(ProblemKind::NotFound, "Tobii's library found no tracker", remedy)
}

pub fn silent() -> Problem {
    let remedy = "Check that Tobii's own software shows gaze; if not, unplug the tracker and \
                  plug it in again.";
    Problem::new(ProblemKind::Silent, "the Tobii tracker is connected but sends nothing", remedy)
}

pub fn point(fractions: Option<[f32; 2]>) -> Option<Point> {
    fractions.and_then(|[x, y]| Point::from_fractions(x.into(), y.into()))
}

fn describe(tracker: &Tracker) -> Device {
    let info = tracker.info();
    let mut device =
        Device::new(format!("tobii:{}", info.address), &info.model, &info.serial_number);
    device.rate_hz = tracker.frequency_hz().ok().and_then(|hz| event::rate(hz.into()));
    let area = tracker.display_area().ok();
    device.screen_mm =
        area.and_then(|area| event::size([area.width_mm, area.height_mm].map(f64::from)));
    device
}

impl Tobii {
    pub fn new(address: Option<&str>, settings: &Settings) -> Result<Self, Problem> {
        let read = |path| tacit_files::read_bytes(path, MAX_LICENCE_BYTES);
        let licence = settings.tobii_licence.as_deref().map(read).transpose().map_err(|error| {
            Problem::new(ProblemKind::Licence, error.to_string(), "Check the licence file's path.")
        })?;
        let sdk = Sdk::load(settings.tobii_library.as_deref()).map_err(sdk_problem)?;
        Ok(Self { sdk, address: address.map(String::from), licence, last_empty_search: None })
    }

    /// At least one tracker.
    fn trackers(&mut self) -> Result<Vec<Tracker>, Problem> {
        if let Some(address) = &self.address {
            return Ok(vec![self.sdk.tracker_at(address).map_err(sdk_problem)?]);
        }
        if self.last_empty_search.is_some_and(|then| then.elapsed() < SEARCH_EVERY) {
            return Err(not_found());
        }
        let mut trackers = self.sdk.find_trackers().map_err(sdk_problem)?;
        trackers.retain(|tracker| tracker.has_gaze().unwrap_or(true));
        // One on this desk comes before one on the network, which may be somebody else's.
        trackers.sort_by_key(|tracker| tracker.info().address.starts_with("tet-tcp"));
        self.last_empty_search = trackers.is_empty().then(Instant::now);
        if trackers.is_empty() { Err(not_found()) } else { Ok(trackers) }
    }
}

impl Driver for Tobii {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        Ok(self.trackers()?.iter().map(describe).collect())
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let tracker = self.trackers()?.swap_remove(0);
        if let Some(licence) = &self.licence {
            tracker.apply_licence(licence).map_err(sdk_problem)?;
        }
        queue.describe(describe(&tracker));
        let (queue, (sender, events)) = (queue.clone(), sync_channel(64));
        // Samples go straight to the queue. The rest calls back into the SDK, so it leaves the
        // SDK's thread first.
        let subscription = tracker.subscribe(move |event| match event {
            pro::Event::Gaze(gaze) => queue.sample(Some(gaze.system_time_us), point(gaze.point())),
            other => drop(sender.try_send(other)),
        });
        let _subscription = subscription.map_err(sdk_problem)?;
        // Having chosen, never move to another person's tracker when this one is unplugged.
        self.address = Some(tracker.info().address.clone());
        Ok(Box::new(Stream { _subscription, tracker, events }))
    }
}

/// An empty `list` has nothing to report.
fn fault(what: &str, list: &str) -> Option<Problem> {
    let message = format!("the Tobii tracker reports {what}: {list}");
    let remedy = "Check it in Tobii Pro Eye Tracker Manager before you trust its gaze.";
    (!list.is_empty()).then(|| Problem::new(ProblemKind::Fault, message, remedy))
}

struct Stream {
    _subscription: Subscription,
    tracker: Tracker,
    events: Receiver<pro::Event>,
}

impl Connection for Stream {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        match self.events.recv_timeout(READ_TIMEOUT) {
            // The SDK would reconnect by itself, but without applying the licence again.
            Ok(pro::Event::ConnectionLost) => {
                let message = format!("lost the Tobii tracker at {}", self.tracker.info().address);
                return Err(Problem::new(ProblemKind::Lost, message, "Check its cable."));
            }
            Ok(pro::Event::StreamError(error)) => return Err(sdk_problem(error)),
            Ok(pro::Event::DisplayAreaChanged) => queue.describe(describe(&self.tracker)),
            Ok(pro::Event::CalibrationStarted) => {
                let message = "another program is calibrating the tracker";
                let remedy = "Do not trust the gaze until it has finished.";
                queue.notice(Some(Problem::new(ProblemKind::Calibration, message, remedy)));
            }
            Ok(pro::Event::CalibrationEnded) => queue.notice(None),
            Ok(pro::Event::Faults(list)) => queue.notice(fault("a fault", &list)),
            Ok(pro::Event::Warnings(list)) => queue.notice(fault("a warning", &list)),
            Ok(pro::Event::BufferOverflow(stream)) => {
                let message = format!("Tobii's library lost samples: its {stream} buffer was full");
                let remedy = "Close programs that keep this computer busy.";
                queue.notice(Some(Problem::new(ProblemKind::Overflow, message, remedy)));
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, _: bool) -> Option<Problem> {
        Some(silent())
    }

    fn reopens_after_silence(&self) -> bool {
        true
    }
}
