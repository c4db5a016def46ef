//! What `live` and `record` share: reading a source until it is time to stop.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tacit_host::recording::Geometry;
use tacit_host::source::{Counts, Device, Event, Problem, Purpose, Source};

use tacit_command::recording::ScreenArgs;
use tacit_command::tracker::{SourceArgs, failure};
use tacit_command::{terminal, values};

/// The longest time between two steps.
const TICK: Duration = Duration::from_millis(50);
/// A source needs this long to tell a silent tracker from a slow one, and to say so.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct TimedSourceArgs {
    /// The length of time: how long to read after the first sample, or to wait for that one
    /// [default: until Ctrl-C]
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    pub tracker: SourceArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

/// An open source that is read until Ctrl-C, its end, or the time that the flags allow.
pub struct TimedSource {
    source: Source,
    given: Geometry,
    limit: Option<Duration>,
    /// When the first sample came or, until then, when the source was opened.
    since: Instant,
    received: u64,
    obstacle: Option<Problem>,
    /// Once it is time to stop: how many samples the source had read by then.
    last_sample: Option<u64>,
}

pub enum Step {
    Event(Event),
    /// Nothing came for a moment.
    Idle,
}

impl TimedSourceArgs {
    pub fn open(&self, purpose: Purpose) -> anyhow::Result<TimedSource> {
        let given = self.screen.geometry()?;
        terminal::interrupted();
        Ok(TimedSource {
            source: self.tracker.open(purpose)?,
            given,
            limit: self.seconds.map(Duration::from_secs_f64),
            since: Instant::now(),
            received: 0,
            obstacle: None,
            last_sample: None,
        })
    }
}

impl TimedSource {
    /// The next step, or `None` at the end. It is a failure to end without any gaze.
    pub fn next(&mut self) -> anyhow::Result<Option<Step>> {
        let counts = self.source.counts();
        if self.last_sample.is_none() && self.is_over() {
            self.last_sample = Some(counts.samples);
        }
        // What the tracker sent before the stop still counts.
        let drained = self.last_sample.is_some_and(|last| self.received + counts.dropped >= last);
        let event = if drained { Some(Event::Ended) } else { self.source.receive(TICK) };
        match &event {
            Some(Event::Sample(_)) => {
                if self.received == 0 {
                    self.since = Instant::now();
                }
                self.received += 1;
            }
            Some(Event::Waiting(problem)) => self.obstacle = Some(problem.clone()),
            Some(Event::Failed(problem)) => return Err(failure(problem.clone())),
            Some(Event::Ended) if self.received > 0 => return Ok(None),
            Some(Event::Ended) => match &self.obstacle {
                Some(problem) => anyhow::bail!("no gaze came: {problem}"),
                None => anyhow::bail!("no gaze came; `tacit gaze devices` lists the trackers"),
            },
            _ => {}
        }
        Ok(Some(event.map_or(Step::Idle, Step::Event)))
    }

    fn is_over(&self) -> bool {
        let unexplained = self.received == 0 && self.obstacle.is_none();
        let limit =
            self.limit.map(|limit| if unexplained { limit.max(TIME_TO_EXPLAIN) } else { limit });
        terminal::interrupted().load(Ordering::Relaxed)
            || limit.is_some_and(|limit| self.since.elapsed() >= limit)
    }

    /// The totals, where `samples` is those that were received.
    pub fn counts(&self) -> Counts {
        let mut counts = self.source.counts();
        counts.samples = self.received;
        counts
    }

    /// The flags, then what the device says, unless that makes no possible screen.
    pub fn geometry(&self, device: &Device) -> Geometry {
        let known = self.given.or(device.geometry());
        if known.screen().is_ok() { known } else { self.given }
    }
}

/// A change in the source's state, in words.
pub fn status_line(event: &Event) -> Option<String> {
    match event {
        Event::Connected(device) => Some(format!("reading {device}")),
        Event::Waiting(problem) => Some(format!("waiting: {problem}")),
        Event::Notice(problem) => Some(format!("note: {problem}")),
        _ => None,
    }
}
