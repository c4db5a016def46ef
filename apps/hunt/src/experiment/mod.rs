//! The paper's two experiments, each condition over several seeds.

mod claims;
mod report;

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::Serialize;
use tacit_core::hunt::{Rules, Settings, Tally};
use tacit_core::learn::{self, Fraction};

pub use claims::{Claim, Verdict};

use super::{Error, Evaluation, Explanation, Scramble, Training, Trial, memory};
use tacit_report::stats::Mean;

/// The points on a learning curve.
const CURVE_POINTS: u64 = 50;
/// The most episodes in which a finished policy is tried.
const MAX_TRIAL_EPISODES: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    /// Experiment 1: does remembering the partner's moves help?
    History,
    /// Experiment 2: when is talking worth its cost?
    Talk,
}

impl Experiment {
    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The two conditions, with every other setting as in `base`.
    fn conditions(self, base: Settings) -> [(&'static str, Settings); 2] {
        let with = |history, memory, talk, escaping| {
            let mut settings = base;
            (settings.history, settings.memory) = (history, memory);
            (settings.talk, settings.escaping) = (talk, escaping);
            settings
        };
        match self {
            Self::History => {
                [("history 0", with(0, 0, false, false)), ("history 2", with(2, 0, false, false))]
            }
            Self::Talk => [
                ("still target", with(2, 21, true, false)),
                ("escaping target", with(2, 21, true, true)),
            ],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub experiment: Experiment,
    /// The board, and the points that the paper leaves open.
    pub base: Settings,
    pub learning: learn::Settings,
    pub episodes: u64,
    /// The first of `seeds` consecutive seeds.
    pub seed: u64,
    pub seeds: u32,
    /// The most runs at once, or 0 for one a core. Memory may allow fewer.
    pub threads: usize,
}

/// One condition at one seed.
struct Run {
    curve: Vec<Tally>,
    last_tenth: Tally,
    greedy: Evaluation,
    explanation: Explanation,
}

/// One condition's results, as means over the seeds.
#[derive(Serialize)]
pub struct Condition {
    pub name: &'static str,
    pub rules: Settings,
    /// These three are over the last tenth of training.
    pub success_rate: Mean,
    pub mean_turns: Mean,
    pub talk_rate: Mean,
    /// These three are of the frozen policy, with no exploration.
    pub greedy_success_rate: Mean,
    pub greedy_mean_turns: Mean,
    pub greedy_talk_rate: Mean,
    /// The bits in a pattern of movement, and the turns lost when the history is scrambled.
    pub bits: Mean,
    pub turns_lost: Mean,
    #[serde(skip)]
    runs: Vec<Run>,
}

#[derive(Serialize)]
pub struct Results {
    pub experiment: u32,
    pub episodes: u64,
    pub seeds: Vec<u64>,
    pub epsilon: f64,
    pub conditions: [Condition; 2],
    pub claims: Vec<Claim>,
}

impl Plan {
    /// Runs everything. `progress` is given each batch of episodes trained, from any thread. The
    /// results do not depend on the number of threads.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Result<Results, Error> {
        let named = self.experiment.conditions(self.base);
        let rules = [Rules::new(named[0].1)?, Rules::new(named[1].1)?];
        let seeds: Vec<_> = (0..self.seeds).map(|n| self.seed.wrapping_add(n.into())).collect();
        let jobs: Vec<_> = rules.iter().flat_map(|r| seeds.iter().map(move |&s| (r, s))).collect();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let wanted = if self.threads == 0 { cores } else { self.threads };
        // The second condition's table is never the smaller.
        let threads = wanted.min(jobs.len()).min(memory::runs_that_fit(&rules[1])?);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let mut first: Vec<Run> = pool.install(|| {
            let jobs = jobs.par_iter().with_max_len(1);
            jobs.map(|&(rules, seed)| self.run_one(rules, seed, &progress))
                .collect::<Result<_, _>>()
        })?;
        let second = first.split_off(seeds.len());
        let conditions = [Condition::new(named[0], first), Condition::new(named[1], second)];
        Ok(Results {
            experiment: self.experiment.number(),
            episodes: self.episodes,
            seeds,
            epsilon: self.learning.exploration.to_f64(),
            claims: claims::judge(self.experiment, &conditions),
            conditions,
        })
    }

    fn run_one(&self, rules: &Rules, seed: u64, progress: impl Fn(u64)) -> Result<Run, Error> {
        let mut training = Training::new(rules, self.learning, seed, self.episodes)?;
        let curve = training.run(|latest| {
            progress(latest.episodes);
            ControlFlow::Continue(())
        });
        let frozen = training.freeze();
        let (episodes, exploration) =
            (self.episodes.min(MAX_TRIAL_EPISODES), self.learning.exploration);
        let trial = Trial { seed, episodes, exploration };
        let greedy = Trial { exploration: Fraction::ZERO, ..trial };
        let points = self.episodes.min(CURVE_POINTS) as u32;
        Ok(Run {
            curve: (0..points).map(|index| curve.part(index, points)).collect(),
            last_tenth: curve.last_tenth(),
            greedy: super::evaluate(frozen.policy(), greedy, Scramble::Off, || ()),
            explanation: super::explain(frozen.policy(), trial, trial.episodes, || ()),
        })
    }
}

impl Condition {
    fn new((name, rules): (&'static str, Settings), runs: Vec<Run>) -> Self {
        let over_seeds = |measure: fn(&Run) -> f64| runs.iter().map(measure).collect();
        Self {
            name,
            rules,
            success_rate: over_seeds(|run| run.last_tenth.success_rate()),
            mean_turns: over_seeds(|run| run.last_tenth.mean_turns()),
            talk_rate: over_seeds(|run| run.last_tenth.talk_rate()),
            greedy_success_rate: over_seeds(|run| run.greedy.success.value()),
            greedy_mean_turns: over_seeds(|run| run.greedy.turns.value()),
            greedy_talk_rate: over_seeds(|run| run.greedy.talk.value()),
            bits: over_seeds(|run| run.explanation.bits),
            turns_lost: over_seeds(|run| run.explanation.scrambled.turns_lost.value()),
            runs,
        }
    }
}
