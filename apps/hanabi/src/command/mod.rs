//! `tacit hanabi`.

mod games;
pub mod play;
mod replay;
mod review;
mod show;
mod sim;

/// Simulate, replay and review games of Hanabi
#[derive(clap::Subcommand)]
pub enum Command {
    Sim(sim::Args),
    Replay(replay::Args),
    Review(review::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Sim(args) => sim::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Review(args) => review::run(args),
    }
}
