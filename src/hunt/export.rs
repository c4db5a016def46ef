//! `tacit hunt export`.

use std::path::PathBuf;

use serde_json::json;
use tacit_workshop::hunt::readable_size;

use super::options::{self, RuleFlags};
use crate::terminal;

/// Write the compact policy that a board or a game embeds; rule flags must match the file
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:
  tacit hunt train --history 2 --shared --out pair.hunt
  tacit hunt export pair.hunt --out pair.policy")]
pub struct Args {
    /// A file from `hunt train` [default: the built-in pair]
    file: Option<PathBuf>,
    /// Where to write the policy
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let frozen = options::policy(args.file.as_deref())?;
    let (rules, bytes) = (*frozen.policy().rules(), frozen.bytes().len());
    args.rules
        .require(args.file.as_deref().unwrap_or("the built-in pair".as_ref()), rules.settings())?;
    options::keep_apart(args.file.as_deref(), &args.out)?;
    tacit_files::write_whole(&args.out, frozen.bytes())?;
    if args.json {
        return Ok(terminal::print_json(&json!({
            "bytes": bytes,
            "states": rules.states(),
            "tables": rules.tables(),
            "rules": rules.settings(),
        }))?);
    }
    let tables = if rules.tables() == 1 { "one shared table" } else { "a table for each hunter" };
    Ok(terminal::print(format_args!(
        "Wrote {}: {}, {tables} of {} states.",
        args.out.display(),
        readable_size(bytes as u64),
        rules.states()
    ))?)
}
