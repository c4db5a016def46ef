//! `tacit hunt explain`.

use std::io;
use std::path::PathBuf;

use crate::{Explanation, Signals, arrow, explain};

use super::options::{self, PlayFlags};
use tacit_command::terminal::{self, print};
use tacit_command::values;

/// Rarer patterns are mostly exploration, and are listed only on request.
const MIN_SHARE: f64 = 0.01;
/// The signals' episodes have room for this many turns. In fewer, chance passes for information.
const MIN_SIGNAL_TURNS: u64 = 1_000_000;

/// Show what each pattern of movement says, and whether the partner listens
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tacit hunt explain pair.hunt")]
pub struct Args {
    /// A file from `hunt train` or `hunt export` [default: the built-in pair]
    file: Option<PathBuf>,
    /// How many episodes; the signals are read from more if these are too few to count bits
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value_t = 20_000)]
    episodes: u64,
    /// Also list the patterns of under 1% of turns
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let frozen = options::policy(args.file.as_deref())?;
    let (policy, trial) = (frozen.policy(), args.play.trial(args.episodes));
    let turn_limit = u64::from(policy.rules().settings().turn_limit);
    let signal_episodes = args.episodes.max(MIN_SIGNAL_TURNS / turn_limit);
    let bar = terminal::progress(args.episodes.saturating_add(signal_episodes), "episodes");
    let found = explain(policy, trial, signal_episodes, || bar.inc(1));
    bar.finish_and_clear();
    if args.play.json.is_on() {
        return Ok(terminal::print_json(&found)?);
    }
    print(format_args!(
        "{} episodes at ε = {}: success {:.4}, {:.1} turns.\n\
         The tables count the turns on which the mover's partner does not see the target.",
        found.episodes,
        args.play.epsilon(),
        found.success_rate,
        found.mean_turns
    ))?;
    for (name, signals) in ['A', 'B'].into_iter().zip(&found.hunters) {
        print_signals(name, signals, if args.all { 0.0 } else { MIN_SHARE })?;
    }
    Ok(print_losses(&found, frozen.policy().rules().settings().history)?)
}

fn print_signals(name: char, signals: &Signals, least_share: f64) -> io::Result<()> {
    if signals.patterns.is_empty() {
        return print(format_args!("\nHunter {name}'s partner always saw the target for itself."));
    }
    print(format_args!(
        "\nHunter {name} sees the target on {:.0}% of those turns.\n  \
         moves   share   sees the target   partner comes nearer   partner's usual move",
        100.0 * signals.sees_target
    ))?;
    for pattern in signals.patterns.iter().filter(|pattern| pattern.share >= least_share) {
        print(format_args!(
            "  {:<5} {:>6.1}% {:>16.0}% {:>21.0}% {:>17} {:>3.0}%",
            pattern.moves.iter().copied().map(arrow).collect::<String>(),
            100.0 * pattern.share,
            100.0 * pattern.sees_target,
            100.0 * pattern.partner_approaches,
            arrow(pattern.partner_move),
            100.0 * pattern.partner_move_share
        ))?;
    }
    print(format_args!(
        "  Whether it sees the target is {:.2} bits to know. Its moves carry {:.2} of them.\n  \
         Its offset alone carries {:.2}, and its moves add {:.2} to that.\n  \
         When it sees the target, its moves carry {:.2} bits about where that is.",
        signals.bits_to_know,
        signals.bits,
        signals.offset_bits,
        signals.bits_beyond_offset,
        signals.place_bits
    ))
}

fn print_losses(found: &Explanation, history: u32) -> io::Result<()> {
    print("\nLost when a hunter is shown a false history (± 95% intervals):")?;
    let losses = [("random moves", found.scrambled), ("moves from another time", found.borrowed)];
    for (name, loss) in losses {
        let (success, turns) = (loss.success_lost, loss.turns_lost);
        print(format_args!("  {name:<24} success {success:.4}   turns {turns:.2}"))?;
    }
    print(match found.borrowed.turns_lost.ci95() {
        _ if history == 0 => "This pair remembers no moves, so it has nothing to lose.",
        Some([low, _]) if low > 0.0 => "The moves are listened to.",
        _ => "These episodes do not show that the moves are listened to.",
    })
}
