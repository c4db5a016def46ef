//! `tacit gaze`: the commands on recordings.

mod convert;
pub mod detection;
mod dwell;
pub mod events;
mod fixations;
mod info;
mod intent;
mod measures;
mod plot;
mod regions;
pub mod rows;

/// Commands on recordings
#[derive(clap::Subcommand)]
pub enum Command {
    Info(info::Args),
    Fixations(fixations::Args),
    Events(events::Args),
    Dwell(dwell::Args),
    Intent(intent::Args),
    Measures(measures::Args),
    Plot(plot::Args),
    Convert(convert::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Info(args) => info::run(args),
        Command::Fixations(args) => fixations::run(args),
        Command::Events(args) => events::run(args),
        Command::Dwell(args) => dwell::run(args),
        Command::Intent(args) => intent::run(args),
        Command::Measures(args) => measures::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Convert(args) => convert::run(args),
    }
}
