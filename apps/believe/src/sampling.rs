//! The step at which traces of different sampling rates can be compared fairly.
//!
//! Interpolating between samples smooths movement, and smoothing changes every signature. A step
//! is fair to a trace if it always ends on a sample, or spans so many that little is smoothed.

use super::{Error, Label, Problem, Trace, Traces, quantile};

pub(super) const USUAL_STEP_US: f64 = 100_000.0;
/// Samples further apart are taken for times in the wrong unit.
const MAX_INTERVAL_US: f64 = 3e6;
/// The samples that a step must span to be interpolated. A step is chosen to span a few more, so
/// that a trace a little slower than the rest is still scored.
const MIN_SAMPLES: f64 = 5.0;
const WANTED_SAMPLES: f64 = 5.8;
/// A step this near to a whole number of ticks is taken to be one.
const TICK_TOLERANCE: f64 = 0.02;

/// How many of an evenly sampled trace's ticks make a step, if a few whole ones do.
pub(super) fn ticks_per_step(trace: &Trace, step_us: f64) -> Option<f64> {
    let ticks = step_us / trace.tick_us?;
    let is_whole = (ticks - ticks.round()).abs() <= TICK_TOLERANCE * ticks;
    (is_whole && ticks < WANTED_SAMPLES).then(|| ticks.round())
}

fn is_fair(trace: &Trace, step_us: f64, samples: f64) -> bool {
    ticks_per_step(trace, step_us).is_some()
        || trace.interval_us.is_none_or(|gap_us| step_us >= samples * gap_us)
}

/// Why a trace cannot be measured at this step.
pub(super) fn problem(trace: &Trace, step_us: f64) -> Option<Problem> {
    let interval_us = trace.interval_us.filter(|_| !is_fair(trace, step_us, MIN_SAMPLES));
    let unfair = interval_us.map(|gap_us| match gap_us > 1.25 * step_us {
        true => Problem::TooSparse(gap_us / 1e6),
        false => Problem::OtherRate {
            hertz: 1e6 / gap_us,
            needs: (MIN_SAMPLES * gap_us / USUAL_STEP_US).ceil() / 10.0,
        },
    });
    trace.doubled.then_some(Problem::Doubled).or(unfair)
}

pub(super) fn usual_interval_us<'a>(traces: impl IntoIterator<Item = &'a Trace>) -> Option<f64> {
    quantile(traces.into_iter().filter_map(|one| one.tick_us.or(one.interval_us)), 0.5)
}

/// A tenth of a second if that is fair to most of the humans and most of the others, and
/// otherwise the shortest step that is. A few odd traces change nothing for the rest.
pub(super) fn common_step_us(humans: &Traces, traces: &[Trace]) -> Result<f64, Error> {
    if let Some(gap_us) = usual_interval_us(&humans.all).filter(|&gap| gap > MAX_INTERVAL_US) {
        let problem = format!(
            "samples are {} s apart; if the times are milliseconds, name the column t_ms, and \
             otherwise give --step",
            gap_us / 1e6
        );
        return Err(Error::unusable(&humans.path, problem));
    }
    let is_timed = |one: &&Trace| one.interval_us.is_some_and(|gap| gap <= MAX_INTERVAL_US);
    let (people, others): (Vec<_>, Vec<_>) =
        traces.iter().filter(is_timed).partition(|one| one.label == Some(Label::Human));
    let sides =
        [(humans.all.iter().filter(is_timed).collect(), 0.75), (people, 0.5), (others, 0.5)];
    let suits_all = |&step_us: &f64| {
        sides.iter().all(|(side, share)| {
            let fair = side.iter().filter(|one| is_fair(one, step_us, WANTED_SAMPLES)).count();
            fair as f64 >= share * side.len() as f64
        })
    };
    let intervals = sides.iter().filter_map(|side| usual_interval_us(side.0.iter().copied()));
    let ticks = intervals.flat_map(|gap_us| (1..=5).map(move |count| f64::from(count) * gap_us));
    // The last of these tenths is fair to any trace that has a say.
    let mut tenths = (1..=180).map(|count| f64::from(count) * USUAL_STEP_US);
    let ticks = ticks.filter(|&step_us| step_us > 1.05 * USUAL_STEP_US).filter(suits_all);
    let steps = tenths.find(suits_all).into_iter().chain(ticks);
    Ok(steps.min_by(f64::total_cmp).unwrap_or(USUAL_STEP_US))
}
