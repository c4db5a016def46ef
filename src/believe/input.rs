//! The flags that say which traces to compare, and how.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tacit_lab::believe::{Angles, Blend, Options, ReadOptions, Scoring, Traces, Up};

use crate::terminal::{self, BadUsage};

/// A parser for a number from `low` to `high`.
pub fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("give a number from {low} to {high}"))
    }
}

#[derive(clap::Args)]
pub struct Input {
    /// Traces of people, as CSV with the columns trace,subject,kind,t,x,y,z,yaw
    #[arg(long, value_name = "FILE")]
    humans: PathBuf,
    /// How much of each trace to compare [default: as much as they have in common]
    #[arg(long, value_name = "S", value_parser = within(0.05, 1e6))]
    seconds: Option<f64>,
    /// The signatures to use, such as turn,aim or speed:2,steady [default: all twelve]
    #[arg(long, value_name = "NAMES")]
    signatures: Option<Blend>,
    /// Use only the rows that have this in the context column
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// A table with the columns trace and match, for files that have no match column
    #[arg(long, value_name = "FILE")]
    matches: Option<PathBuf>,
    /// Never compare a trace with the humans of its own match
    #[arg(long)]
    other_matches: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// The vertical axis
    #[arg(long, help_heading = FOUND, ignore_case = true, value_parser = PossibleValuesParser::new(["y", "z"])
        .map(|axis| if axis.eq_ignore_ascii_case("y") { Up::Y } else { Up::Z }))]
    up: Option<Up>,
    /// The unit of yaw
    #[arg(long, help_heading = FOUND, value_parser = PossibleValuesParser::new(["degrees", "radians"])
        .map(|unit| if unit == "radians" { Angles::Radians } else { Angles::Degrees }))]
    angles: Option<Angles>,
    /// Take yaw to run from +x towards the other ground axis, whichever way people move
    #[arg(long, help_heading = FOUND)]
    yaw_as_written: bool,
    /// The seconds between the steps that are measured
    #[arg(long, help_heading = FOUND, value_name = "S", value_parser = within(0.001, 60.0))]
    step: Option<f64>,
    /// The game's top speed, in its units a second
    #[arg(long, help_heading = FOUND, value_name = "SPEED", value_parser = within(1e-9, 1e9))]
    top_speed: Option<f64>,
    /// The speed below which a step has no heading
    #[arg(long, help_heading = FOUND, value_name = "SPEED", value_parser = within(1e-9, 1e9))]
    min_speed: Option<f64>,
}

const FOUND: &str = "Worked out from the traces unless given";

impl Input {
    pub fn options(&self) -> Options {
        Options {
            seconds: self.seconds,
            step_seconds: self.step,
            top_speed: self.top_speed,
            min_speed: self.min_speed,
            blend: self.signatures.clone().unwrap_or_default(),
            other_matches: self.other_matches,
        }
    }

    /// Whether any flag that was given asks for something other than `stored`.
    pub fn contradicts(&self, stored: &Options) -> bool {
        let numbers = [
            (self.seconds, stored.seconds),
            (self.step, stored.step_seconds),
            (self.top_speed, stored.top_speed),
            (self.min_speed, stored.min_speed),
        ];
        numbers
            .into_iter()
            .any(|(given, stored)| given.zip(stored).is_some_and(|(a, b)| (a - b).abs() > 0.01 * b))
            || self.signatures.as_ref().is_some_and(|blend| *blend != stored.blend)
            || (self.other_matches && !stored.other_matches)
    }

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { up: self.up, angles: self.angles, yaw_as_written: self.yaw_as_written }
    }

    pub fn humans(&self) -> anyhow::Result<Traces> {
        tacit_lab::believe::use_threads(self.threads.map(usize::from));
        self.narrowed(Traces::read(&self.humans, self.read_options(), None)?.into_humans()?)
    }

    /// The humans, and the traces in `files`.
    pub fn read(&self, files: &[PathBuf]) -> anyhow::Result<(Traces, Traces)> {
        let humans = self.humans()?;
        let mut read =
            files.iter().map(|file| Traces::read(file, self.read_options(), Some(&humans)));
        let mut traces = read.next().ok_or(BadUsage("give a file of traces".into()))??;
        for more in read {
            traces.append(more?);
        }
        let traces = self.narrowed(traces)?;
        Ok((humans, traces))
    }

    /// Refuses to write over a recording that is being read.
    pub fn protect(&self, files: &[PathBuf], out: &Path) -> Result<(), BadUsage> {
        let mut inputs = files.iter().chain([&self.humans]).chain(&self.matches);
        match out.canonicalize() {
            Ok(real)
                if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == real)) =>
            {
                Err(BadUsage(format!("{} is an input; write to another file", out.display())))
            }
            _ => Ok(()),
        }
    }

    fn narrowed(&self, mut traces: Traces) -> anyhow::Result<Traces> {
        if let Some(matches) = &self.matches {
            traces.read_matches(matches)?;
        }
        Ok(match &self.context {
            Some(context) => traces.in_context(context)?,
            None => traces,
        })
    }
}

pub fn tell_notes(notes: &[String]) {
    notes.iter().for_each(|note| terminal::tell(format_args!("note: {note}")));
}

/// Fails if not one trace has a score.
pub fn require_a_score(scoring: &Scoring, traces: &Traces) -> anyhow::Result<()> {
    match scoring.traces.first().map(|first| (&first.trace, &first.score)) {
        Some((name, Err(problem))) if scoring.traces.iter().all(|one| one.score.is_err()) => {
            anyhow::bail!("{}: no trace could be scored; {name}: {problem}", traces.path.display())
        }
        _ => Ok(()),
    }
}
