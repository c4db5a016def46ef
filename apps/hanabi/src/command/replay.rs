//! `tacit hanabi replay`.

use std::io;
use std::path::PathBuf;

use serde::Serialize;
use tacit_command::flags::{Force, Json};
use tacit_command::{output, terminal, values};
use tacit_core::hanabi::{Ending, Game, Move, Scoring};

use super::{games, show};
use crate::record::{Record, Stop};

/// Check recorded games against the rules, and give their results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tacit hanabi replay games.jsonl
  tacit hanabi replay games.jsonl --game 3 --show")]
pub struct Args {
    /// hanab.live JSON: one game, one a line, or a list; `-` is standard input
    file: PathBuf,
    /// Only the Nth game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = values::count::<u32>)]
    game: Option<u32>,
    /// Show the table after each move; on a terminal, wait for a key between moves
    #[arg(long)]
    show: bool,
    /// The file to write: the good games as hanab.live JSON, one a line
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// With --json, list the legal moves before each turn and after the last
    #[arg(long, requires = "json")]
    legal_moves: bool,
    #[command(flatten)]
    json: Json,
}

#[derive(Serialize)]
struct Report<'a> {
    game: usize,
    line: usize,
    players: &'a [String],
    score: u8,
    score_zero_rule: u8,
    strikes: u8,
    turns: u8,
    clue_tokens: u8,
    end: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop_reason: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_moves: Option<Vec<String>>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.out.as_ref().map_or(Ok(()), |out| output::check_path(out, [&args.file]))?;
    let (mut written, mut found) = (String::new(), false);
    let mut stepper = show::Stepper::new();
    let count = games::for_each(&args.file, |number, line, record| {
        if args.game.is_some_and(|wanted| wanted as usize != number) {
            return Ok(());
        }
        found = true;
        let printed = print(&args, report(&args, number, line, &record), &record, &mut stepper);
        if args.out.is_none() {
            return Ok(printed?);
        }
        if record.moves().is_empty() {
            terminal::note(format_args!(
                "game {number} has no moves, so hanab.live would refuse it; it is not written"
            ));
        } else {
            written.extend([&record.to_json(), "\n"]);
        }
        Ok(terminal::despite_closed_pipe(printed)?)
    })?;
    if let Some(out) = args.out.filter(|_| found) {
        anyhow::ensure!(
            !written.is_empty(),
            "{}: not written, for want of a game with moves",
            out.display()
        );
        output::save_original(&out, args.force, &written)?;
    }
    let all = count.read + count.refused;
    match args.game {
        Some(_) if found => Ok(()),
        Some(wanted) if wanted as usize > all => {
            anyhow::bail!("{}: it has no game {wanted}; the last is {all}", args.file.display())
        }
        _ => count.verdict(&args.file),
    }
}

fn print(
    args: &Args,
    report: Report,
    record: &Record,
    stepper: &mut show::Stepper,
) -> io::Result<()> {
    if args.json.is_on() {
        let out = args.out.as_deref().filter(|_| !record.moves().is_empty());
        return terminal::print_json(&output::with_out(report, out));
    }
    if args.show {
        stepper.show(record)?;
    }
    let Report { game, score, strikes, turns, end, stop_reason, .. } = report;
    let why = stop_reason.map(|stop| format!(" ({}), which hanab.live scores 0", stop.in_words()));
    let why = why.unwrap_or_default();
    terminal::print(format_args!(
        "game {game}: score {score}, strikes {strikes}, turns {turns}, end: {end}{why}"
    ))
}

fn report<'a>(args: &Args, game: usize, line: usize, record: &'a Record) -> Report<'a> {
    let table = record.game().table();
    let positions = record.steps().map(|step| step.before).chain([*record.game()]);
    Report {
        game,
        line,
        players: record.players(),
        score: table.score(Scoring::Keep),
        score_zero_rule: record.site_score(),
        strikes: table.strikes(),
        turns: table.turn(),
        clue_tokens: table.tokens(),
        end: match table.ending() {
            Some(Ending::Perfect) => "perfect",
            Some(Ending::StrikeOut) => "strikeout",
            Some(_) => "deck",
            None if record.stop().is_some() => "stopped",
            None => "unfinished",
        },
        stop_reason: record.stop(),
        moves: (args.show && args.json.is_on())
            .then(|| record.steps().map(|step| show::sentence(record, &step)).collect()),
        legal_moves: args.legal_moves.then(|| positions.map(legal_moves).collect()),
    }
}

/// Such as `play:0 discard:4 1:red 1:5`, in which a clue starts with the receiver's seat.
fn legal_moves(game: Game) -> String {
    let word = |action: &Move| match action {
        Move::Play(slot) => format!("play:{slot}"),
        Move::Discard(slot) => format!("discard:{slot}"),
        Move::Clue { to, clue } => format!("{to}:{clue}"),
    };
    game.legal_moves().iter().map(word).collect::<Vec<_>>().join(" ")
}
