//! `tacit hunt play`.

use std::path::PathBuf;

use crate::Frozen;
use tacit_command::flags::Seed;
use tacit_server::serving;

/// Hunt with a learned partner in your browser
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt play --policy pair.hunt")]
#[command(mut_arg("seed", Seed::defaulting_to("a new one each time")))]
pub struct Args {
    /// A file from `hunt train` or `hunt export` [default: the built-in partner for people]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    serving: serving::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let partner = args.policy.as_deref().map_or_else(|| Ok(Frozen::partner()), Frozen::load)?;
    let pages = crate::web::router(partner, args.seed.given());
    args.serving.serve(args.serving.bind()?, pages, "/hunt")
}
