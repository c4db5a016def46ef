//! `tacit gaze`: the commands on trackers.

mod devices;
mod json;
mod movements;
mod record;
mod timed_source;
mod view;
mod window;

/// Commands on trackers
#[derive(clap::Subcommand)]
pub enum Command {
    Devices(devices::Args),
    Live(view::Args),
    Record(record::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Devices(args) => devices::run(args),
        Command::Live(args) => view::run(args),
        Command::Record(args) => record::run(args),
    }
}
