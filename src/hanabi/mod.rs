//! `tacit hanabi`.

/// Simulate, replay and review games of Hanabi
#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
