//! `tacit believe report`.

use std::path::PathBuf;

use serde_json::json;
use tacit_lab::believe::{Scoring, report};

use super::input::{Input, require_a_score, tell_notes};
use super::score::summary;
use crate::terminal;

/// Write one HTML page of histograms, maps and scores
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit believe report --humans players.csv bots.csv --out report.html"
)]
pub struct Args {
    /// The traces to score
    #[arg(required = true)]
    traces: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fixes the interval of the AUC
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.input.protect(&args.traces, &args.out)?;
    let (humans, traces) = args.input.read(&args.traces)?;
    let scoring = Scoring::new(&humans, &traces, &args.input.options())?;
    tell_notes(&scoring.notes);
    require_a_score(&scoring, &traces)?;
    tacit_files::write_whole(&args.out, report(&humans, &traces, &scoring, args.seed))?;
    let auc = scoring.auc(args.seed);
    if args.json {
        terminal::print_json(&json!({
            "out": args.out.to_string_lossy(),
            "traces": scoring.traces.len(),
            "scored": scoring.traces.iter().filter(|one| one.score.is_ok()).count(),
            "human_traces": scoring.reference.human_count(),
            "seconds": scoring.reference.plan.seconds(),
            "auc": auc.as_ref().map(|auc| auc.auc),
            "auc_ci95": auc.and_then(|auc| auc.ci95),
        }))?;
    } else {
        terminal::print(format_args!("{}\nWrote {}.", summary(&scoring, auc), args.out.display()))?;
    }
    Ok(())
}
