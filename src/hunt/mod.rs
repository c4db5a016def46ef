//! `tacit hunt`.

/// Train, watch and explain hunters that signal by moving
#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
