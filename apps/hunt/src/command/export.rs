//! `tacit hunt export`.

use std::path::PathBuf;

use crate::readable_size;
use serde_json::json;

use super::options::{self, RuleFlags};
use tacit_command::flags::{Force, Json};
use tacit_command::output;

/// Write the compact policy that a board or a game embeds; rule flags must match the file
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:
  tacit hunt train --history 2 --shared --out pair.hunt
  tacit hunt export pair.hunt --out pair.policy")]
pub struct Args {
    /// A file from `hunt train` [default: the built-in pair]
    file: Option<PathBuf>,
    /// The file to write: the policy
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    output::check(&args.out, &args.file, args.force)?;
    let frozen = options::policy(args.file.as_deref())?;
    let (rules, bytes) = (*frozen.policy().rules(), frozen.bytes().len());
    args.rules
        .require(args.file.as_deref().unwrap_or("the built-in pair".as_ref()), rules.settings())?;
    output::save(&args.out, frozen.bytes())?;
    let fields = json!({
        "out": args.out.to_string_lossy(),
        "bytes": bytes,
        "states": rules.states(),
        "tables": rules.tables(),
        "rules": rules.settings(),
    });
    let tables = if rules.tables() == 1 { "one shared table" } else { "a table for each hunter" };
    let size = readable_size(bytes as u64);
    Ok(args.json.tell(&fields, format_args!("{size}: {tables} of {} states", rules.states()))?)
}
