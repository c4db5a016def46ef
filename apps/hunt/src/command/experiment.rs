//! `tacit hunt experiment`.

use std::path::PathBuf;

use crate::experiment::{Experiment, Plan, Results};
use tacit_core::hunt::Settings;
use tacit_core::learn;

use super::options::{self, BoardFlags, EPISODES, LearningFlags};
use tacit_command::flags::{Force, Json, Seed, Threads};
use tacit_command::{output, terminal, values};

/// Run one of the paper's experiments over several seeds, and judge its claims
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt experiment 1 --seeds 5 --out results")]
pub struct Args {
    /// 1: history 0 against history 2. 2: talking, with a still and an escaping target
    #[arg(value_name = "1|2", value_parser = values::between(1_u8, 2))]
    number: u8,
    /// The folder to write in: the table and the learning curves
    #[arg(long, value_name = "DIR", default_value = "hunt-results")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many episodes; each run has this many
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value_t = EPISODES)]
    episodes: u64,
    /// Runs of each condition, with seeds that count up from --seed
    #[arg(long, value_name = "N", value_parser = values::between(1_u32, 1000), default_value_t = 5)]
    seeds: u32,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    learning: LearningFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let plan = Plan {
        experiment: if args.number == 1 { Experiment::History } else { Experiment::Talk },
        base: args.board.over(Settings::default()),
        learning: args.learning.over(learn::Settings::default()),
        episodes: args.episodes,
        seed: args.seed.get(),
        seeds: args.seeds,
        threads: args.threads.given().unwrap_or(0),
    };
    options::rules(plan.base)?;
    output::make_folder(&args.out)?;
    let mut files =
        Results::paths(&args.out, args.number.into(), plan.experiment == Experiment::Talk);
    files.try_for_each(|file| output::check(&file, output::NO_INPUTS, args.force))?;
    let bar =
        terminal::progress(args.episodes.saturating_mul(2 * u64::from(args.seeds)), "episodes");
    let results = plan.run(|episodes| bar.inc(episodes))?;
    bar.finish_and_clear();
    // The result is printed even if it cannot be saved, and saved even if the pipe has closed.
    let written = results.write(&args.out);
    let fields = output::with_out(&results, written.is_ok().then_some(&args.out));
    let printed = args.json.print(&fields, results.markdown().trim_end());
    written?.iter().for_each(|path| output::tell_written(path));
    Ok(printed?)
}
