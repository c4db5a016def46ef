//! `tacit town watch`.

use crate::{GameTime, Watch};

use super::setup;
use tacit_server::serving;

/// Watch a town in the browser, and walk among its citizens
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tacit town watch\n  tacit town watch town.toml --at 18:00")]
pub struct Args {
    /// The time in the town; a saved run begins where it was saved
    #[arg(long, value_name = "TIME", default_value = "07:45")]
    at: GameTime,
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    serving: serving::Args,
}

/// The town runs for this many game seconds before it is shown, so that people are on their way.
const WARM_UP: u32 = 1800;

pub fn run(args: Args) -> anyhow::Result<()> {
    let server = args.serving.bind()?;
    let start = GameTime(args.at.0.saturating_sub(WARM_UP));
    let mut simulation = args.setup.open(Some(start), &[])?;
    if simulation.time() == start {
        setup::run_until(&mut simulation, args.at);
    }
    args.serving.serve(server, crate::web::pages(Watch::new(simulation)), "/town")
}
