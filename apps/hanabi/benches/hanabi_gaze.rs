//! What simulated gaze gains in Hanabi. It fails if a target is missed.
//!
//! Its one argument, if any, is where to write the curve as SVG.

use std::error::Error;
use std::process::ExitCode;

use tacit_core::hanabi::AgentKind::{self, Expert, Full, Intentional, Novice, Outer, Tacit};
use tacit_hanabi::Difference;
use tacit_hanabi::sim::{SimError, Simulation};
use tacit_hanabi::simulated_person::{Gaze, GazeStyle};
use tacit_report::chart::{Chart, Series};
use tacit_report::stats::Mean;

type Pairing = [AgentKind; 2];
type PerDeck = Vec<[u8; 2]>;

/// The least gain from natural and from honest gaze, and the most that other gaze may cost.
type Target = [f64; 3];

const TARGETED: [(Pairing, Target); 4] = [
    ([Tacit, Novice], [0.3, 1.0, 0.15]),
    ([Outer, Intentional], [-0.3, 1.0, 0.3]),
    ([Full, Outer], [-0.3, 1.0, 0.3]),
    ([Tacit, Intentional], [-0.3, 1.0, 0.3]),
];
const OTHERS: [Pairing; 3] = [[Outer, Tacit], [Tacit; 2], [Expert; 2]];
const DECKS: u64 = 5_000;
const FEWER_DECKS: u64 = 1_000;

fn play(pairing: Pairing, games: u64, gaze: Option<GazeStyle>) -> Result<PerDeck, SimError> {
    let mut scores = Vec::new();
    let simulation = Simulation { gaze, ..Simulation::new(&pairing.map(Into::into), games, 1) };
    simulation.run::<SimError>(
        || {},
        |played| {
            scores.push(Difference::scores(played.game.table()));
            Ok(())
        },
    )?;
    Ok(scores)
}

/// The gain under each scoring rule, over the decks that both have played.
fn gain(scores: &[[u8; 2]], baseline: &[[u8; 2]]) -> [Mean; 2] {
    let difference = Difference::between(scores, baseline);
    [difference.score, difference.cards_played]
}

/// Prints a pairing's rows, and says whether it meets the targets.
fn table(
    pairing: Pairing,
    games: u64,
    [natural, signalled, cost]: Target,
) -> Result<bool, SimError> {
    let off = play(pairing, games, None)?;
    let with = |gaze| play(pairing, games, Some(GazeStyle::new(gaze)));
    let (honest, noise) = (with(Gaze::Honest)?, with(Gaze::Noise)?);
    let (unmeant, misleading) = (with(Gaze::Natural)?, with(Gaze::Misleading)?);
    let base = gain(&off, &vec![[0; 2]; off.len()]);
    let gains =
        [(&unmeant, &off), (&honest, &off), (&honest, &noise), (&noise, &off), (&misleading, &off)]
            .map(|(scores, baseline)| gain(scores, baseline));
    for (rule, name) in ["score", "cards played"].into_iter().enumerate() {
        let cells = gains.map(|it| format!("{:+.2} ± {:.2}", it[rule].value(), it[rule].sem()));
        let ([reader, person], base) = (pairing, base[rule].value());
        println!("| `{reader},{person}` | {name} | {base:.2} | {} |", cells.join(" | "));
    }
    let least = [natural, signalled, signalled, -cost, -cost];
    Ok(gains.iter().zip(least).all(|(rules, least)| rules.iter().all(|it| it.value() >= least)))
}

fn curve(pairing: Pairing) -> Result<Series, SimError> {
    let off = play(pairing, FEWER_DECKS, None)?;
    let mut points = Vec::new();
    for telling in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
        let scores = play(pairing, FEWER_DECKS, Some(GazeStyle { gaze: Gaze::Honest, telling }))?;
        points.push((telling, gain(&scores, &off)[1]));
    }
    let name = format!("{},{}", pairing[0], pairing[1]);
    let cells = points.iter().map(|(_, gain)| format!("{:+.2} ± {:.2}", gain.value(), gain.sem()));
    println!("| `{name}` | {} |", cells.collect::<Vec<_>>().join(" | "));
    let interval = |&(x, gain): &(f64, Mean)| {
        (x, gain.value() - 1.96 * gain.sem(), gain.value() + 1.96 * gain.sem())
    };
    let series = Series::new(name, points.iter().map(|&(x, gain)| (x, gain.value())));
    Ok(series.band(points.iter().map(interval)))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    const HEADER: &str =
        "| agents | rule | no gaze | natural | honest | honest over noise | noise | misleading |";
    println!("Simulated gaze, {DECKS} paired decks\n{HEADER}");
    let mut met = true;
    for (pairing, target) in TARGETED {
        met &= table(pairing, DECKS, target)?;
    }
    println!("\nOther pairings, {FEWER_DECKS} paired decks\n{HEADER}");
    for pairing in OTHERS {
        table(pairing, FEWER_DECKS, Target::default())?;
    }
    println!("\nCards played above no gaze, by the share of telling turns, {FEWER_DECKS} decks");
    println!("| agents | 0 | 0.2 | 0.4 | 0.6 | 0.8 | 1 |");
    let curves =
        TARGETED.map(|(pairing, _)| curve(pairing)).into_iter().collect::<Result<Vec<_>, _>>()?;
    if let Some(path) = std::env::args().skip(1).find(|arg| !arg.starts_with("--")) {
        let title = "Gain from simulated honest gaze, with 95% intervals";
        let chart =
            Chart::new(title, "share of turns that are telling", "cards played above no gaze");
        tacit_files::write_whole(path.as_ref(), chart.lines(&curves))?;
        println!("\nThe curve is in {path}");
    }
    println!("{}", if met { "Every target is met." } else { "A target is MISSED." });
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
