//! `tacit hanabi review`.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;
use tacit_command::flags::Json;
use tacit_command::terminal;
use tacit_core::hanabi::{BuiltIn, MAX_PLAYERS};

use super::games;
use crate::{AgentName, Review, review};

/// Measure how well an agent reads the clues in recorded games
///
/// The agent is led through each game in one seat, as a stranger to the others. After each clue
/// that the next seat gives it, unless that ends the game, it is asked which one card it would now
/// be willing to play, if any. On each of its turns, its first choice is compared with the
/// recorded move.
#[derive(clap::Args)]
#[command(after_help = "Example:
  tacit hanabi review games.jsonl --agent tacit")]
pub struct Args {
    /// hanab.live JSON: one game, one a line, or a list; `-` is standard input
    file: PathBuf,
    /// The agent: any name that `tacit hanabi sim` takes
    #[arg(long, default_value = "tacit")]
    agent: AgentName,
    /// The seat that the agent takes, from 0
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..MAX_PLAYERS as i64))]
    seat: u8,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut total = Review::default();
    let spinner = terminal::spinner("reviewing the games");
    let count = games::for_each(&args.file, |number, line, record| {
        let players = record.opening().table().players();
        ensure!(
            args.seat < players,
            "{}, line {line}, game {number}: it has {players} players; give a --seat from 0 to {}",
            args.file.display(),
            players - 1
        );
        total += review(&record, args.seat, &mut BuiltIn::new(args.agent.kind));
        Ok(())
    })?;
    drop(spinner);
    let (right_per_clue, precision) = (total.right_per_clue(), total.precision());
    if count.read == 0 {
        return count.verdict(&args.file);
    } else if args.json.is_on() {
        let mut report = json!(total);
        report["agent"] = json!(args.agent);
        report["seat"] = json!(args.seat);
        report["right_per_clue"] = json!(right_per_clue);
        report["precision"] = json!(precision);
        report["refused_games"] = json!(count.refused);
        terminal::print_json(&report)?;
    } else {
        let Review { games, clues, right, wrong, playable, moves, same_moves } = total;
        let share = |part: Option<f64>| part.map_or("-".into(), |part| format!("{part:.3}"));
        terminal::print(format_args!(
            "{} in seat {}; games: {games}; clues to it from the next seat: {clues}\n\
             right      {right:6}   {} of the clues, {} of its answers\n\
             wrong      {wrong:6}\n\
             no answer  {:6}\n\
             A player who saw the cards would have had {playable} right.\n\
             Its first choice was the recorded move in {same_moves} of {moves} turns ({}).",
            args.agent,
            args.seat,
            share(right_per_clue),
            share(precision),
            clues - right - wrong,
            share((moves > 0).then(|| same_moves as f64 / moves as f64)),
        ))?;
    }
    count.verdict(&args.file)
}
