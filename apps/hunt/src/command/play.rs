//! `tacit hunt play`.

use super::PolicyFile;
use tacit_command::flags::Seed;
use tacit_server::serving;

/// Hunt with a learned partner in your browser
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt play --policy pair.hunt")]
#[command(mut_arg("seed", Seed::defaulting_to("a new one each time")))]
pub struct Args {
    #[command(flatten)]
    policy: PolicyFile,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    serving: serving::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let pages = crate::web::router(args.policy.load()?, args.seed.given());
    args.serving.serve(args.serving.bind()?, pages, "/hunt")
}
