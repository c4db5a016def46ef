//! `tacit gaze dwell`.

use std::io;

use anyhow::Context;
use serde_json::json;
use tacit_command::recording::{self, Input};
use tacit_command::terminal;
use tacit_host::recording::{AreaDwell, Events, Labels};

use super::detection::Detection;
use super::regions::{Matching, Regions};
use super::rows::{Destination, Rows};

/// Count the time, visits and transitions on named regions of the screen
///
/// Gives a row for each region in each recording and trial.
#[derive(clap::Args)]
#[command(
    mut_arg("regions", |flag| flag.required(true)),
    mut_arg("tolerance", |flag| flag.default_value("1")),
    after_help = "Example:\n  printf 'name,x,y,width,height\\nmap,0,0,400,300\\n' > regions.csv\n  tacit gaze dwell p01.asc --regions regions.csv"
)]
pub struct Args {
    #[command(flatten)]
    regions: Regions,
    /// List how often the eyes went from each region to each other one instead
    #[arg(long)]
    transitions: bool,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    detection: Detection,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.detection.settings()?;
    args.to.check(&args.regions.with([&args.input.file]))?;
    let areas = args.regions.read()?.context("give --regions")?;
    let mut matching = Matching::new(&args.regions, &areas)?;
    let mut options = args.input.reading.options()?;
    options.reads_stimuli = areas.need_stimuli();
    let mut events = recording::open(&args.input.file, &options)?.events(settings);
    terminal::notes(events.recording().assumption());
    let columns: &[_] = match args.transitions {
        true => &["from", "to", "count"],
        false => &["region", "time_ms", "visits", "transitions"],
    };
    let mut header = events.labels().clone();
    header.stimulus = header.stimulus.or(areas.need_stimuli().then(String::new));
    args.to.write(columns, &header, |rows| {
        let mut has_more = true;
        while has_more {
            let mut labels = events.labels().clone();
            let (placed, owner) = matching.place(&events);
            let mut dwell = placed.tally();
            has_more = count_trial(&mut events, &mut dwell)?;
            let is_between_trials = labels.trial.as_deref() == Some("");
            let is_unvisited = dwell.regions().all(|(_, region)| region.visits() == 0);
            let is_other = matching.chosen.is_some() && owner != matching.chosen;
            if (is_between_trials && is_unvisited) || is_other {
                continue;
            }
            if areas.need_stimuli() {
                labels.stimulus.get_or_insert(owner.unwrap_or_default().into());
            }
            write(&dwell, &labels, args.transitions, rows)?;
        }
        matching.check(&events)
    })?;
    terminal::notes(events.recording().remarks(events.summary()));
    matching.tell();
    Ok(())
}

/// Counts the segments that share the present one's labels, and says whether others follow.
fn count_trial(events: &mut Events, dwell: &mut AreaDwell) -> anyhow::Result<bool> {
    let (labels, screen) = (events.labels().clone(), events.screen());
    while (events.labels(), events.screen()) == (&labels, screen) {
        while let Some(event) = events.next_in_segment() {
            dwell.add(event?);
        }
        if !events.next_segment() {
            return Ok(false);
        }
        dwell.interrupt();
    }
    Ok(true)
}

fn write(dwell: &AreaDwell, labels: &Labels, transitions: bool, rows: &mut Rows) -> io::Result<()> {
    if transitions {
        return dwell.transitions().try_for_each(|(from, to, count)| {
            rows.write(json!({ "from": from, "to": to, "count": count }), labels)
        });
    }
    dwell.regions().try_for_each(|(name, region)| {
        let row = json!({
            "region": name,
            "time_ms": region.time_ms(),
            "visits": region.visits(),
            "transitions": region.transitions(),
        });
        rows.write(row, labels)
    })
}
