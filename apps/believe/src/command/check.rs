//! `tacit believe check`.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use tacit_command::flags::{Force, Json};
use tacit_command::output;
use tacit_command::terminal::{self, BadUsage};
use tacit_command::values::within;

use super::input::Comparison;
use crate::{Baseline, Verdict};

/// Exit with status 1 if the bots have become less human than a stored baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tacit believe check --humans players.csv bots.csv --baseline-file believe.json --update
  tacit believe check --humans players.csv bots.csv --baseline-file believe.json")]
pub struct Args {
    /// The stored distances, and the settings that they were measured with
    #[arg(long, value_name = "FILE")]
    baseline_file: PathBuf,
    /// Store these traces' distances as the baseline
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    force: Force,
    /// The share by which a mean distance may rise
    #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = within(0.0, 100.0))]
    tolerance: f64,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    comparison: Comparison,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let path = args.baseline_file.display();
    let (stored, options) = if args.update {
        let force = args.force.or_kind(&args.baseline_file, "tacit-believe-baseline");
        args.comparison.check_output(&args.baseline_file, force)?;
        (None, args.comparison.input.options())
    } else {
        ensure!(
            args.baseline_file.exists(),
            "{path}: there is no baseline; store one with --update"
        );
        let stored = Baseline::read(&args.baseline_file)?;
        stored.require_current().with_context(|| path.to_string())?;
        let options = stored.options()?;
        let input = &mut args.comparison.input;
        if input.contradicts(&options)
            || (input.context.is_some() && input.context != stored.context)
        {
            bail!(BadUsage(format!(
                "{path} was made with other settings; leave them out, or add --update"
            )));
        }
        input.context.clone_from(&stored.context);
        (Some(stored), options)
    };
    let scoring = args.comparison.score(&options)?.scoring;
    let baseline =
        stored.map_or_else(|| Baseline::of(&scoring, args.comparison.input.context.clone()), Ok)?;
    if args.update {
        baseline.write(&args.baseline_file)?;
        output::tell_written(&args.baseline_file);
    }
    let verdict = baseline.check(&scoring, args.tolerance)?;
    terminal::notes(&verdict.notes);
    terminal::despite_closed_pipe(if args.json.is_on() {
        terminal::print_json(&output::with_out(
            &verdict,
            args.update.then_some(&args.baseline_file),
        ))
    } else {
        print(&verdict)
    })?;
    ensure!(verdict.failures.is_empty(), "some traces can no longer be compared with {path}");
    ensure!(verdict.passed, "less human than {path}; if that is intended, add --update");
    Ok(())
}

fn print(verdict: &Verdict) -> std::io::Result<()> {
    terminal::print(format!("baseline      now    limit  at {:.1} s a stretch", verdict.seconds))?;
    for change in &verdict.changes {
        let name = change.subject.as_deref().unwrap_or("all bots");
        let outcome = if change.worse {
            format!("WORSE, given away by {}", change.giveaway)
        } else {
            "ok".into()
        };
        let (before, now, limit) = (change.baseline, change.distance, change.limit);
        terminal::print(format_args!("{before:8.2} {now:8.2} {limit:8.2}  {name}: {outcome}"))?;
    }
    verdict.failures.iter().try_for_each(|failure| terminal::print(format!("FAILED {failure}")))
}
