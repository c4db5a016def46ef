//! `tacit hunt`.

mod eval;
mod experiment;
mod explain;
mod export;
mod options;
mod play;
mod train;
mod watch;

pub use options::PolicyFile;

/// Train, watch and explain hunters that signal by moving
#[derive(clap::Subcommand)]
pub enum Command {
    Train(train::Args),
    Eval(eval::Args),
    Watch(watch::Args),
    Explain(explain::Args),
    Experiment(experiment::Args),
    Export(export::Args),
    Play(play::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Train(args) => train::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Experiment(args) => experiment::run(args),
        Command::Export(args) => export::run(args),
        Command::Play(args) => play::run(args),
    }
}
