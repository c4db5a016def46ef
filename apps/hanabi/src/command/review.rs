//! `tacit hanabi review`.

use std::path::PathBuf;

use serde_json::json;
use tacit_command::flags::Json;
use tacit_command::terminal;

use super::games;
use crate::{AgentName, Review, review};

/// Measure how well an agent reads the clues in recorded games
///
/// The agent is led through each game in seat 0, as a stranger to the player in seat 1. After each
/// clue that seat 1 gives it, unless that ends the game, it is asked which one card it would now be
/// willing to play, if any.
#[derive(clap::Args)]
#[command(after_help = "Example:
  tacit hanabi review games.jsonl --agent tacit")]
pub struct Args {
    /// hanab.live JSON: one game, one a line, or a list; `-` is standard input
    file: PathBuf,
    /// The agent: any name that `tacit hanabi sim` takes
    #[arg(long, default_value = "tacit")]
    agent: AgentName,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut total = Review::default();
    let spinner = terminal::spinner("reviewing the games");
    let count = games::for_each(&args.file, |_, _, record| {
        total += review(&record, args.agent.build(0, Default::default()).as_mut());
        Ok(())
    })?;
    drop(spinner);
    let (right_per_clue, precision) = (total.right_per_clue(), total.precision());
    if count.read == 0 {
        return count.verdict(&args.file);
    } else if args.json.is_on() {
        let mut report = json!(total);
        report["agent"] = json!(args.agent);
        report["right_per_clue"] = json!(right_per_clue);
        report["precision"] = json!(precision);
        report["refused_games"] = json!(count.refused);
        terminal::print_json(&report)?;
    } else {
        let Review { games, clues, right, wrong, playable } = total;
        let share = |part: Option<f64>| part.map_or("-".into(), |part| format!("{part:.3}"));
        terminal::print(format_args!(
            "{} in seat 0; games: {games}; clues to it from seat 1: {clues}\n\
             right      {right:6}   {} of the clues, {} of its answers\n\
             wrong      {wrong:6}\n\
             no answer  {:6}\n\
             A player who saw the cards would have had {playable} right.",
            args.agent,
            share(right_per_clue),
            share(precision),
            clues - right - wrong,
        ))?;
    }
    count.verdict(&args.file)
}
