//! Searching a program's parameters for the most human movement.

mod holdout;
mod range;
mod search;
mod trial;
mod waypoint;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;

pub use range::Range;
pub use waypoint::waypoint_bot;

use super::{Error, Options, Plan, ReadOptions, Reference, Traces, quantile};
use search::Search;
use tacit_process::{ProcessError, Template};
use trial::{Runner, mean_distance};

const MAX_PARAMETERS: usize = 200;
/// A program that has failed this often, and never worked, is not going to.
const MAX_FAILURES: usize = 48;

/// A program, and how to search its parameters.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// It writes traces to `{out}`, or else to stdout.
    pub command: Template,
    pub ranges: Vec<Range>,
    pub trials: usize,
    pub time_limit: Duration,
    pub seed: u64,
    /// The share of the humans that the search never sees.
    pub holdout: f64,
    /// The context that the humans have been narrowed to.
    pub context: Option<String>,
    pub read: ReadOptions,
    pub options: Options,
}

/// One run of the program.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    pub parameters: BTreeMap<String, f64>,
    pub distance: Option<f64>,
    pub failure: Option<String>,
}

/// The first and the best parameters, run again with a seed that the search never used.
#[derive(Clone, Debug, Serialize)]
pub struct Validation {
    /// Whether the humans too were kept from the search.
    pub held_out: bool,
    pub human_traces: usize,
    pub human_median_distance: Option<f64>,
    pub start_distance: Option<f64>,
    pub distance: Option<f64>,
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    kind: &'static str,
    version: u32,
    pub parameters: BTreeMap<String, f64>,
    /// The parameters as `{params}` gives them.
    pub params: String,
    pub distance: f64,
    pub start_distance: Option<f64>,
    pub seconds: f64,
    pub interrupted: bool,
    /// None if the search was interrupted.
    pub validation: Option<Validation>,
    pub failed: usize,
    pub trials: Vec<Trial>,
}

impl Tuning {
    /// Runs the search, showing each trial to `progress`. Once `stop` is set, it ends the
    /// running trials and returns the best so far.
    pub fn run(
        &self,
        humans: &Traces,
        stop: &AtomicBool,
        progress: impl Fn(&Trial) + Sync,
    ) -> Result<Tuned, Error> {
        self.check_placeholders()?;
        let (seen, unseen) = holdout::split(humans, self.holdout, self.seed)?;
        let runner = Runner { tuning: self, humans, stop };
        let start: Vec<f64> = self.ranges.iter().map(Range::start).collect();
        let first = match runner.traces(&start, self.seed) {
            Err(error @ Error::Process(ProcessError::Start { .. })) => return Err(error),
            first => first,
        };
        let reference_for =
            |traces: &Traces| Reference::new(&seen, Plan::new(&seen, &traces.all, &self.options)?);
        let mut reference = first.as_ref().ok().map(reference_for).transpose()?;
        let judge =
            |values: &[f64], traces: Result<Traces, Error>, reference: Option<&Reference>| {
                let traces = traces.map_err(|error| error.to_string());
                let result =
                    traces.and_then(|traces| mean_distance(reference.ok_or("no traces")?, &traces));
                let parameters =
                    self.ranges.iter().map(|range| range.name.clone()).zip(values.iter().copied());
                let trial = Trial {
                    parameters: parameters.collect(),
                    distance: result.clone().ok(),
                    failure: result.err(),
                };
                progress(&trial);
                trial
            };
        let mut trials = vec![judge(&start, first, reference.as_ref())];
        let parts = self.ranges.iter().map(Range::start_part).collect();
        let mut search = Search::new(parts, trials[0].distance, self.seed);
        let never_works = |trials: &[Trial]| {
            trials.len() >= MAX_FAILURES && trials.iter().all(|one| one.distance.is_none())
        };
        while trials.len() < self.trials && !stop.load(Ordering::Relaxed) && !never_works(&trials) {
            let mut points = search.ask();
            points.truncate(self.trials - trials.len());
            let values = |point: &Vec<f64>| {
                self.ranges.iter().zip(point).map(|(range, &part)| range.at(part)).collect()
            };
            let values: Vec<Vec<f64>> = points.iter().map(values).collect();
            let runs = values
                .par_iter()
                .with_max_len(1)
                .map(|values| (values, runner.traces(values, self.seed)));
            // Every trial is measured at one step: that of the first traces to have a score.
            let done: Vec<Trial> = if trials.iter().any(|trial| trial.distance.is_some()) {
                runs.map(|(values, traces)| judge(values, traces, reference.as_ref())).collect()
            } else {
                let runs: Vec<_> = runs.collect();
                for traces in runs.iter().filter_map(|run| run.1.as_ref().ok()) {
                    if mean_distance(reference.insert(reference_for(traces)?), traces).is_ok() {
                        break;
                    }
                }
                runs.into_iter()
                    .map(|(values, traces)| judge(values, traces, reference.as_ref()))
                    .collect()
            };
            let results = points.into_iter().zip(&done);
            search.tell(results.filter_map(|(point, trial)| Some((point, trial.distance?))));
            let stopped = stop.load(Ordering::Relaxed);
            trials.extend(done.into_iter().filter(|trial| trial.distance.is_some() || !stopped));
        }

        let worked = trials.iter().filter_map(|trial| Some((trial, trial.distance?)));
        let (Some((best, distance)), Some(reference)) =
            (worked.min_by(|a, b| a.1.total_cmp(&b.1)), reference)
        else {
            let why = trials[0].failure.as_deref().unwrap_or_default();
            return Err(Error::Setting(format!(
                "all {} trials failed; the first: {why}",
                trials.len()
            )));
        };
        let best_values: Vec<f64> =
            self.ranges.iter().map(|range| best.parameters[&range.name]).collect();
        let seconds = reference.plan.seconds();
        let judges = unseen.as_ref().map(|unseen| Reference::new(unseen, reference.plan.clone()));
        // Too few usable humans among those held out must not lose the whole search.
        let (held_out, judges) =
            judges.and_then(Result::ok).map_or((false, reference), |judges| (true, judges));
        let again = |values| {
            mean_distance(&judges, &runner.traces(values, self.seed.wrapping_add(1)).ok()?).ok()
        };
        let validation = (!stop.load(Ordering::Relaxed)).then(|| Validation {
            held_out,
            human_traces: judges.human_count(),
            human_median_distance: quantile(judges.own_distances(), 0.5),
            start_distance: again(&start),
            distance: again(&best_values),
        });
        Ok(Tuned {
            kind: "tacit-believe-tuning",
            version: 1,
            parameters: best.parameters.clone(),
            params: self.joined(&best_values),
            distance,
            start_distance: trials[0].distance,
            seconds,
            interrupted: validation.is_none(),
            validation,
            failed: trials.iter().filter(|trial| trial.distance.is_none()).count(),
            trials,
        })
    }

    fn joined(&self, values: &[f64]) -> String {
        let pairs =
            self.ranges.iter().zip(values).map(|(range, value)| format!("{}={value}", range.name));
        pairs.collect::<Vec<_>>().join(",")
    }

    fn check_placeholders(&self) -> Result<(), Error> {
        let names: Vec<&str> = self.ranges.iter().map(|range| range.name.as_str()).collect();
        if names.len() > MAX_PARAMETERS || BTreeSet::from_iter(&names).len() < names.len() {
            return Err(Error::Setting(format!(
                "give each --param once, and at most {MAX_PARAMETERS}"
            )));
        }
        self.command.check(&[&names[..], &range::RESERVED].concat())?;
        let used = self.command.placeholders();
        match names.iter().find(|&name| !used.iter().any(|used| used == name || used == "params")) {
            Some(name) => Err(Error::Setting(format!(
                "the command never uses {{{name}}}; put it where its value goes"
            ))),
            None => Ok(()),
        }
    }
}
