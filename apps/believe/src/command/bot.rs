//! `tacit believe bot`.

use std::path::PathBuf;

use tacit_command::flags::{Force, Json, Seed};
use tacit_command::{output, terminal, values};

use crate::bot::Bot;

/// Write the traces of a simulated bot that runs between waypoints
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit believe bot --set styled,speed=320,reaction=0.25 --out bots.csv",
    mut_arg("json", |json| json.requires("out"))
)]
pub struct Args {
    /// `plain`, `styled`, or values for speed, arena and a style's parameters, between commas
    #[arg(long, value_name = "NAME=VALUE,...", default_value = "plain")]
    set: Bot,
    /// Label each trace as a human, to try the other commands before you have recordings
    #[arg(long)]
    as_humans: bool,
    /// How many traces to write
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = values::between(1_u32, 10_000))]
    count: u32,
    /// The length of time: how long each trace is
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = values::seconds)]
    seconds: f64,
    #[command(flatten)]
    seed: Seed,
    /// The file to write: CSV [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { count, seconds, .. } = args;
    let (bot, out) = (Bot { as_human: args.as_humans, ..args.set }, args.out.as_deref());
    out.map_or(Ok(()), |out| output::check(out, output::NO_INPUTS, args.force))?;
    let spinner = out.map(|_| terminal::spinner("simulating the bot"));
    output::stream(out, |mut out| {
        Ok(bot.write_traces(&mut out, count, seconds, args.seed.get())?)
    })?;
    drop(spinner);
    let Some(out) = out.map(|out| out.to_string_lossy()) else { return Ok(()) };
    Ok(args.json.tell(
        &serde_json::json!({ "out": out, "traces": count, "seconds": seconds, "simulated": true }),
        format_args!("{count} simulated traces of {seconds} s"),
    )?)
}
