//! `tacit town watch`.

use std::path::Path;

use crate::watch::{Edits, Eyes, Scope};
use crate::{DAY, GameTime, MAX_FILE_BYTES, Simulation, TownFile, Watch};

use super::setup;
use tacit_command::tracker::SourceArgs;
use tacit_host::source::Purpose;
use tacit_server::serving;
use tacit_tree::read_binary;

/// Watch a town in the browser, walk among its citizens, and see your edits as you save them
#[derive(clap::Args)]
#[command(after_help = "The pointer is your gaze, unless --source names a tracker.\n\n\
    Examples:\n  tacit town watch\n  tacit town watch town.toml --at 18:00\n  tacit town watch --source auto")]
pub struct Args {
    /// The time in the town; a saved run begins where it was saved
    #[arg(long, value_name = "TIME", default_value = "07:45")]
    at: GameTime,
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    tracker: SourceArgs,
    #[command(flatten)]
    serving: serving::Args,
}

/// A small town has lived since midnight when it is shown. A large one runs for this many game
/// seconds, so that people are on their way.
const WARM_UP: u32 = 1800;

pub fn run(args: Args) -> anyhow::Result<()> {
    let server = args.serving.bind()?;
    // First, so that a save made while the town is loading is not missed.
    let edits = match (&args.setup.patch, &args.setup.file) {
        (Some(patch), _) => edits(patch, Scope::Trees)?,
        (None, Some(file)) => edits(file, Scope::Everything)?,
        (None, None) => Edits::default(),
    };
    let warm_up = if args.setup.is_small() { WARM_UP.max(args.at.0 % DAY) } else { WARM_UP };
    let start = GameTime(args.at.0.saturating_sub(warm_up));
    let mut simulation = args.setup.open(Some(start), &[])?;
    if simulation.time() == start {
        setup::run_until(&mut simulation, args.at);
    }
    let mut watch = Watch::new(simulation);
    let source = args.tracker.source.is_some().then(|| args.tracker.open(Purpose::Live));
    (watch.edits, watch.eyes) = (edits, Eyes::new(source.transpose()?));
    args.serving.serve(server, crate::web::pages(watch), "/town")
}

/// Nobody edits a pipe or a saved run.
fn edits(path: &Path, scope: Scope) -> anyhow::Result<Edits> {
    let trees = match read_binary(path, MAX_FILE_BYTES)? {
        Some(bytes) if !Simulation::is_save(&bytes) => Vec::new(),
        None if path.is_file() => TownFile::read(path)?.tree_files()?,
        _ => return Ok(Edits::default()),
    };
    Ok(Edits::watch(path.into(), trees, scope))
}
