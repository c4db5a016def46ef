//! The `tacit` command. Each module parses one group's arguments, calls a library and prints.

#![forbid(unsafe_code)]

mod believe;
mod board;
mod flags;
mod gaze;
mod hanabi;
mod hunt;
mod manual;
mod output;
mod play;
mod serving;
mod study;
mod terminal;
#[cfg(test)]
mod tests;
mod town;
mod tree;
mod values;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

const WHERE_TO_START: &str = "\
Where to start:
  tacit play                          play Hanabi in your browser; no tracker needed
  tacit town watch                    walk among a town's citizens
  tacit hunt train --out pair.hunt    teach two hunters to cooperate
  tacit gaze fixations FILE           find the fixations in a tracker's recording
  tacit study demo --db demo.db       run a whole study with scripted judges

Every command has --help, with an example.";

/// Agents that signal by moving, read your gaze, gesture and live believable days
#[derive(Parser)]
#[command(name = "tacit", version, max_term_width = 100, after_help = WHERE_TO_START)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    #[command(subcommand)]
    Hunt(hunt::Command),
    #[command(subcommand)]
    Gaze(gaze::Command),
    #[command(subcommand)]
    Hanabi(hanabi::Command),
    #[command(subcommand)]
    Board(board::Command),
    #[command(subcommand)]
    Tree(tree::Command),
    #[command(subcommand)]
    Town(town::Command),
    #[command(subcommand)]
    Believe(believe::Command),
    #[command(subcommand)]
    Study(study::Command),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The whole tree of commands.
fn definition() -> clap::Command {
    // Otherwise `--days -1` is answered with advice on how to pass a file named `-1`.
    fn take_negatives(command: clap::Command) -> clap::Command {
        let allow = |flag: clap::Arg| {
            let takes_value = flag.get_action().takes_values();
            flag.allow_negative_numbers(takes_value)
        };
        command.mut_args(allow).mut_subcommands(take_negatives)
    }
    take_negatives(Cli::command())
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    let Some(command) = command else { return Ok(definition().print_help()?) };
    match command {
        Command::Play(args) => play::run(args),
        Command::Hunt(command) => hunt::run(command),
        Command::Gaze(command) => gaze::run(command),
        Command::Hanabi(command) => hanabi::run(command),
        Command::Board(command) => board::run(command),
        Command::Tree(command) => tree::run(command),
        Command::Town(command) => town::run(command),
        Command::Believe(command) => believe::run(command),
        Command::Study(command) => study::run(command),
        Command::Completions(args) => manual::completions(args, definition()),
        Command::Man(args) => manual::man(args, definition()),
    }
}

fn main() -> ExitCode {
    let parsed = Cli::from_arg_matches(&definition().get_matches());
    let Err(error) = run(parsed.unwrap_or_else(|error| error.exit()).command) else {
        return ExitCode::SUCCESS;
    };
    let closed_pipe = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if closed_pipe == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<terminal::BadUsage>() { 2 } else { 1 })
}
