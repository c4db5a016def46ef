//! `tacit believe report`.

use std::path::PathBuf;

use serde_json::json;
use tacit_command::flags::{Force, Json, Seed};
use tacit_command::output;

use super::input::Comparison;
use super::score::summary;
use crate::report;

/// Write one HTML page of histograms, maps and scores
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit believe report --humans players.csv bots.csv --out report.html"
)]
pub struct Args {
    /// The file to write: one HTML page
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    comparison: Comparison,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.comparison.check_output(&args.out, args.force)?;
    let compared = args.comparison.score(&args.comparison.input.options())?;
    compared.require_a_score()?;
    let (scoring, seed) = (&compared.scoring, args.seed.get());
    output::save(&args.out, report(&compared.humans, &compared.traces, scoring, seed))?;
    let auc = scoring.auc(seed);
    let fields = json!({
        "out": args.out.to_string_lossy(),
        "traces": scoring.traces.len(),
        "scored": scoring.traces.iter().filter(|one| one.score.is_ok()).count(),
        "human_traces": scoring.reference.human_count(),
        "seconds": scoring.reference.plan.seconds(),
        "auc": auc.as_ref().map(|auc| auc.auc),
        "auc_ci95": auc.as_ref().and_then(|auc| auc.ci95),
    });
    Ok(args.json.print(&fields, summary(scoring, auc))?)
}
