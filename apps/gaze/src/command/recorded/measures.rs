//! `tacit gaze measures`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, bail};
use rayon::prelude::*;
use serde::Serialize;
use tacit_command::flags::Threads;
use tacit_command::recording::{self, Reading};
use tacit_command::{output, terminal};
use tacit_host::measures::{Key, Plan, RegionRow, Study, TrialRow};
use tacit_host::recording::Labels;

use super::detection::Detection;
use super::regions::Regions;
use super::rows::Destination;

/// Make a study's table from many recordings: a row for each person, trial and region
///
/// Each row has the dwell and its share, the fixations, the time to the first, the time of the first
/// pass, the visits and the mean pupil size. A second table has each trial's loss, precision, blinks
/// and saccades: --quality writes it too, and without --regions it is the result. A file that
/// cannot be read is reported, the rest are done, and the status is 1.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'name,x,y,radius\\nface,512,300,150\\n' > regions.csv\n  tacit gaze measures p01.asc p02.asc --regions regions.csv --out looks.csv --quality trials.csv"
)]
pub struct Args {
    /// Trackers' exports, or tables of time, x and y
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    regions: Regions,
    /// Count only this part of each trial, from its first sample; either end may be left out, as in 200..
    #[arg(long, value_name = "FROM..TO", value_parser = window)]
    window_ms: Option<RangeInclusive<i64>>,
    /// Write the table of each trial's quality to this file as well
    #[arg(long, value_name = "FILE")]
    quality: Option<PathBuf>,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: Reading,
    /// The column of pupil sizes, if its name is not a usual one
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pupil_column: Option<String>,
    #[command(flatten)]
    detection: Detection,
}

fn window(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let time_us = |text: &str, or: i64| match text.trim() {
        "" => Some(or),
        text => text
            .parse()
            .ok()
            .filter(|ms| (0.0..=1e15).contains(ms))
            .map(|ms: f64| (ms * 1e3).round() as i64),
    };
    let ends = text.split_once("..").or_else(|| text.split_once(['-', ':']));
    let ends = ends.and_then(|(from, to)| time_us(from, 0).zip(time_us(to, i64::MAX)));
    let window = ends.filter(|(from, to)| from < to).map(|(from, to)| from..=to);
    window.ok_or("give an earlier and a later time in ms from the trial's start, as in 200..1500")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = args.regions.with(&args.files);
    args.to.check(&inputs)?;
    if let Some(quality) = &args.quality {
        output::check(
            quality,
            inputs.iter().copied().chain(args.to.out.as_deref()),
            args.to.force,
        )?;
    }
    let areas = args.regions.read()?;
    let mut plan = Plan::default();
    (plan.areas, plan.stimulus) = (areas.as_ref(), args.regions.chosen(areas.as_ref())?);
    (plan.settings, plan.tolerance_mdeg) =
        (args.detection.settings()?, args.regions.tolerance_mdeg);
    plan.window_us = args.window_ms.clone().unwrap_or(plan.window_us);

    let (study, mut failures) = measure(&args, &plan)?;
    if args.files.len() == 1 && !failures.is_empty() {
        return Err(failures.remove(0));
    }
    let mut written = Ok(());
    if failures.len() < args.files.len() {
        if let Some(quality) = &args.quality {
            let to = Destination { out: Some(quality.clone()), ..args.to };
            write(&to, TrialRow::COLUMNS, &study.trials)?;
        }
        written = match areas {
            Some(_) => write(&args.to, RegionRow::COLUMNS, &study.regions),
            None => write(&args.to, TrialRow::COLUMNS, &study.trials),
        };
        terminal::notes(study.notes(&plan));
    }
    if failures.is_empty() {
        return written;
    }
    for failure in failures.iter().chain(written.as_ref().err()) {
        terminal::tell(format_args!("error: {failure:#}"));
    }
    bail!("{} of {} files could not be read, and were left out", failures.len(), args.files.len())
}

/// The tables of the files that could be read, and why the others could not.
fn measure(args: &Args, plan: &Plan) -> anyhow::Result<(Study, Vec<anyhow::Error>)> {
    let mut options = plan.options(args.reading.options()?);
    options.pupil_column.clone_from(&args.pupil_column);
    let progress = terminal::progress(args.files.len() as u64, "files");
    let of_file = |file: &PathBuf| {
        let recording = match &args.files[..] {
            [_] => recording::open(file, &options)?,
            _ => tacit_host::recording::open_with(file, &options)?,
        };
        Ok(plan.measure(recording)?)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.given().unwrap_or(0));
    let pool = pool.build().context("cannot start the threads; ask for fewer with --threads")?;
    let measured: Vec<anyhow::Result<_>> = pool.install(|| {
        args.files.par_iter().with_max_len(1).map(of_file).inspect(|_| progress.inc(1)).collect()
    });
    let (mut study, mut failures) = (Study::default(), Vec::new());
    for (file, result) in args.files.iter().zip(measured) {
        match result {
            Ok(measures) => study.add(file, measures),
            Err(error) => failures.push(error),
        }
    }
    Ok((study, failures))
}

fn write(
    to: &Destination,
    columns: &[&'static str],
    table: &[impl Serialize],
) -> anyhow::Result<()> {
    let none = Labels::default();
    to.write(&[Key::COLUMNS, columns].concat(), &none, |rows| {
        table.iter().try_for_each(|row| Ok(rows.write(serde_json::to_value(row)?, &none)?))
    })
}
