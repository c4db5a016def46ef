//! `tacit hunt train`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Instant;

use crate::{Partners, Training};
use anyhow::ensure;
use serde_json::json;
use tacit_core::hunt::Settings;
use tacit_core::learn;

use super::options::{self, EPISODES, LearningFlags, RuleFlags};
use tacit_command::flags::{Force, Json, Seed};
use tacit_command::{output, terminal, values};

/// People differ, so a value must be a mean over many more of their episodes.
const HALF_LIFE_WITH_PEOPLE: u32 = 200_000;

/// Teach two hunters by Q-learning; Ctrl-C stops and keeps what was learned
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  tacit hunt train --history 2 --out pair.hunt
  tacit hunt train --people --out partner.hunt
  tacit hunt train --resume pair.hunt --episodes 6000000 --out pair.hunt")]
pub struct Args {
    /// The file to write: the run
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many episodes; a resumed run's count too [default: 3000000, or that run's goal]
    #[arg(long, value_name = "N", value_parser = values::count::<u64>)]
    episodes: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// Pair it with scripted people: it learns with some who search, wait and signal, to make a partner for `hunt play`; implies --shared, and by default --history 2 and --half-life 200000
    #[arg(long)]
    people: bool,
    /// Go on from a file: a saved run, exactly as if it had never stopped
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    learning: LearningFlags,
}

impl Args {
    fn start(&self) -> anyhow::Result<Training> {
        let (mut settings, mut learning) = (Settings::default(), learn::Settings::default());
        if self.people {
            (settings.history, settings.shared) = (2, true);
            learning.schedule.half_life = HALF_LIFE_WITH_PEOPLE;
        }
        let rules = options::rules(self.rules.over(settings))?;
        let learning = self.learning.over(learning);
        let (seed, goal) = (self.seed.get(), self.episodes.unwrap_or(EPISODES));
        let partners = if self.people { Partners::People } else { Partners::Learner };
        let mut training = Training::new(&rules, learning, seed, goal)?;
        training.partners = partners;
        Ok(training)
    }

    fn resume(&self, file: &Path) -> anyhow::Result<Training> {
        let mut training = Training::load(file)?;
        training.goal = self.episodes.unwrap_or(training.goal);
        let (trainer, name) = (&training.trainer, file.display());
        self.rules.require(file, trainer.rules().settings())?;
        ensure!(
            self.learning.over(*trainer.learning()) == *trainer.learning()
                && self.seed.given().is_none_or(|seed| seed == training.seed),
            "{name}: it has its own seed and learning settings; leave out --seed, --epsilon, --gamma, \
             --alpha and --half-life"
        );
        ensure!(
            !self.people || training.partners == Partners::People,
            "{name}: it learned with its own kind; leave out --people, or start a new run"
        );
        let played = trainer.tally().episodes;
        ensure!(
            played < training.goal,
            "{name}: it has already played {played} episodes; give --episodes a larger total"
        );
        Ok(training)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // A resumed run may replace its own file.
    output::check(&args.out, output::NO_INPUTS, args.force.or_kind(&args.out, "TCITHTRN"))?;
    let interrupted = terminal::interrupted();
    let mut training = match &args.resume {
        Some(file) => args.resume(file)?,
        None => args.start()?,
    };
    let bar = terminal::progress(training.goal, "episodes");
    bar.set_position(training.trainer.tally().episodes);
    bar.reset_eta();
    let started = Instant::now();
    let curve = training.run(|latest| {
        bar.inc(latest.episodes);
        if !bar.is_hidden() {
            bar.set_message(format!("(success {:.2})", latest.success_rate()));
        }
        if interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    training.save(&args.out)?;
    output::tell_written(&args.out);

    let (episodes, out) = (training.trainer.tally().episodes, args.out.display());
    let (turns, last) = (curve.whole().turns, curve.last_tenth());
    if episodes < training.goal {
        terminal::note(format_args!(
            "stopped before the end; to go on: tacit hunt train --resume {out} --out {out}"
        ));
    }
    let settings = training.trainer.rules().settings();
    if args.json.is_on() {
        return Ok(terminal::print_json(&json!({
            "out": args.out.to_string_lossy(),
            "episodes": episodes,
            "turns": turns,
            "seconds": seconds,
            "success_rate": last.success_rate(),
            "mean_turns": last.mean_turns(),
            "talk_rate": last.talk_rate(),
            "interrupted": episodes < training.goal,
            "seed": training.seed,
            "people": training.partners == Partners::People,
            "rules": settings,
        }))?);
    }
    let talk =
        if settings.talk { format!(", talk rate {:.3}", last.talk_rate()) } else { "".into() };
    let next = match training.partners {
        Partners::Learner => "To see them hunt: tacit hunt watch",
        Partners::People => "To hunt with it: tacit hunt play --policy",
    };
    Ok(terminal::print(format_args!(
        "Trained to episode {episodes}: {turns} turns in {seconds:.1} s.\n\
         Over the last tenth: success {:.4}, {:.1} turns an episode{talk}.\n\
         {next} {out}",
        last.success_rate(),
        last.mean_turns()
    ))?)
}
