//! `tacit gaze`.

mod live;
mod recorded;

/// Read eye trackers and their recordings
#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Recorded(Box<recorded::Command>),
    #[command(flatten)]
    Live(Box<live::Command>),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Recorded(command) => recorded::run(*command),
        Command::Live(command) => live::run(*command),
    }
}
