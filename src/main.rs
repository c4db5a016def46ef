//! The `tacit` command. Each module parses one group's arguments, calls a library and prints.

#![forbid(unsafe_code)]

mod believe;
mod board;
mod gaze;
mod hanabi;
mod hunt;
mod play;
#[allow(dead_code)]
mod serving;
mod study;
#[allow(dead_code)]
mod terminal;
mod town;
mod tree;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Agents that signal by moving, read your gaze, gesture and live believable days
#[derive(Parser)]
#[command(name = "tacit", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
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
    Board(board::Args),
    #[command(subcommand)]
    Tree(tree::Command),
    #[command(subcommand)]
    Town(town::Command),
    #[command(subcommand)]
    Believe(believe::Command),
    #[command(subcommand)]
    Study(study::Command),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Hunt(command) => hunt::run(command),
        Command::Gaze(command) => gaze::run(command),
        Command::Hanabi(command) => hanabi::run(command),
        Command::Board(args) => board::run(args),
        Command::Tree(command) => tree::run(command),
        Command::Town(command) => town::run(command),
        Command::Believe(command) => believe::run(command),
        Command::Study(command) => study::run(command),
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
