//! `tacit gaze devices`, `live` and `record`.

#[allow(dead_code)]
mod source_args;

#[allow(unused_imports)]
pub use source_args::SourceArgs;

/// Commands on trackers
#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
