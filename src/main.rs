//! The `tacit` command. Each module parses one group's arguments, calls a library and prints.

#![forbid(unsafe_code)]

mod believe;
mod board;
mod gaze;
mod hanabi;
mod hunt;
mod manual;
mod play;
mod serving;
mod study;
mod terminal;
mod town;
mod tree;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const WHERE_TO_START: &str = "\
Where to start:
  tacit play                          play Hanabi in your browser; no tracker needed
  tacit town watch                    walk among a town's citizens
  tacit hunt train --out hunt.policy  teach two hunters to cooperate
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

fn run(command: Option<Command>) -> anyhow::Result<()> {
    let Some(command) = command else { return Ok(Cli::command().print_help()?) };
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
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse().command) else {
        return ExitCode::SUCCESS;
    };
    let closed_pipe = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if closed_pipe == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<terminal::BadUsage>() { 2 } else { 1 })
}
