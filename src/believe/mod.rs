//! `tacit believe`.

/// Measure how human a character's movement looks
#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
