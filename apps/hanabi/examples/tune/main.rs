//! Fits the numbers of `tacit` and `expert`, starting from those that they have.
//!
//!     tune signs reading --recorded GAMES > values.rs
//!
//! It prints the new `core/src/hanabi/partner/values.rs`, to be put through rustfmt. A seed fixes
//! the result. `scripts/tune-hanabi` runs every stage and puts the file in place.

#[path = "../../../../core/tests/support/beginner.rs"]
mod beginner;
mod climb;
mod stages;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Parser;
use tacit_core::hanabi::tuning::VALUES;
use tacit_hanabi::record::{MAX_FILE_BYTES, games_in};

use tables::Recorded;

const HEADER: &str = "\
//! The tuned numbers, as `apps/hanabi/examples/tune` wrote them. [`tuning`](super::tuning) says
//! what each means, and `scripts/tune-hanabi` fits them again.

use super::tuning::{Giver, Guesser, Tuning, Values, Worth};

/// The numbers that the agents play by.
";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Stage {
    /// What each move shows of a player's style, counted from games
    Signs,
    /// What a person's clue says of the cards, by likelihood in the recorded games
    Reading,
    /// `expert`'s choices, for its score with itself
    Expert,
    /// `tacit`'s choices, for its score with itself and with scripted beginners
    Conventional,
    /// Its choices for its score with `novice`
    People,
    /// Its choices and readings for its score with the published agents
    Published,
}

#[derive(Parser)]
struct Args {
    /// What to fit, in order
    #[arg(required = true)]
    stages: Vec<Stage>,
    /// hanab.live JSON with a person in seat 1, for `signs` and `reading`
    #[arg(long, value_name = "FILE")]
    recorded: Option<PathBuf>,
    /// The games to play for each stage that is fitted for score
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(100..))]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn read(path: &Path) -> anyhow::Result<Vec<Recorded>> {
    let text = tacit_files::read_text(path, MAX_FILE_BYTES)?;
    let games = games_in(&text).map(|entry| {
        let record =
            entry.record.with_context(|| format!("{}, line {}", path.display(), entry.line))?;
        Ok((*record.opening(), record.moves().to_vec()))
    });
    games.collect()
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let recorded = args.recorded.as_deref().map(read).transpose()?.unwrap_or_default();
    let needs_people =
        args.stages.iter().any(|stage| matches!(stage, Stage::Signs | Stage::Reading));
    ensure!(!needs_people || !recorded.is_empty(), "`signs` and `reading` need --recorded games");
    let (mut values, effort) = (VALUES, (args.games, args.seed));
    for stage in args.stages {
        eprintln!("fitting {stage:?}");
        values = match stage {
            Stage::Signs => stages::signs(&values, &recorded, (SIGN_GAMES, args.seed)),
            Stage::Reading => stages::reading(&values, &recorded),
            Stage::Expert => stages::expert(&values, effort),
            Stage::Conventional => stages::conventional(&values, effort),
            Stage::People => stages::people(&values, effort),
            Stage::Published => stages::published(&values, effort),
        };
    }
    println!("{HEADER}pub static VALUES: Values = {values:?};");
    Ok(())
}

/// Enough games to count each sign by.
const SIGN_GAMES: u64 = 12_000;
