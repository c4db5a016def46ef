//! An eye tracker that outlives any one game, and feeds whichever table asked for it last.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use tacit_core::gaze::{Sample, Screen};
use tacit_host::recording::Geometry;
use tacit_host::source::{Device, Event, Problem, ProblemKind, Source};

/// How soon the thread notices that nobody wants the tracker any more.
const POLL: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub(super) struct Status {
    pub label: String,
    pub screen: Screen,
    pub trouble: Option<Trouble>,
    has_answered: bool,
}

/// Why no samples come.
#[derive(Clone, Debug)]
pub(super) struct Trouble {
    /// All that a player needs to know in the middle of a game.
    pub line: &'static str,
    pub details: String,
}

const NO_ANSWER: &str = "No gaze: the tracker has not answered, so play goes on without it.";

impl Trouble {
    fn of(problem: &Problem, has_answered: bool) -> Self {
        let line = match problem.kind() {
            ProblemKind::Calibration => "No gaze until the tracker is calibrated. Play goes on.",
            _ if has_answered => "No gaze: the tracker is lost, so play goes on without it.",
            _ => NO_ANSWER,
        };
        Self { line, details: format!("No gaze: {problem}") }
    }
}

/// Is given each sample, or `None` when the status has changed.
type Listener = Arc<dyn Fn(Option<Sample>) + Send + Sync>;

struct Shared {
    status: Status,
    listener: Listener,
}

/// The source is closed when the last clone is dropped.
#[derive(Clone)]
pub struct Tracker(Arc<Mutex<Shared>>);

impl Tracker {
    pub fn start(mut source: Source) -> Self {
        let trouble =
            Some(Trouble { line: NO_ANSWER, details: "The tracker has not answered yet.".into() });
        let status = Status {
            label: "Eye tracker".into(),
            screen: Screen::DESK,
            trouble,
            has_answered: false,
        };
        let tracker = Self(Arc::new(Mutex::new(Shared { status, listener: Arc::new(|_| ()) })));
        let wanted = Arc::downgrade(&tracker.0);
        thread::spawn(move || {
            loop {
                let event = source.receive(POLL);
                let Some(tracker) = wanted.upgrade().map(Self) else { break };
                let is_last = matches!(event, Some(Event::Ended | Event::Failed(_)));
                event.into_iter().for_each(|event| tracker.pass_on(event));
                if is_last {
                    break;
                }
            }
        });
        tracker
    }

    /// Why no samples come just now, if none do.
    pub fn trouble(&self) -> Option<String> {
        self.status().trouble.map(|trouble| trouble.details)
    }

    pub(super) fn status(&self) -> Status {
        self.shared().status.clone()
    }

    pub(super) fn feed(&self, listener: Listener) {
        self.shared().listener = listener;
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass_on(&self, event: Event) {
        let mut shared = self.shared();
        let status = &mut shared.status;
        let mut sample = None;
        match event {
            Event::Sample(new) => sample = Some(new),
            Event::Connected(device) => {
                *status = Status {
                    label: device.to_string(),
                    screen: screen(&device),
                    trouble: None,
                    has_answered: true,
                };
            }
            Event::Waiting(problem) | Event::Failed(problem) => {
                status.trouble = Some(Trouble::of(&problem, status.has_answered));
            }
            Event::Ended => {
                let line = "No gaze: the file has ended.";
                status.trouble = Some(Trouble { line, details: line.into() });
            }
            _ => return,
        }
        let listener = Arc::clone(&shared.listener);
        drop(shared);
        // While this waits for a busy table, the source's own queue counts what it drops.
        listener(sample);
    }
}

fn screen(device: &Device) -> Screen {
    Geometry::new(device.screen_px, device.screen_mm, device.distance_mm)
        .screen()
        .unwrap_or_default()
}
