//! `tacit hanabi sim`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use tacit_command::flags::{Force, Json, Seed, Threads};
use tacit_command::terminal::{self, BadUsage};
use tacit_command::{output, values};
use tacit_core::hanabi::{AgentKind, MAX_PLAYERS};

use crate::search::Budget;
use crate::sim::Simulation;
use crate::simulated_person::{Gaze, GazeStyle};
use crate::{AgentName, Difference};
use report::Results;

/// Let agents play each other, and give their scores
///
/// Runs with the same seed are dealt the same decks. The players stay together for ten games, and
/// then start afresh.
#[derive(clap::Args)]
#[command(after_help = "Agents:
  random, internal, outer, self-recognition, intentional, full, tacit, expert, novice, search:AGENT

Examples:
  tacit hanabi sim --agents tacit,full --games 10000
  tacit hanabi sim --agents tacit,novice --gaze natural --baseline tacit,novice
  tacit hanabi sim --matrix")]
pub struct Args {
    /// The agent in each seat, 2 to 5; one name takes every seat [default: tacit]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<AgentName>,
    /// The seats at the table; one name takes them all [default: 2]
    #[arg(long, value_name = "N", value_parser = values::between(2_u8, 5))]
    players: Option<u8>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = values::between(1_u64, 100_000_000))]
    games: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Give seat 1 the eyes of a simulated person, which seat 0 reads
    #[arg(long, value_enum, ignore_case = true, default_value_t = GazeArg::Off)]
    gaze: GazeArg,
    /// The share of turns on which honest or misleading gaze shows its cues [default: 0.7]
    #[arg(long, value_name = "X", value_parser = values::within(0.0, 1.0))]
    telling: Option<f64>,
    /// Also play the same decks with these agents and no gaze, and give the difference
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "matrix")]
    baseline: Vec<AgentName>,
    /// The games that search:AGENT plays out for each move [default: 30000]
    #[arg(long, value_name = "N", value_parser = values::between(1_u32, 10_000_000))]
    rollouts: Option<u32>,
    /// Give search:AGENT this long for each move instead; a seed then no longer fixes the run
    #[arg(long, value_name = "MS", conflicts_with = "rollouts", value_parser = values::between(1_u64, 600_000))]
    think_ms: Option<u64>,
    /// Play every two-player pairing of --agents, or of all the built-in agents
    #[arg(long, conflicts_with_all = ["players", "out"])]
    matrix: bool,
    /// The file to write: the games as hanab.live JSON, one a line
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GazeArg {
    /// No tracker
    Off,
    /// Does not signal: looks at the moves that it weighs, as recorded people do when they choose
    Natural,
    /// Shows the cues of its real intent on telling turns
    Honest,
    /// Always looks about at random
    Noise,
    /// Shows the opposite cues on telling turns
    Misleading,
}

impl Args {
    fn style(&self) -> Result<Option<GazeStyle>, BadUsage> {
        let gaze = match (self.gaze, self.telling) {
            (GazeArg::Honest, _) => Gaze::Honest,
            (GazeArg::Misleading, _) => Gaze::Misleading,
            (GazeArg::Noise, None) => {
                return Ok(Some(GazeStyle { gaze: Gaze::Noise, telling: 0.0 }));
            }
            (GazeArg::Natural, None) => {
                return Ok(Some(GazeStyle { gaze: Gaze::Natural, telling: 0.0 }));
            }
            (GazeArg::Off, None) => return Ok(None),
            _ => return Err(BadUsage("--telling needs --gaze honest or misleading".into())),
        };
        Ok(Some(GazeStyle { gaze, telling: self.telling.unwrap_or(GazeStyle::USUAL_TELLING) }))
    }

    fn simulation(&self, agents: &[AgentName], gaze: Option<GazeStyle>) -> Simulation {
        let time = self.think_ms.map(|ms| Budget::Time(Duration::from_millis(ms)));
        let budget = time.or(self.rollouts.map(Budget::Rollouts)).unwrap_or_default();
        Simulation { gaze, budget, ..Simulation::new(agents, self.games, self.seed.get()) }
    }
}

/// The agent for each seat, from the names given to `flag`.
fn seating(
    flag: &str,
    names: &[AgentName],
    seats: Option<usize>,
) -> Result<Vec<AgentName>, BadUsage> {
    match (names, seats) {
        ([], _) => Ok(vec![AgentKind::Tacit.into(); seats.unwrap_or(2)]),
        (&[name], _) => Ok(vec![name; seats.unwrap_or(2)]),
        _ if names.len() > MAX_PLAYERS => {
            Err(BadUsage(format!("{flag} names {} agents; Hanabi is for 2 to 5", names.len())))
        }
        (_, Some(seats)) if seats != names.len() => {
            Err(BadUsage(format!("{flag} names {} agents for {seats} players", names.len())))
        }
        _ => Ok(names.to_vec()),
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let searches = args.agents.iter().chain(&args.baseline).any(|name| name.searches);
    if !searches && (args.rollouts.is_some() || args.think_ms.is_some()) {
        let advice = "--rollouts and --think-ms need an agent such as search:expert";
        return Err(BadUsage(advice.into()).into());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.given().unwrap_or(0));
    pool.build_global().context("cannot start the threads; ask for fewer with --threads")?;
    if args.matrix { run_matrix(&args) } else { run_one(&args) }
}

fn run_one(args: &Args) -> anyhow::Result<()> {
    let agents = seating("--agents", &args.agents, args.players.map(usize::from))?;
    let simulation = args.simulation(&agents, args.style()?);
    args.out.as_ref().map_or(Ok(()), |out| output::check(out, output::NO_INPUTS, args.force))?;
    let (mut scores, mut baseline_scores) = (Vec::new(), Vec::new());
    let mut baseline = None;
    if !args.baseline.is_empty() {
        let agents = seating("--baseline", &args.baseline, Some(agents.len()))?;
        baseline = Some(play(args.simulation(&agents, None), Some(&mut baseline_scores), None)?);
    }
    let kept = baseline.is_some().then_some(&mut scores);
    let results = match &args.out {
        Some(path) => output::stream(Some(path), |out| play(simulation, kept, Some(out)))?,
        None => play(simulation, kept, None)?,
    };
    let difference = Difference::between(&scores, &baseline_scores);
    let compared = baseline.as_ref().map(|baseline| (baseline, &difference));
    Ok(if args.json.is_on() {
        results.print_json(compared, args.out.as_deref())
    } else {
        results.print(compared)
    }?)
}

fn run_matrix(args: &Args) -> anyhow::Result<()> {
    let all: Vec<_> = AgentKind::ALL.iter().map(|&kind| kind.into()).collect();
    let names = if args.agents.is_empty() { &all } else { &args.agents };
    let mut cells = Vec::new();
    for &first in names {
        for &second in names {
            let results = play(args.simulation(&[first, second], args.style()?), None, None)?;
            if args.json.is_on() {
                results.print_json(None, None)?;
            }
            cells.push(results);
        }
    }
    Ok(if args.json.is_on() { Ok(()) } else { report::print_matrix(names, &cells) }?)
}

/// Each game is written to `out`, and its scores are added to `per_deck`.
fn play(
    simulation: Simulation,
    mut per_deck: Option<&mut Vec<[u8; 2]>>,
    mut out: Option<&mut dyn Write>,
) -> anyhow::Result<Results> {
    let bar = terminal::progress(simulation.games, "games");
    bar.set_message(report::joined(&simulation.agents));
    let (mut results, started) = (Results::new(simulation.clone()), Instant::now());
    simulation.run(
        || bar.inc(1),
        |played| {
            results.add(&played);
            per_deck.iter_mut().for_each(|it| it.push(Difference::scores(played.game.table())));
            let Some(out) = &mut out else { return anyhow::Ok(()) };
            Ok(writeln!(out, "{}", played.record(&simulation.agents)?.to_json())?)
        },
    )?;
    results.seconds = started.elapsed().as_secs_f64();
    Ok(results)
}
