//! `tacit hunt play`.

use std::path::PathBuf;

use super::options;
use crate::serving;

/// Hunt with a learned partner in your browser
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt play --policy pair.hunt")]
pub struct Args {
    /// The partner: a file from `hunt train` or `hunt export` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Fixes the starting places and the partner's luck [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    serving: serving::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let pages = tacit_web::hunt::router(options::policy(args.policy.as_deref())?, args.seed);
    args.serving.serve(args.serving.bind()?, pages, "/hunt")
}
