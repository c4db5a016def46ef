//! An experiment's results as a table in Markdown, and its curves as CSV and SVG.

use std::path::{Path, PathBuf};

use tacit_core::hunt::Tally;

use super::{Claim, Condition, Results, Run};
use crate::Error;
use tacit_report::chart::{Chart, Series};
use tacit_report::stats::Mean;

type Measure = fn(&Tally) -> f64;

impl Results {
    /// The files that [`write`](Self::write) makes in `folder`.
    pub fn paths(folder: &Path, experiment: u32, talk: bool) -> impl Iterator<Item = PathBuf> {
        let names = ["results.md", "curves.csv", "success.svg", "turns.svg"].into_iter();
        let names = names.chain(talk.then_some("talk.svg"));
        names.map(move |name| folder.join(format!("experiment-{experiment}-{name}")))
    }

    /// Writes the table and the curves into `folder`, and returns their paths.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let texts = [
            self.markdown(),
            self.csv(),
            self.chart("success rate", Tally::success_rate, 1.0),
            self.chart("mean turns", Tally::mean_turns, self.turn_limit()),
            self.chart("share of episodes with talk", Tally::talk_rate, 1.0),
        ];
        let write = |(path, text): (PathBuf, String)| {
            tacit_files::write_whole(&path, text)?;
            Ok(path)
        };
        let paths = Self::paths(folder, self.experiment, self.conditions[0].rules.talk);
        paths.zip(texts).map(write).collect()
    }

    /// The measures of each condition, and the paper's claims with their verdicts.
    pub fn markdown(&self) -> String {
        let [first, second] = &self.conditions;
        let row = |name: &str, decimals: usize, of: fn(&Condition) -> Mean| {
            [name.into(), format!("{:.decimals$}", of(first)), format!("{:.decimals$}", of(second))]
        };
        let mut measures = vec![
            ["Measure", first.name, second.name].map(String::from),
            row("Success rate, exploring", 4, |c| c.success_rate),
            row("Mean turns, exploring", 1, |c| c.mean_turns),
            row("Success rate, greedy", 4, |c| c.greedy_success_rate),
            row("Mean turns, greedy", 1, |c| c.greedy_mean_turns),
            row("Bits in a pattern of movement", 3, |c| c.bits),
            row("Turns lost to a scrambled history", 1, |c| c.turns_lost),
        ];
        if first.rules.talk {
            measures.insert(3, row("Talk rate, exploring", 3, |c| c.talk_rate));
            measures.insert(6, row("Talk rate, greedy", 3, |c| c.greedy_talk_rate));
        }
        let heading = ["Published claim", "Measure", "Holds if", "Measured", "Verdict"];
        let mut claims = vec![heading.map(String::from)];
        claims.extend(self.claims.iter().map(claim_row));
        format!(
            "# Experiment {}\n\nEpisodes a run: {}. Seeds: {}. Figures are means over the seeds, ± \
             a 95% interval.\n\"Exploring\" is the last tenth of training, at ε = {:.2}; \"greedy\" \
             is the frozen policy at ε = 0.\n\n{}\n{}",
            self.experiment,
            self.episodes,
            self.seeds.len(),
            self.epsilon,
            table(&measures),
            table(&claims)
        )
    }

    fn csv(&self) -> String {
        let mut csv = String::from("condition,seed,episode,success_rate,mean_turns,talk_rate\n");
        for Condition { name, runs, .. } in &self.conditions {
            for (run, seed) in runs.iter().zip(&self.seeds) {
                for (point, part) in run.curve.iter().enumerate() {
                    let (success, turns) = (part.success_rate(), part.mean_turns());
                    let (episode, talk) = (self.episode_at(run, point), part.talk_rate());
                    csv += &format!("{name},{seed},{episode},{success:.5},{turns:.3},{talk:.5}\n");
                }
            }
        }
        csv
    }

    /// The episode at which a point of a curve ends.
    fn episode_at(&self, run: &Run, point: usize) -> u128 {
        u128::from(self.episodes) * (point as u128 + 1) / run.curve.len() as u128
    }

    fn turn_limit(&self) -> f64 {
        f64::from(self.conditions[0].rules.turn_limit)
    }

    fn chart(&self, name: &str, measure: Measure, most: f64) -> String {
        let series = self.conditions.each_ref().map(|Condition { name, runs, .. }| {
            let point = |at: usize| {
                let estimate: Mean = runs.iter().map(|run| measure(&run.curve[at])).collect();
                (self.episode_at(&runs[0], at) as f64, estimate)
            };
            let points: Vec<_> =
                (0..runs.first().map_or(0, |run| run.curve.len())).map(point).collect();
            let band =
                points.iter().filter_map(|&(x, y)| y.ci95().map(|[low, high]| (x, low, high)));
            Series::new(*name, points.iter().map(|(x, y)| (*x, y.value()))).band(band)
        });
        let title = format!("Experiment {}: {name}, with 95% intervals", self.experiment);
        let chart = Chart::new(&title, "episodes of training", name).y_range(0.0, most);
        chart.x_range(0.0, self.episodes as f64).lines(&series)
    }
}

fn claim_row(claim: &Claim) -> [String; 5] {
    let holds = match claim.holds_to {
        Some(to) => format!("{} to {to}", claim.holds_from),
        None => format!("over {}", claim.holds_from),
    };
    let (measured, verdict) = (claim.measured.to_string(), claim.verdict.to_string());
    [claim.published.into(), claim.measure.into(), holds, measured, verdict]
}

/// A Markdown table whose columns also line up in a terminal. The first row is its heading.
fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |cells: &[String; COLUMNS]| {
        let cells = cells.iter().zip(widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    let rule = widths.map(|width| "-".repeat(width));
    rows[..1].iter().chain([&rule]).chain(&rows[1..]).map(line).collect()
}
