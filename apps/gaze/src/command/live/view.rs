//! `tacit gaze live`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tacit_core::gaze::{self, Classifier, Detector, EyeMovement, Screen, Settings};
use tacit_host::source::{Event, Meter, Purpose};

use super::timed_source::{Step, TimedSource, TimedSourceArgs, status_line};
use super::window::Window;
use super::{json, movements};
use crate::command::recorded::detection::Detection;
use crate::command::recorded::rows::ms;
use tacit_command::flags::Json;
use tacit_command::terminal;

const DRAW_EVERY: Duration = Duration::from_millis(50);
const REPORT_EVERY: Duration = Duration::from_secs(1);
/// After this long without a sample, the fixation in hand is over.
const SILENCE: Duration = Duration::from_millis(500);

/// Show a tracker's fixations and other eye movements as they happen, with its rate, loss and noise
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tacit gaze live --source tobii\n  \
                        tacit gaze live --source serial:/dev/ttyUSB0,baud=9600 --json")]
pub struct Args {
    #[command(flatten)]
    json: Json,
    /// Print every sample too
    #[arg(long, requires = "json")]
    samples: bool,
    /// Give a pipe or a file a line for each fixation, saccade, pursuit and blink
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    timed: TimedSourceArgs,
    #[command(flatten)]
    detection: Detection,
}

enum Output {
    Json {
        samples: bool,
    },
    /// A line for each fixation or each eye movement, for a pipe or a file.
    Lines {
        events: bool,
    },
    Window(Window),
}

struct Live {
    output: Output,
    settings: Settings,
    screen: Screen,
    detector: Detector,
    classifier: Classifier,
    meter: Meter,
    fixations: u64,
    /// When the last sample came, unless the stream has since been taken as stopped.
    heard: Option<Instant>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.detection.settings()?;
    let (output, purpose, period) = match (args.json.is_on(), io::stdout().is_terminal()) {
        (true, _) => (Output::Json { samples: args.samples }, Purpose::PassOn, REPORT_EVERY),
        (false, false) => (Output::Lines { events: args.events }, Purpose::PassOn, REPORT_EVERY),
        (false, true) => (Output::Window(Window::default()), Purpose::Live, DRAW_EVERY),
    };
    let mut source = args.timed.open(purpose)?;
    let (screen, meter) = (Screen::DESK, Meter::default());
    let (detector, classifier) = (Detector::new(screen, settings), Classifier::new(screen));
    let mut live =
        Live { output, settings, screen, detector, classifier, meter, fixations: 0, heard: None };
    let mut reported = Instant::now();
    while let Some(step) = source.next()? {
        match step {
            Step::Event(event) => live.take(&event, &source)?,
            Step::Idle if live.heard.is_some_and(|then| then.elapsed() > SILENCE) => {
                live.pause()?
            }
            Step::Idle => {}
        }
        if reported.elapsed() >= period {
            reported = Instant::now();
            live.report("quality", &source)?;
        }
    }
    live.flush()?;
    Ok(live.report("end", &source)?)
}

fn print_event(name: &str, mut fields: Value) -> io::Result<()> {
    fields["event"] = name.into();
    terminal::print_json(&fields)
}

impl Live {
    fn take(&mut self, event: &Event, source: &TimedSource) -> io::Result<()> {
        let (name, fields) = match event {
            Event::Sample(sample) => return self.sample(*sample),
            Event::Connected(device) => {
                self.pause()?;
                self.screen = source.geometry(device).screen().unwrap_or_default();
                self.detector = Detector::new(self.screen, self.settings);
                self.classifier = Classifier::new(self.screen);
                ("connected", json::device(device))
            }
            Event::Waiting(problem) => {
                self.pause()?;
                ("waiting", json::problem(problem))
            }
            Event::Notice(problem) => ("notice", json::problem(problem)),
            _ => return Ok(()),
        };
        match &mut self.output {
            Output::Json { .. } => return print_event(name, fields),
            Output::Window(window) => window.erase()?,
            Output::Lines { .. } => {}
        }
        status_line(event).into_iter().for_each(terminal::tell);
        Ok(())
    }

    fn sample(&mut self, sample: gaze::Sample) -> io::Result<()> {
        self.heard = Some(Instant::now());
        self.meter.push(sample);
        match &mut self.output {
            Output::Json { samples: true } => {
                let mut fields = json::place(sample.point, self.screen);
                fields["t_ms"] = ms(sample.time_us).into();
                print_event("sample", fields)?;
            }
            Output::Window(window) => window.gaze = sample.point,
            _ => {}
        }
        let events: Vec<_> = self.detector.push(sample).collect();
        events.into_iter().try_for_each(|event| self.fixation(event))?;
        let ended: Vec<_> = self.classifier.push(sample).collect();
        ended.iter().try_for_each(|movement| self.movement(movement))
    }

    fn flush(&mut self) -> io::Result<()> {
        let events: Vec<_> = self.detector.flush().collect();
        events.into_iter().try_for_each(|event| self.fixation(event))?;
        let ended: Vec<_> = self.classifier.flush().collect();
        ended.iter().try_for_each(|movement| self.movement(movement))
    }

    /// The stream has stopped, so nothing from before may be shown as present.
    fn pause(&mut self) -> io::Result<()> {
        (self.heard, self.meter) = (None, Meter::default());
        if let Output::Window(window) = &mut self.output {
            window.gaze = None;
        }
        self.flush()
    }

    fn movement(&mut self, movement: &EyeMovement) -> io::Result<()> {
        match &mut self.output {
            Output::Window(window) => {
                window.count(movement);
                Ok(())
            }
            Output::Json { .. } => {
                print_event("eye_movement", movements::fields(movement, self.screen))
            }
            Output::Lines { events: true } => terminal::print(format_args!(
                "{:.0} ms: {}",
                ms(movement.start_us),
                movements::describe(movement)
            )),
            Output::Lines { events: false } => Ok(()),
        }
    }

    fn fixation(&mut self, event: gaze::Event) -> io::Result<()> {
        let (fixation, ended) = (event.fixation(), event.ended().is_some());
        let (start_ms, end_ms) = (ms(fixation.start_us), ms(fixation.end_us));
        self.fixations += u64::from(ended);
        match &mut self.output {
            Output::Window(window) => window.take(event),
            Output::Lines { events: false } if ended => {
                let ((x, y), length) = (fixation.centre.to_fractions(), end_ms - start_ms);
                terminal::print(format_args!(
                    "{start_ms:.0} ms: {length:.0} ms at {x:.3}, {y:.3}"
                ))?;
            }
            Output::Json { .. } if ended || matches!(event, gaze::Event::Start(_)) => {
                let mut fields = json::place(Some(fixation.centre), self.screen);
                (fields["start_ms"], fields["end_ms"]) = (start_ms.into(), end_ms.into());
                print_event(if ended { "fixation" } else { "fixation_start" }, fields)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn report(&mut self, name: &str, source: &TimedSource) -> io::Result<()> {
        let (counts, rate_hz, loss) = (source.counts(), self.meter.rate_hz(), self.meter.loss());
        let noise_deg =
            loss.filter(|&loss| loss < 1.0).map(|_| f64::from(self.detector.noise_mdeg()) / 1e3);
        let (fixations, dropped, garbled) = (self.fixations, counts.dropped, counts.garbled);
        let shown = |value: Option<f64>, digits: usize| {
            value.map_or("-".into(), |it| format!("{it:.digits$}"))
        };
        let (rate, lost, noise) =
            (shown(rate_hz, 0), shown(loss.map(|it| it * 100.0), 0), shown(noise_deg, 2));
        let quality = format!("{rate} Hz, {lost}% lost, noise {noise}°");
        let totals = format!(
            "{} samples, {fixations} fixations, {dropped} dropped, {garbled} garbled",
            counts.samples
        );
        match &mut self.output {
            Output::Json { .. } => print_event(
                name,
                json!({
                    "rate_hz": rate_hz,
                    "loss": loss,
                    "noise_deg": noise_deg,
                    "samples": counts.samples,
                    "fixations": fixations,
                    "dropped": dropped,
                    "garbled": garbled,
                }),
            ),
            _ if counts.samples == 0 => Ok(()),
            Output::Window(window) => {
                window.draw(self.screen, self.classifier.current(), [quality, totals])
            }
            Output::Lines { .. } => {
                terminal::tell(format_args!("{quality}; {totals}"));
                Ok(())
            }
        }
    }
}
