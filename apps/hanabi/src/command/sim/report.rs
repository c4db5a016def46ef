//! The results of a simulation, as text and as JSON.

use std::io;
use std::path::Path;

use serde_json::{Map, Value, json};
use tacit_command::{output, terminal};
use tacit_report::stats::Mean;

use crate::sim::{Played, Simulation};
use crate::simulated_person::{Gaze, GazeStyle};
use crate::{AgentName, Difference, MeanTrust, Scores};

const BAR_WIDTH: u64 = 40;

pub struct Results {
    simulation: Simulation,
    scores: Scores,
    trust: MeanTrust,
    pub seconds: f64,
}

/// A baseline on the same decks, and what was scored above it.
type Compared<'a> = Option<(&'a Results, &'a Difference)>;

pub fn joined(agents: &[AgentName]) -> String {
    agents.iter().map(AgentName::to_string).collect::<Vec<_>>().join(",")
}

impl Results {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, scores: Scores::default(), trust: Default::default(), seconds: 0.0 }
    }

    pub fn add(&mut self, played: &Played) {
        self.scores.add(played.game.table());
        if let Some(trust) = played.trust {
            self.trust.add(trust);
        }
    }

    fn games_per_second(&self) -> f64 {
        self.scores.games as f64 / self.seconds.max(1e-9)
    }

    pub fn print_json(&self, compared: Compared, out: Option<&Path>) -> io::Result<()> {
        let Self { simulation, scores, .. } = self;
        let mut report = means(scores.score, scores.cards_played);
        report["agents"] = json!(simulation.agents);
        report["games"] = json!(scores.games);
        report["seed"] = json!(simulation.seed);
        report["strike_out_rate"] = json!(scores.rate(scores.strike_outs));
        report["perfect_rate"] = json!(scores.rate(scores.histogram[25]));
        report["histogram"] = json!(scores.histogram);
        report["games_per_second"] = json!(self.games_per_second());
        report["gaze"] = simulation.gaze.map_or(json!("off"), |style| json!(style.gaze));
        report["simulated_gaze"] = json!(simulation.gaze.is_some());
        if let Some(style) = simulation.gaze {
            report["telling"] = json!(style.telling);
            report["trust"] =
                Map::from_iter(self.trust.by_name().map(|(k, v)| (k.into(), v.into()))).into();
        }
        if let Some((baseline, difference)) = compared {
            report["baseline"] = means(baseline.scores.score, baseline.scores.cards_played);
            report["baseline"]["agents"] = json!(baseline.simulation.agents);
            report["gain"] = means(difference.score, difference.cards_played);
        }
        terminal::print_json(&output::with_out(report, out))
    }

    pub fn print(&self, compared: Compared) -> io::Result<()> {
        let Self { simulation, scores, .. } = self;
        terminal::print(format_args!(
            "{}: {}",
            joined(&simulation.agents),
            conditions(simulation)
        ))?;
        let row = |label: &str, text: String| terminal::print(format_args!("  {label:13}{text}"));
        row("score", format!("{}   (a third strike scores 0)", with_error(scores.score)))?;
        row("cards played", with_error(scores.cards_played))?;
        row("strike-outs", format!("{:5.1}%", 100.0 * scores.rate(scores.strike_outs)))?;
        row("perfect", format!("{:5.1}%", 100.0 * scores.rate(scores.histogram[25])))?;
        let speed = match self.games_per_second() {
            rate @ 1.0.. => format!("{rate:.1} games a second"),
            rate => format!("{:.1} seconds a game", rate.recip()),
        };
        row("speed", speed)?;
        if simulation.gaze.is_some() {
            let cues: Vec<_> =
                self.trust.by_name().map(|(cue, mean)| format!("{cue} {mean:.2}")).collect();
            row("mean trust", cues.join(", "))?;
        }
        if let Some((baseline, difference)) = compared {
            let agents = joined(&baseline.simulation.agents);
            terminal::print(format_args!("Gain over {agents} with no gaze, on the same decks"))?;
            for (label, gain, base) in [
                ("score", difference.score, baseline.scores.score),
                ("cards played", difference.cards_played, baseline.scores.cards_played),
            ] {
                let (value, error, base) = (gain.value(), gain.sem(), base.value());
                row(label, format!("{value:+5.2} ± {error:.2}   (from {base:.2})"))?;
            }
        }
        terminal::print("Games by score")?;
        let most = scores.histogram.iter().copied().max().unwrap_or(0).max(1);
        for (score, &games) in scores.histogram.iter().enumerate().filter(|(_, games)| **games > 0)
        {
            let bar = "█".repeat((games * BAR_WIDTH).div_ceil(most) as usize);
            terminal::print(format_args!("  {score:2} {bar} {games}"))?;
        }
        Ok(())
    }
}

fn means(score: Mean, cards_played: Mean) -> Value {
    json!({
        "mean_score": score.value(),
        "sem": score.sem(),
        "mean_cards_played": cards_played.value(),
        "sem_cards_played": cards_played.sem(),
    })
}

fn with_error(mean: Mean) -> String {
    format!("{:5.2} ± {:.2}", mean.value(), mean.sem())
}

fn conditions(simulation: &Simulation) -> String {
    let gaze = match simulation.gaze {
        None => String::new(),
        Some(GazeStyle { gaze: Gaze::Noise, .. }) => ", simulated gaze: noise".into(),
        Some(GazeStyle { gaze: Gaze::Natural, .. }) => ", simulated gaze: natural".into(),
        Some(GazeStyle { gaze, telling }) => {
            let gaze = if gaze == Gaze::Honest { "honest" } else { "misleading" };
            format!(", simulated gaze: {gaze} on {:.0}% of turns", 100.0 * telling)
        }
    };
    let games = if simulation.games == 1 { "game" } else { "games" };
    format!("{} {games}, seed {}{gaze}", simulation.games, simulation.seed)
}

/// `cells` has a row for each of `names` in seat 0, and in it a cell for each in seat 1.
pub fn print_matrix(names: &[AgentName], cells: &[Results]) -> io::Result<()> {
    let Some(first) = cells.first() else { return Ok(()) };
    let names: Vec<String> = names.iter().map(AgentName::to_string).collect();
    let label = names.iter().map(String::len).max().unwrap_or(0);
    terminal::print(format_args!(
        "For each pairing: {}. Rows sit in seat 0, columns in seat 1.",
        conditions(&first.simulation)
    ))?;
    let table = |title: &str, mean: fn(&Scores) -> Mean| {
        let error = cells.iter().map(|cell| mean(&cell.scores).sem()).fold(0.0, f64::max);
        terminal::print(format_args!("\n{title}; standard errors up to {error:.2}"))?;
        let header: String = names.iter().map(|name| format!("  {name:>5}")).collect();
        terminal::print(format_args!("{:label$}{header}", ""))?;
        names.iter().zip(cells.chunks(names.len())).try_for_each(|(name, row)| {
            let cell = |(cell, column): (&Results, &String)| {
                format!("  {:1$.2}", mean(&cell.scores).value(), column.len().max(5))
            };
            let row: String = row.iter().zip(&names).map(cell).collect();
            terminal::print(format_args!("{name:label$}{row}"))
        })
    };
    table("Score (a third strike scores 0)", |scores| scores.score)?;
    table("Cards played", |scores| scores.cards_played)
}
