//! `tacit town`.

/// Make, run and watch a town of citizens
#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
