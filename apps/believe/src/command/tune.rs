//! `tacit believe tune`.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tacit_command::flags::{Force, Json, Seed};
use tacit_command::values::{self, within};
use tacit_command::{output, terminal};
use tacit_process::Template;

use super::input::Input;
use crate::tune::{Range, Tuned, Tuning, waypoint_bot};

/// Search a program's parameters for the most human movement
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tacit believe tune --humans players.csv --waypoint-bot --holdout 0.5
  tacit believe tune --humans players.csv --param delay=0..0.5 --param turn=90..900:log \\
      --command './game --headless --delay {delay} --turn {turn} --seed {seed} --traces {out}'")]
pub struct Args {
    /// The program to run, without a shell. {NAME} is a parameter, {params} all of them, {seed} a
    /// seed, and {out} the file for its traces; without {out}, they are read from its stdout
    #[arg(long, value_parser = Template::parse, required_unless_present = "waypoint_bot", requires = "param")]
    command: Option<Template>,
    /// A parameter to search, as NAME=LOW..HIGH[:log|:int][@START]; give one flag for each
    #[arg(long, value_name = "RANGE")]
    param: Vec<Range>,
    /// Fit the style of Tacit's own simulated bot instead
    #[arg(long, conflicts_with_all = ["command", "param", "context"])]
    waypoint_bot: bool,
    /// How many times to run the program
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = values::between(1_u32, 1_000_000))]
    trials: u32,
    /// The seconds after which a trial is stopped, and counts as failed
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = values::seconds)]
    timeout: f64,
    /// The share of the humans to keep out of the search, and test the result against
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = within(0.0, 0.9))]
    holdout: f64,
    #[command(flatten)]
    seed: Seed,
    /// The file to write: the result as JSON, with every trial
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    input: Input,
}

/// Later failures are only counted.
const MAX_FAILURES_SHOWN: usize = 5;

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(out) = &args.out {
        args.input.check_output(out, &[], args.force.or_kind(out, "tacit-believe-tuning"))?;
    }
    let (humans, options) = (args.input.humans()?, args.input.options());
    terminal::notes(&humans.notes);
    let (command, ranges) = match args.command {
        Some(command) => (command, args.param),
        None => waypoint_bot(&std::env::current_exe()?, &humans, &options)?,
    };
    let tuning = Tuning {
        command,
        ranges,
        trials: args.trials as usize,
        time_limit: Duration::from_secs_f64(args.timeout),
        seed: args.seed.get(),
        holdout: args.holdout,
        context: args.input.context.clone(),
        read: args.input.read,
        options,
    };
    let (bar, so_far) =
        (terminal::progress(args.trials.into(), "trials"), Mutex::new((f64::INFINITY, 0)));
    let stop = terminal::interrupted();
    let tuned = tuning.run(&humans, stop, |trial| {
        bar.inc(1);
        let Ok(mut so_far) = so_far.lock() else { return };
        let (best, failures) = &mut *so_far;
        if let Some(distance) = trial.distance.filter(|distance| distance < best) {
            *best = distance;
            bar.set_message(format!("best {distance:.2}"));
        }
        let is_news = *failures < MAX_FAILURES_SHOWN && !stop.load(Ordering::Relaxed);
        if let Some(failure) = trial.failure.as_ref().filter(|_| is_news) {
            *failures += 1;
            terminal::note(format_args!("a trial failed: {failure}"));
        }
    });
    bar.finish_and_clear();
    let tuned = tuned?;
    // Printed and stored whether or not the other works, since a search can take hours.
    let printed = args.json.print(&output::with_out(&tuned, args.out.as_deref()), text(&tuned));
    if let Some(out) = &args.out {
        output::save(out, serde_json::to_string_pretty(&tuned)? + "\n")?;
    }
    Ok(printed?)
}

fn text(tuned: &Tuned) -> String {
    let shown =
        |distance: Option<f64>| distance.map_or("no score".into(), |one| format!("{one:.2}"));
    let checked = match &tuned.validation {
        Some(again) => format!(
            "With a new seed, against {} {}human traces: from {} to {}. Their own median is {}.",
            again.human_traces,
            if again.held_out { "held-out " } else { "" },
            shown(again.start_distance),
            shown(again.distance),
            shown(again.human_median_distance)
        ),
        None => "Interrupted: this is the best so far.".into(),
    };
    format!(
        "{}\n\nThe distance at {:.1} s a stretch went from {} to {:.2} in {} trials, of which {} failed.\n{checked}",
        tuned.params,
        tuned.seconds,
        shown(tuned.start_distance),
        tuned.distance,
        tuned.trials.len(),
        tuned.failed
    )
}
