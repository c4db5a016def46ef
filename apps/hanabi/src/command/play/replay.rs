//! `tacit play replay`.

use std::path::PathBuf;

use crate::play::{self, Agreement, Disagreement, Recording};
use anyhow::Context;
use serde::Serialize;
use tacit_core::hanabi::Scoring;

use tacit_command::flags::Json;
use tacit_command::terminal;

/// Play a recorded game's gaze and moves to an agent again, and show where it would differ
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit play replay recordings/hanabi.jsonl --agent full --no-gaze"
)]
pub struct Args {
    /// A file from `tacit play --record`
    file: PathBuf,
    /// The agent [default: the one that played]
    #[arg(long, value_parser = super::agent_name)]
    agent: Option<String>,
    /// Have the agent ignore gaze
    #[arg(long)]
    no_gaze: bool,
    /// Give the agent all of the gaze, even if it was ignored at the time
    #[arg(long, conflicts_with = "no_gaze")]
    with_gaze: bool,
    #[command(flatten)]
    json: Json,
}

#[derive(Serialize)]
struct Report {
    agent: String,
    /// What the samples came from.
    source: String,
    /// Cards played in the recorded game.
    score: u8,
    /// Whether the recording goes on to the end of its game.
    finished: bool,
    #[serde(flatten)]
    agreement: Agreement,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut recording = Recording::read(&args.file)?;
    if args.no_gaze || args.with_gaze {
        recording.force_gaze(args.with_gaze);
    }
    let file = || args.file.display().to_string();
    let agent = args.agent.or(recording.setup.agent.clone());
    let agent = agent.context("two people played; name an --agent to ask").with_context(file)?;
    let partner = play::new_partner(&agent).with_context(file)?;
    let spinner = terminal::spinner("replaying the game");
    let session = recording.replay(Some(partner)).with_context(file)?;
    drop(spinner);
    let report = Report {
        agent,
        source: recording.setup.source,
        score: session.game().table().score(Scoring::Keep),
        finished: session.game().table().is_over(),
        agreement: Agreement::of(&session),
    };
    if args.json.is_on() {
        return Ok(terminal::print_json(&report)?);
    }
    if !report.finished {
        terminal::note("the recording stops before the end of its game");
    }
    let Report { agent, source, agreement: Agreement { decisions, same, differences }, .. } =
        report;
    for Disagreement { turn, in_words: [recorded, chosen], reason, .. } in &differences {
        terminal::print(format_args!("turn {turn}: would {chosen}, not {recorded}. \"{reason}\""))?;
    }
    let (agent, source) = (agent.escape_debug(), source.escape_debug());
    Ok(terminal::print(format_args!(
        "{agent} makes the recorded move on {same} of {decisions} turns (gaze source: {source})"
    ))?)
}
