//! The scales and the length at which traces are compared.

use serde::{Serialize, Serializer};
use tacit_core::signature::{Feature, Recorder, Settings, Signature, Tally};

use super::{Blend, Error, Trace, Traces, quantile};
use tacit_report::stats::median;

const USUAL_STEP_US: f64 = 100_000.0;
/// Samples further apart are taken for times in the wrong unit.
const LONGEST_FOUND_STEP_US: f64 = 3e6;
/// Nothing can be said of fewer steps.
pub(super) const FEWEST_STEPS: u32 = 50;
/// A trace of this many steps may set the length, however much longer the others are.
const AMPLE_STEPS: f64 = 300.0;
/// Resampling can lose a step at each break, so a trace may fall this far short.
const NEARLY: f64 = 0.98;

/// How to compare. Whatever is left unsaid comes from the traces.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seconds: Option<f64>,
    pub step_seconds: Option<f64>,
    pub top_speed: Option<f64>,
    pub min_speed: Option<f64>,
    pub blend: Blend,
    /// Never compare a trace with the humans of its own match.
    pub other_matches: bool,
}

/// Why one trace has no score.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("too short: {has:.1} s without its breaks, where {needs:.1} s are compared")]
    TooShort { has: f64, needs: f64 },
    #[error(
        "never moves in the time that is compared, or too slowly to have a heading; if it does \
         move, check that both files use the same units"
    )]
    NeverMoves,
    #[error("has no facing (yaw), which the chosen signatures need")]
    NoFacing,
    #[error(
        "has a sample only every {0:.3} s; if its times are milliseconds, name the column t_ms, \
         and otherwise give a --step at least that long"
    )]
    TooSparse(f64),
    #[error("moves at over three times the humans' top speed; check that both use the same units")]
    TooFast,
    #[error("has so many breaks that too little can be measured between them")]
    Broken,
    #[error("is often in two places at once; give each recording its own name, and times in full")]
    Doubled,
    #[error("has no human of another subject, or another match, to be compared with")]
    NoPeer,
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The signature of a stretch of a trace.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measured {
    pub signature: Signature,
    pub has_facing: bool,
    pub teleports: u32,
    pub breaks: u32,
}

/// How every trace in one comparison is measured.
#[derive(Clone, Debug)]
pub struct Plan {
    pub settings: Settings,
    /// How many steps are taken from the start of each trace.
    pub steps: u32,
    pub blend: Blend,
    pub other_matches: bool,
}

impl Plan {
    /// Scales from the humans, and the longest length that the traces have in common.
    pub fn new(humans: &Traces, traces: &[Trace], options: &Options) -> Result<Self, Error> {
        let step_us = match options.step_seconds {
            Some(seconds) => seconds * 1e6,
            None => common_step_us(humans, traces)?,
        };
        let top_speed = options.top_speed.or_else(|| top_speed(&humans.all, step_us));
        let top_speed = top_speed.ok_or_else(|| {
            Error::unusable(&humans.path, "the humans' traces are too short or never move")
        })?;
        let settings = Settings::new(top_speed as f32)
            .and_then(|all| all.with_step_us(step_us.round() as u32))
            .and_then(|all| options.min_speed.map_or(Ok(all), |min| all.with_min_speed(min as f32)))
            .map_err(|error| Error::unusable(&humans.path, error.to_string()))?;
        let steps = match options.seconds {
            Some(seconds) => (seconds * 1e6 / step_us).round() as u32,
            None => {
                let lengths = [(&humans.all[..], 0.25), (traces, 0.0)]
                    .map(|(traces, share)| common_steps(traces, settings, share));
                lengths.into_iter().flatten().min().unwrap_or(FEWEST_STEPS)
            }
        };
        if steps < FEWEST_STEPS {
            let least = f64::from(FEWEST_STEPS) * step_us / 1e6;
            return Err(Error::Setting(format!("--seconds is too short; give at least {least}")));
        }
        Ok(Self {
            settings,
            steps,
            blend: options.blend.clone(),
            other_matches: options.other_matches,
        })
    }

    pub fn step_seconds(&self) -> f64 {
        f64::from(self.settings.step_us()) / 1e6
    }

    /// The length that is compared.
    pub fn seconds(&self) -> f64 {
        self.seconds_of(self.steps.into())
    }

    fn seconds_of(&self, steps: u64) -> f64 {
        steps as f64 * f64::from(self.settings.step_us()) / 1e6
    }

    /// The signature of the start of a trace.
    pub(super) fn measure(&self, trace: &Trace) -> Result<Measured, Problem> {
        self.windows(trace, 1).remove(0)
    }

    /// The signatures of up to `most` stretches in a row, and of at least one.
    pub(super) fn windows(&self, trace: &Trace, most: usize) -> Vec<Result<Measured, Problem>> {
        if let Some(problem) = bad_sampling(trace, self.settings) {
            return vec![Err(problem)];
        }
        let (mut recorder, mut tally) = (recorder_for(trace, self.settings), Tally::default());
        let (mut windows, mut counted_teleports) = (Vec::new(), 0);
        for point in &trace.points {
            let teleports = recorder.teleports();
            recorder.add_with(point.sample(), |step| {
                tally.add(step);
                if tally.steps() == self.steps {
                    windows.push(judge(&tally, teleports - counted_teleports));
                    counted_teleports = teleports;
                    tally.clear();
                }
            });
            if windows.len() >= most {
                return windows;
            }
        }
        if f64::from(tally.steps()) >= NEARLY * f64::from(self.steps) {
            windows.push(judge(&tally, recorder.teleports() - counted_teleports));
        } else if windows.is_empty() {
            // More of the same would not help a trace that has another fault.
            let fault = bad_movement(&tally, recorder.teleports())
                .filter(|_| tally.steps() >= FEWEST_STEPS);
            let has = self.seconds_of(recorder.steps());
            windows.push(Err(fault.unwrap_or(Problem::TooShort { has, needs: self.seconds() })));
        }
        windows
    }
}

fn judge(tally: &Tally, teleports: u32) -> Result<Measured, Problem> {
    let has_facing = tally.evidence(Feature::YawChange) > tally.evidence(Feature::Speed) / 2
        && tally.evidence(Feature::Aim) > 0;
    // The first step of a trace, and after each break, has no speed.
    let breaks = tally.steps().saturating_sub(tally.evidence(Feature::Speed)).saturating_sub(1);
    let measured = || Ok(Measured { signature: tally.signature(), has_facing, teleports, breaks });
    bad_movement(tally, teleports).map_or_else(measured, Err)
}

fn bad_movement(tally: &Tally, teleports: u32) -> Option<Problem> {
    if teleports > tally.steps() / 4 {
        Some(Problem::TooFast)
    } else if tally.evidence(Feature::Speed) < tally.steps() / 2
        || tally.evidence(Feature::Surge) == 0
    {
        Some(Problem::Broken)
    } else {
        (tally.evidence(Feature::Turn) < 3).then_some(Problem::NeverMoves)
    }
}

/// A recorder for which the gaps that are normal in an unevenly sampled trace are not breaks.
fn recorder_for(trace: &Trace, settings: Settings) -> Recorder {
    let step_us = f64::from(settings.step_us());
    let max_gap_us = 1.5 * trace.slow_interval_us.clamp(step_us, 2.0 * step_us);
    Recorder::new(settings.with_max_gap_us(max_gap_us as u32).unwrap_or(settings))
}

fn bad_sampling(trace: &Trace, settings: Settings) -> Option<Problem> {
    let sparse = trace.interval_us.filter(|&gap| gap > 1.25 * f64::from(settings.step_us()));
    sparse
        .map(|gap_us| Problem::TooSparse(gap_us / 1e6))
        .or(trace.doubled.then_some(Problem::Doubled))
}

/// A tenth of a second, or the time between samples of the more sparsely sampled side.
fn common_step_us(humans: &Traces, traces: &[Trace]) -> Result<f64, Error> {
    let usual = |traces: &[Trace]| quantile(traces.iter().filter_map(|one| one.interval_us), 0.5);
    let of_humans = usual(&humans.all).unwrap_or(0.0);
    if of_humans > LONGEST_FOUND_STEP_US {
        let problem = format!(
            "samples are {} s apart; if the times are milliseconds, name the column t_ms, and \
             otherwise give --step",
            of_humans / 1e6
        );
        return Err(Error::unusable(&humans.path, problem));
    }
    let slowest =
        of_humans.max(usual(traces).filter(|&gap| gap <= LONGEST_FOUND_STEP_US).unwrap_or(0.0));
    Ok(if slowest > 1.1 * USUAL_STEP_US { slowest } else { USUAL_STEP_US })
}

/// The speed over each step or so of a trace, leaving out breaks.
pub(super) fn speeds(trace: &Trace, step_us: f64) -> Vec<f64> {
    let (mut speeds, mut from) = (Vec::new(), 0);
    for (index, point) in trace.points.iter().enumerate() {
        let start = trace.points[from];
        let gap_us = point.time_us as f64 - start.time_us as f64;
        if (0.0..0.95 * step_us).contains(&gap_us) {
            continue;
        }
        let length = f64::from(point.x - start.x).hypot(f64::from(point.y - start.y));
        if (0.0..2.0 * step_us).contains(&gap_us) && length.is_finite() {
            speeds.push(length * 1e6 / gap_us);
        }
        from = index;
    }
    speeds
}

/// What the faster humans reach now and then. Teleports are too rare to move it.
fn top_speed(humans: &[Trace], step_us: f64) -> Option<f64> {
    let top =
        |trace| quantile(speeds(trace, step_us).into_iter().filter(|&speed| speed > 0.0), 0.98);
    quantile(humans.iter().filter_map(top), 0.75)
}

/// The length that all but `share` of the traces reach. Stubs among longer traces have no say,
/// nor have traces that could not be scored at any length.
fn common_steps(traces: &[Trace], settings: Settings, share: f64) -> Option<u32> {
    let length = |trace: &Trace| {
        let (mut recorder, mut tally) = (recorder_for(trace, settings), Tally::default());
        trace.points.iter().for_each(|point| recorder.add(point.sample(), &mut tally));
        let usable = bad_sampling(trace, settings).is_none()
            && bad_movement(&tally, recorder.teleports()).is_none();
        (usable && tally.steps() >= FEWEST_STEPS).then_some(f64::from(tally.steps()))
    };
    let lengths: Vec<f64> = traces.iter().filter_map(length).collect();
    let least = AMPLE_STEPS.min(median(&lengths)? / 2.0);
    quantile(lengths.into_iter().filter(|&steps| steps >= least), share).map(|steps| steps as u32)
}
