//! `tacit town run`.

use std::path::PathBuf;

use crate::{DAY, GameTime, HOUR, MAX_DAYS, MAX_FILE_BYTES, Report, Simulation};
use anyhow::bail;

use super::setup;
use tacit_command::flags::{Force, Json};
use tacit_command::terminal::{self, BadUsage};
use tacit_command::{output, values};

/// Traces begin at this hour of the first day, when the town gets up.
const TRACES_FROM: u32 = 7 * HOUR + HOUR / 2;

/// The most rows in a file of traces.
const MAX_TRACE_ROWS: u64 = 50_000_000;

/// Run a town in a small simulated world, and print what happened
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tacit town run --citizens 2600 --days 7\n  \
    tacit town run town.toml --raid 2d14:30 --out day7.run\n  tacit town run day7.run --days 7\n  \
    tacit town run day7.run --patch town.toml")]
pub struct Args {
    /// How many game days to run
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = values::between(1, MAX_DAYS))]
    days: u32,
    /// How many raids to have, at random times of day
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::between(0_u32, 10_000))]
    raids: u32,
    /// The file to write: the run at its end, or at Ctrl-C, to go on with later
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Write some citizens' movement, each from its first walk after 07:30, as CSV for `tacit believe`
    #[arg(long, value_name = "FILE")]
    traces: Option<PathBuf>,
    /// How many citizens to trace
    #[arg(long, value_name = "N", default_value_t = 20, requires = "traces", value_parser = values::count::<u32>)]
    trace_citizens: u32,
    /// How many real seconds to trace
    #[arg(long, value_name = "S", default_value_t = 600, requires = "traces", value_parser = values::count::<u32>)]
    trace_seconds: u32,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    setup: setup::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if u64::from(args.trace_citizens) * u64::from(args.trace_seconds) > MAX_TRACE_ROWS / 10 {
        bail!(BadUsage(format!(
            "traces may have {MAX_TRACE_ROWS} rows; trace fewer citizens or seconds"
        )));
    }
    check_outputs(&args)?;
    let outputs = Vec::from_iter(args.out.iter().chain(&args.traces).map(PathBuf::as_path));
    let mut simulation = args.setup.open(None, &outputs)?;
    args.traces.iter().try_for_each(|traces| args.force.check(traces))?;
    args.out.iter().try_for_each(|out| args.force.or_kind(out, "TCITTRUN").check(out))?;
    let midnight = simulation.time().0 / DAY * DAY;
    let end = GameTime(midnight.saturating_add(args.days * DAY));
    if let Some(late) = args.setup.raid.iter().find(|&&at| at >= end) {
        bail!(BadUsage(format!("the raid on {late} is after the run's end; raise --days")));
    }
    (0..args.raids).for_each(|_| simulation.plan_raid_within(args.days, args.setup.raider));
    if let Some(path) = &args.traces {
        setup::run_until(&mut simulation, GameTime(midnight.saturating_add(TRACES_FROM)));
        let traces = simulation.trace(args.trace_citizens as usize, args.trace_seconds, end);
        output::stream(Some(path), |mut out| Ok(traces.write(&mut out)?))?;
    }
    let finished = setup::run_until(&mut simulation, end);
    let report = simulation.report();
    let saved = args.out.as_ref().map(|path| anyhow::Ok(output::save(path, simulation.save()?)?));
    let mut fields = serde_json::to_value(&report)?;
    fields["interrupted"] = (!finished).into();
    let printed =
        args.json.print(&output::with_out(fields, args.out.as_deref()), describe(&report));
    saved.transpose()?;
    terminal::notes((!finished).then(|| format!("stopped before the end, on {}", report.ended)));
    Ok(printed?)
}

/// A run may be saved over the save that it began from, but over no other input.
fn check_outputs(args: &Args) -> anyhow::Result<()> {
    let input = args.setup.file.as_ref();
    if let Some(traces) = &args.traces {
        output::check_path(traces, input.into_iter().chain(&args.out))?;
    }
    let Some(out) = &args.out else { return Ok(()) };
    let is_save = |path: &&PathBuf| {
        let bytes = path.is_file().then(|| tacit_files::read_bytes(path, MAX_FILE_BYTES));
        bytes.is_some_and(|bytes| bytes.is_ok_and(|bytes| Simulation::is_save(&bytes)))
    };
    output::check_path(out, input.filter(|path| !is_save(path)))
}

fn describe(report: &Report) -> String {
    let or_none = |value: Option<f64>, unit: &str| {
        value.map_or("none".into(), |value| format!("{value:.1} {unit}"))
    };
    let mut day: Vec<_> = report.hours_a_day.iter().filter(|(_, hours)| **hours >= 0.05).collect();
    day.sort_by(|one, other| other.1.total_cmp(one.1));
    let day: Vec<String> =
        day.iter().map(|(activity, hours)| format!("{activity} {hours:.1}")).collect();
    let gestures: Vec<String> =
        report.gestures.iter().map(|(meaning, count)| format!("{meaning} {count}")).collect();
    let mut rows = vec![
        ("Hours a day", day.join(", ")),
        ("Least sleep", or_none(report.min_sleep_hours, "hours in a day")),
        (
            "Fewest meals",
            report.min_meals.map_or("none".into(), |meals| format!("{meals} in a day")),
        ),
        (
            "Rain and snow",
            format!(
                "{:.0}% of the time; {} sightings of someone staying out in it",
                100.0 * report.wet_share,
                report.out_in_rain
            ),
        ),
        ("Hunting", or_none(report.hunts_per_week, "mornings a week for each hunter")),
        (
            "Conversations",
            format!(
                "{}, with {} pieces of news; soonest repeat: {}",
                report.conversations,
                report.rumours,
                or_none(report.min_hours_between_conversations, "hours")
            ),
        ),
        ("Unvaried weeks", report.same_weeks.to_string()),
        ("Gestures", if gestures.is_empty() { "none".into() } else { gestures.join(", ") }),
    ];
    if report.raids > 0 {
        let reaction = or_none(report.max_reaction_seconds, "s");
        rows.push((
            "Raids",
            format!(
                "{}; {} threatened, {} killed; slowest reaction: {reaction}",
                report.raids, report.threatened, report.deaths
            ),
        ));
    }
    if let Some((ns, bytes)) = report.ns_per_decision.zip(report.bytes_per_citizen) {
        let decisions = report.decisions;
        let cost =
            format!("{ns:.0} ns for each of {decisions} decisions; {bytes:.0} bytes a citizen");
        rows.push(("Cost", cost));
    }
    let count =
        |number: u64, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let (citizens, days) = (count(report.citizens.into(), "citizen"), count(report.days, "day"));
    let title = format!("A simulated town of {citizens}, after {days}");
    let rows = rows.into_iter().map(|(name, value)| format!("{name:<16}{value}"));
    [title].into_iter().chain(report.events.clone()).chain(rows).collect::<Vec<_>>().join("\n")
}
