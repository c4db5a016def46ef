//! `tacit believe`.

mod bot;
mod check;
mod input;
mod report;
mod score;
mod tune;

/// Measure how human a character's movement looks
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tacit believe score --humans players.csv bots.csv")]
pub enum Command {
    Score(score::Args),
    Report(report::Args),
    Check(check::Args),
    Tune(tune::Args),
    Bot(bot::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Score(args) => score::run(args),
        Command::Report(args) => report::run(args),
        Command::Check(args) => check::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Bot(args) => bot::run(args),
    }
}
