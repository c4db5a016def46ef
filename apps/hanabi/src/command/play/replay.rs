//! `tacit play replay`.

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use tacit_command::flags::Json;
use tacit_command::terminal;
use tacit_core::hanabi::Scoring;

use crate::play::{self, Disagreement, Recording};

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

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut recording = Recording::read(&args.file)?;
    if args.no_gaze || args.with_gaze {
        recording.force_gaze(args.with_gaze);
    }
    let file = || args.file.display().to_string();
    let agent = args.agent.or(recording.setup.agent.clone());
    let agent = agent.context("two people played; name an --agent to ask").with_context(file)?;
    let partners = play::new_partners(&agent, recording.setup.players).with_context(file)?;
    let spinner = terminal::spinner("replaying the game");
    let session = recording.replay(partners).with_context(file)?;
    drop(spinner);
    let (source, table) = (recording.setup.source, session.game().table());
    let differences: Vec<_> = session.turns().iter().filter_map(Disagreement::of).collect();
    let decisions = session.turns().iter().filter(|turn| turn.reasoning.is_some()).count();
    let same = decisions - differences.len();
    if args.json.is_on() {
        return Ok(terminal::print_json(&json!({
            "agent": agent,
            "source": source,
            "score": table.score(Scoring::Keep),
            "finished": table.is_over(),
            "decisions": decisions,
            "same": same,
            "differences": differences,
        }))?);
    }
    if !table.is_over() {
        terminal::note("the recording stops before the end of its game");
    }
    for Disagreement { turn, in_words: [recorded, chosen], reason, .. } in &differences {
        terminal::print(format_args!("turn {turn}: would {chosen}, not {recorded}. \"{reason}\""))?;
    }
    let (agent, source) = (agent.escape_debug(), source.escape_debug());
    Ok(terminal::print(format_args!(
        "{agent} makes the recorded move on {same} of {decisions} turns (gaze source: {source})"
    ))?)
}
