//! `tacit hunt eval`.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::people::{self, Stranger};
use crate::{Frozen, Scramble, evaluate};

use super::options::{PlayFlags, RuleFlags};
use tacit_command::{terminal, values};
use tacit_report::stats::{Estimate, wilson};

/// Measure a trained pair; rule flags, if given, must match the file
#[derive(clap::Args)]
#[group(skip)]
#[command(
    after_help = "Examples:\n  tacit hunt eval pair.hunt --epsilon 0 --scramble-history\n  tacit hunt eval --people --episodes 2000"
)]
pub struct Args {
    /// A file from `hunt train` or `hunt export` [default with --people: the page's partner]
    #[arg(required_unless_present = "people")]
    file: Option<PathBuf>,
    /// How many episodes
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value_t = 20_000)]
    episodes: u64,
    /// Show each hunter random moves in place of its partner's last ones
    #[arg(long)]
    scramble_history: bool,
    /// Pair it with scripted people: each of five, none of whom any training uses
    #[arg(long, conflicts_with = "scramble_history")]
    people: bool,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let frozen = if let Some(file) = &args.file {
        args.rules.load(file)?
    } else {
        let partner = Frozen::partner();
        args.rules.require(Path::new("the page's partner"), partner.policy().rules().settings())?;
        partner
    };
    if args.people {
        return with_people(&frozen, &args);
    }
    let (policy, epsilon) = (frozen.policy(), args.play.epsilon());
    let scramble = if args.scramble_history { Scramble::Random } else { Scramble::Off };
    let bar = terminal::progress(args.episodes, "episodes");
    let result = evaluate(policy, args.play.trial(args.episodes), scramble, || bar.inc(1));
    bar.finish_and_clear();
    let success = wilson(result.success.value(), args.episodes);
    if args.play.json.is_on() {
        return Ok(terminal::print_json(&json!({
            "episodes": args.episodes,
            "success_rate": success.value,
            "success_rate_ci95": success.ci95,
            "mean_turns": result.turns.value(),
            "mean_turns_ci95": result.turns.ci95(),
            "talk_rate": result.talk.value(),
            "epsilon": epsilon,
            "rules": policy.rules().settings(),
        }))?);
    }
    let scrambled = if args.scramble_history { ", history scrambled" } else { "" };
    terminal::print(format_args!(
        "{} episodes at ε = {epsilon}{scrambled}, with 95% intervals\nsuccess    {}\nturns      {:.2}",
        args.episodes,
        in_words(success),
        result.turns
    ))?;
    if policy.rules().settings().talk {
        terminal::print(format_args!("talk rate  {:.4}", result.talk.value()))?;
    }
    Ok(())
}

fn with_people(frozen: &Frozen, args: &Args) -> anyhow::Result<()> {
    let (policy, epsilon, episodes) = (frozen.policy(), args.play.epsilon(), args.episodes);
    let bar = terminal::progress(episodes.saturating_mul(Stranger::ALL.len() as u64), "episodes");
    let trial = args.play.trial(episodes);
    let results =
        Stranger::ALL.map(|it| (it.name(), people::evaluate(policy, trial, it, || bar.inc(1))));
    bar.finish_and_clear();
    let (mut rows, mut table) = (Vec::new(), String::new());
    for (name, result) in results {
        let success = wilson(result.success.value(), episodes);
        table += &format!("\n{name:9} success {}   turns {:.2}", in_words(success), result.turns);
        rows.push(json!({
            "person": name,
            "success_rate": success.value,
            "success_rate_ci95": success.ci95,
            "mean_turns": result.turns.value(),
            "mean_turns_ci95": result.turns.ci95(),
        }));
    }
    let rules = policy.rules().settings();
    let fields =
        json!({ "episodes": episodes, "epsilon": epsilon, "people": rows, "rules": rules });
    let words = format!(
        "{episodes} episodes with each simulated person at ε = {epsilon}, with 95% intervals{table}"
    );
    Ok(args.play.json.print(&fields, words)?)
}

/// A share near 1 has a lopsided interval, so both ends are given.
fn in_words(share: Estimate) -> String {
    let [low, high] = share.ci95.unwrap_or([0.0, 1.0]);
    format!("{:.4} ({low:.4} to {high:.4})", share.value)
}
