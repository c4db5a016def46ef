//! `tacit believe bot`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use tacit_lab::believe::bot::Bot;

use super::input::within;
use crate::terminal;

/// Write the traces of a simulated bot that runs between waypoints
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit believe bot --set styled,speed=320,reaction=0.25 --out bots.csv"
)]
pub struct Args {
    /// `plain`, `styled`, or values for speed, arena and a style's parameters, between commas
    #[arg(long, value_name = "NAME=VALUE,...", default_value = "plain")]
    set: Bot,
    /// Label each trace as a human, to try the other commands before you have recordings
    #[arg(long)]
    as_humans: bool,
    /// How many traces to write
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    traces: u32,
    /// The length of each
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = within(0.1, 86_400.0))]
    seconds: f64,
    /// Fixes the routes and the habits
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The CSV file to write [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Say what was written as JSON
    #[arg(long, requires = "out")]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { traces, seconds, seed, .. } = args;
    let bot = Bot { stands_in: args.as_humans, ..args.set };
    let Some(path) = &args.out else {
        let mut out = BufWriter::new(io::stdout().lock());
        bot.write_traces(&mut out, traces, seconds, seed)?;
        return Ok(out.flush()?);
    };
    tacit_files::write_whole_with(path, |out| bot.write_traces(out, traces, seconds, seed))?;
    if args.json {
        let out = path.to_string_lossy();
        terminal::print_json(
            &serde_json::json!({"out": out, "traces": traces, "seconds": seconds, "simulated": true}),
        )?;
    } else {
        terminal::print(format_args!(
            "Wrote {traces} simulated traces of {seconds} s to {}.",
            path.display()
        ))?;
    }
    Ok(())
}
