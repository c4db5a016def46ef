//! `tacit tree run`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use tacit_command::flags::{Force, Seed};
use tacit_command::{output, terminal, values};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::tree::trace::Trace;
use tacit_core::tree::{Blackboard, MAX_DEPTH, Tree, ValueType};

use super::{Input, ReadTrees};
use crate::dry_run::{ScriptedAgent, TickReport};
use crate::suggestion;
use crate::values::{natural, read_as};

/// A trace is kept in memory until it is written whole.
const MAX_TRACE_BYTES: usize = 1 << 30;

/// Tick a tree without its game, with leaves that answer as you say
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    tacit tree run guard.xml --ticks 6 --leaf SeesEnemy=FFS --leaf WalkTo=RS\n  \
    tacit tree run guard.xml --entry health=20 --json")]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many ticks to make
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = values::count::<u32>)]
    ticks: u32,
    /// A leaf's answers in turn, round and round: S succeeds, F fails and R runs; may be repeated
    /// [default: S]
    #[arg(long = "leaf", value_name = "NAME=LETTERS", value_parser = pair)]
    leaves: Vec<(String, String)>,
    /// Write an entry before the first tick; may be repeated
    #[arg(long = "entry", value_name = "KEY=VALUE", value_parser = pair)]
    entries: Vec<(String, String)>,
    /// Give the agent a layer; may be repeated, the most important first
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// The milliseconds from one tick to the next
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = values::whole::<u32>)]
    tick_ms: u32,
    /// Write a trace of the ticks
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    force: Force,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs an =, as in Walk=RS or health=20")?;
    Ok((name.trim().into(), value.into()))
}

fn set(blackboard: &Blackboard<'_>, name: &str, text: &str) -> anyhow::Result<()> {
    let tree = blackboard.tree();
    let entry = tree.key(name).and_then(|key| tree.key_info(key)).with_context(|| {
        format!("the tree has no key {name}{}", suggestion(name, tree.keys().map(|key| key.name)))
    })?;
    if entry.value_type == ValueType::Queue {
        return Ok(text
            .split_terminator(';')
            .try_for_each(|item| blackboard.push(entry.key, natural(item)))?);
    }
    let value = read_as(text, entry.value_type).map_err(|why| anyhow!("it {why}"))?;
    Ok(blackboard.set(entry.key, value)?)
}

/// One line for a tick, with the entries that differ from those `before`, and one for each fault.
fn print(number: u32, tick: &TickReport<'_>, before: Option<&TickReport<'_>>) -> io::Result<()> {
    let earlier = before.into_iter().flat_map(|before| before.blackboard.keys());
    let emptied = earlier.filter(|name| !tick.blackboard.contains_key(*name));
    let changed = tick.blackboard.iter().filter(|(name, value)| {
        before.is_none_or(|before| before.blackboard.get(*name) != Some(value))
    });
    let changes = changed.map(|(name, value)| format!("{name}={value}"));
    let changes: Vec<String> = changes.chain(emptied.map(|name| format!("{name} unset"))).collect();
    let changes =
        if changes.is_empty() { String::new() } else { format!("[{}]", changes.join(", ")) };
    let words =
        [tick.status].into_iter().chain(tick.calls.iter().map(String::as_str)).chain([&*changes]);
    terminal::print(format!("{number:>3} {}", words.collect::<Vec<_>>().join(" ").trim_end()))?;
    tick.faults.iter().try_for_each(|fault| terminal::print(format!("    fault in {fault}")))
}

pub(super) fn run(args: Run, read: ReadTrees) -> anyhow::Result<()> {
    let compiled = args.input.compile_for(read, args.trace.as_deref())?;
    args.trace.iter().try_for_each(|out| args.force.check(out))?;
    let trace = tick(&args, &compiled.bytes)?;
    args.trace.map_or(Ok(()), |out| output::save(&out, trace))
}

/// Prints the ticks, and returns their trace if one is wanted.
fn tick(args: &Run, compiled: &[u8]) -> anyhow::Result<Vec<u8>> {
    let tree = Tree::open(compiled)?;
    let layer = |name: &String| {
        let known = (0..tree.layer_count()).filter_map(|layer| tree.layer_name(layer));
        tree.layer_id(name).with_context(|| {
            format!("--layer {name}: there is no such layer{}", suggestion(name, known))
        })
    };
    let layers: Vec<u16> = args.layers.iter().map(layer).collect::<Result<_, _>>()?;
    let mut state = vec![0; tree.state_len(&layers)?];
    // Loops may tick a node once for each level above it, and it may also be halted.
    let max_events = 4 * usize::from(MAX_DEPTH) * usize::from(tree.node_count());
    let room = compiled.len() + state.len() + 8 * max_events + 1000;
    let mut buffer = vec![0; if args.trace.is_some() { room } else { 0 }];
    let (mut trace, mut recorded) = (Trace::new(&mut buffer), Vec::new());
    args.trace.iter().try_for_each(|_| trace.add_tree(compiled))?;

    let (instance, mut agent) = (tree.bind(&mut state, &layers)?, ScriptedAgent::new(tree));
    for (name, letters) in &args.leaves {
        agent.script(name, letters).map_err(|why| anyhow!("--leaf {name}={letters}: {why}"))?;
    }
    for (name, text) in &args.entries {
        set(instance.blackboard(), name, text).with_context(|| format!("--entry {name}={text}"))?;
    }
    terminal::notes(agent.stand_ins());
    let (mut rng, mut before) = (Xoshiro128PlusPlus::seed_from_u64(args.seed.get()), None);
    for number in 0..args.ticks {
        let now_ms = u64::from(number) * u64::from(args.tick_ms);
        let status = trace.tick(0, &instance, now_ms, &mut rng, &mut agent);
        recorded.extend(trace.bytes());
        anyhow::ensure!(
            recorded.len() <= MAX_TRACE_BYTES,
            "the trace would pass 1 GiB; make fewer --ticks"
        );
        trace.clear();
        let report = agent.report(status, instance.blackboard());
        let printed = match args.input.json.is_on() {
            true => terminal::print_json(&report),
            false => print(number + 1, &report, before.as_ref()),
        };
        if args.trace.is_some() { terminal::despite_closed_pipe(printed) } else { printed }?;
        before = Some(report);
    }
    Ok(recorded)
}
