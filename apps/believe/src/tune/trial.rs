//! One run of the tuned program.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tacit_files::Lines;
use tacit_process::ProcessError;

use super::Tuning;
use crate::{Error, Reference, Traces};

/// How often a running trial looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Runner<'a> {
    pub tuning: &'a Tuning,
    pub humans: &'a Traces,
    pub stop: &'a AtomicBool,
}

impl Runner<'_> {
    /// Runs the program with these values, and reads what it wrote.
    pub fn traces(&self, values: &[f64], seed: u64) -> Result<Traces, Error> {
        let Tuning { command, ranges, time_limit, context, read, .. } = self.tuning;
        let folder = tempfile::tempdir()
            .map_err(|error| Error::unusable(std::env::temp_dir(), error.to_string()))?;
        let out = folder.path().join("traces.csv");
        let mut filling = vec![
            ("out", out.to_string_lossy().into_owned()),
            ("seed", seed.to_string()),
            ("params", self.tuning.joined(values)),
        ];
        let names = ranges.iter().map(|range| range.name.as_str());
        filling.extend(names.zip(values.iter().map(f64::to_string)));

        let go_on = || match self.stop.load(Ordering::Relaxed) {
            true => Err(Error::Setting("interrupted".into())),
            false => Ok(()),
        };
        go_on()?;
        let (started, mut running) = (Instant::now(), command.fill(&filling)?.start()?);
        while !running.ends_within(POLL_INTERVAL.min(*time_limit)) {
            go_on()?;
            if started.elapsed() >= *time_limit {
                let program = command.words()[0].clone();
                return Err(ProcessError::TimedOut { program, limit: *time_limit }.into());
            }
        }
        let printed = running.finish()?;
        let lines = if !command.placeholders().iter().any(|name| name == "out") {
            Lines::from_reader(Path::new("the program's output"), Cursor::new(printed))?
        } else if out.is_file() {
            Lines::open(&out)?
        } else {
            return Err(Error::Setting("the program wrote no file at {out}".into()));
        };
        let traces = Traces::from_lines(lines, *read, Some(self.humans))?;
        match context {
            Some(context) => traces.in_context(context),
            None => Ok(traces),
        }
    }
}

/// The mean distance of a trial's traces. One that cannot be scored counts as the furthest, so
/// that standing still is never a way to look human.
pub(super) fn mean_distance(reference: &Reference, traces: &Traces) -> Result<f64, String> {
    let scores: Vec<_> = traces.all.iter().map(|trace| reference.score(trace)).collect();
    let distances: Vec<f64> = scores.iter().flatten().map(|score| score.distance).collect();
    let mut named = traces.all.iter().zip(&scores);
    let failed = named.find_map(|(trace, score)| Some((trace, score.as_ref().err()?)));
    if let Some((trace, problem)) = failed.filter(|_| distances.len() * 2 < scores.len()) {
        return Err(format!("{}: {problem}", trace.name));
    }
    let furthest = distances.iter().copied().fold(0.0, f64::max);
    let missing = (scores.len() - distances.len()) as f64;
    Ok((distances.iter().sum::<f64>() + missing * furthest) / scores.len() as f64)
}
