//! `tacit town`.

mod files;
mod run;
mod setup;
mod watch;
mod why;

/// Make, run and watch a town of citizens
#[derive(clap::Subcommand)]
pub enum Command {
    New(files::New),
    Trees(files::Trees),
    Check(files::Check),
    Compile(files::Compile),
    Run(run::Args),
    Why(why::Args),
    Watch(watch::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::New(args) => files::new(args),
        Command::Trees(args) => files::trees(args),
        Command::Check(args) => files::check(args),
        Command::Compile(args) => files::compile(args),
        Command::Run(args) => run::run(args),
        Command::Why(args) => why::run(args),
        Command::Watch(args) => watch::run(args),
    }
}
