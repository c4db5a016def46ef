//! `tacit town why`.

use crate::{GameTime, Why};
use anyhow::{Context, anyhow, bail};

use super::setup;
use tacit_command::flags::Json;
use tacit_command::terminal::BadUsage;

/// Show a citizen's path through the tree at some time, and the facts behind it
#[derive(clap::Args)]
#[command(after_help = "It is the same run as `tacit town run` with the same town and flags.\n\n\
    Examples:\n  tacit town why 0 --at 14:30\n  tacit town why Ada town.toml --at 3d09:00 --weather rainy")]
pub struct Args {
    /// A name, the start of one, or a number from 0
    citizen: String,
    /// The time in the town: 14:30 is on day 1, and 3d14:30 on day 3
    #[arg(long, value_name = "TIME")]
    at: GameTime,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    setup: setup::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut simulation = args.setup.open(None, &[])?;
    let index =
        simulation.names().find_citizen(&args.citizen).map_err(|message| anyhow!(message))?;
    let start = simulation.time();
    if args.at < start {
        bail!(BadUsage(format!("this run was saved on {start}; ask about a later time")));
    }
    if !setup::run_until(&mut simulation, args.at) {
        bail!("stopped before {}", args.at);
    }
    let why = simulation.why(index).context("that citizen has been removed from the town")?;
    Ok(args.json.print(&why, describe(&why))?)
}

fn describe(why: &Why) -> String {
    let mut lines = vec![format!("{}, {} (simulated): {}", why.citizen, why.at, why.doing)];
    lines.extend(why.reasons.iter().cloned());
    lines.extend((!why.path.is_empty()).then(|| why.path.join(" > ")));
    lines.push("\nThe decision (+ succeeded, - failed, > running)".into());
    lines.extend(why.steps.iter().map(|step| {
        let sign = match step.status {
            "success" => '+',
            "failure" => '-',
            _ => '>',
        };
        format!("  {}{sign} {}", "  ".repeat(step.depth), step.label)
    }));
    lines.push("\nThe facts".into());
    lines.extend(why.facts.iter().map(|fact| format!("  {:<15}{}", fact.name, fact.value)));
    let mind = &why.mind;
    let needs = mind.needs.iter().map(|need| format!("{} {}", need.name, need.level));
    lines.extend(
        why.alive.then(|| format!("  {:<15}{}", "needs", Vec::from_iter(needs).join(", "))),
    );
    let memories =
        mind.memories.iter().map(|it| ("remembers", format!("{} ({})", it.text, it.source)));
    let relations = mind
        .relations
        .iter()
        .map(|it| (it.kind, format!("{}{}", it.who.name, if it.alive { "" } else { " (dead)" })));
    lines.extend(memories.chain(relations).map(|(name, value)| format!("  {name:<15}{value}")));
    lines.push("\nThe day so far".into());
    lines.extend(why.day.iter().map(|entry| format!("  {}  {}", entry.name, entry.value)));
    lines.join("\n")
}
