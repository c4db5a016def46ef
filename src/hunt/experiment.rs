//! `tacit hunt experiment`.

use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use tacit_core::hunt::Settings;
use tacit_core::learn;
use tacit_workshop::hunt::experiment::{Experiment, Plan};

use super::options::{self, BoardFlags, EPISODES, LearningFlags};
use crate::terminal;

/// Run one of the paper's experiments over several seeds, and judge its claims
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt experiment 1 --seeds 5 --out results")]
pub struct Args {
    /// 1: history 0 against history 2. 2: talking, with a still and an escaping target
    #[arg(value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    number: u8,
    /// The folder for the table and the learning curves
    #[arg(long, value_name = "FOLDER", default_value = "hunt-results")]
    out: PathBuf,
    /// Episodes in each run
    #[arg(long, value_name = "N", value_parser = options::count, default_value_t = EPISODES)]
    episodes: u64,
    /// Runs of each condition, from 1 to 1000
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000), default_value_t = 5)]
    seeds: u32,
    /// The first run's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The most runs at once [default: as many as cores and memory allow]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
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
        seed: args.seed,
        seeds: args.seeds,
        threads: args.threads.unwrap_or(0),
    };
    options::rules(plan.base)?;
    std::fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let bar =
        terminal::progress(args.episodes.saturating_mul(2 * u64::from(args.seeds)), "episodes");
    let results = plan.run(|episodes| bar.inc(episodes))?;
    bar.finish_and_clear();
    // The result is printed even if it cannot be saved, and saved even if the pipe has closed.
    let written = results.write(&args.out);
    if args.json {
        terminal::print_json(&results)?;
    } else {
        terminal::print(results.markdown().trim_end())?;
    }
    written?.iter().for_each(|path| terminal::tell(format_args!("wrote {}", path.display())));
    Ok(())
}
