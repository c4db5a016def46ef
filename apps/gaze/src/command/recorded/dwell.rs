//! `tacit gaze dwell`.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use serde_json::json;
use tacit_host::recording::{Areas, Tally};

use super::detection::Detection;
use super::rows::{Destination, Rows};
use tacit_command::recording::{self as input, Input};
use tacit_command::terminal;
use tacit_command::values::thousandths;

/// Count the time, visits and transitions on named regions of the screen
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'name,x,y,width,height\\nmap,0,0,400,300\\n' > regions.csv\n  tacit gaze dwell p01.asc --regions regions.csv"
)]
pub struct Args {
    /// A table of name, x, y, width and height in pixels; a from_ms column lets regions move
    #[arg(long, value_name = "FILE")]
    regions: PathBuf,
    /// How far a fixation may miss a region and still count, in degrees
    #[arg(long, value_name = "DEG", default_value = "1", value_parser = thousandths(0.0, 180.0))]
    tolerance_deg: u32,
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
    args.to.check(&[&args.input.file, &args.regions])?;
    let areas = Areas::read(&args.regions)?;
    let mut events = args.input.open()?.events(settings);
    terminal::notes(input::assumption(events.recording()));
    let columns: &[_] = match args.transitions {
        true => &["from", "to", "count"],
        false => &["region", "time_ms", "visits", "transitions"],
    };
    args.to.write(columns, events.name().is_some(), |rows| {
        let mut name = events.name().map(String::from);
        let mut tally = areas.tally(events.screen(), args.tolerance_deg);
        let mut counted = HashSet::from([name.clone()]);
        while let Some(event) = events.next() {
            if events.name() != name.as_deref() {
                write(&tally, name.as_deref(), args.transitions, rows)?;
                name = events.name().map(String::from);
                counted.insert(name.clone());
                tally = areas.tally(events.screen(), args.tolerance_deg);
            }
            tally.add(event?);
        }
        write(&tally, name.as_deref(), args.transitions, rows)?;
        // A recording with no fixations gives no event, yet its zeros are a result.
        let zeros = areas.tally(events.screen(), args.tolerance_deg);
        for name in events.recording().names() {
            if !counted.contains(&Some(name.clone())) {
                write(&zeros, Some(name), args.transitions, rows)?;
            }
        }
        Ok(())
    })?;
    terminal::notes(input::notes(events.recording(), events.summary()));
    Ok(())
}

fn write(
    tally: &Tally,
    recording: Option<&str>,
    transitions: bool,
    rows: &mut Rows,
) -> io::Result<()> {
    if transitions {
        return tally.transitions().try_for_each(|(from, to, count)| {
            rows.write(json!({ "from": from, "to": to, "count": count }), recording)
        });
    }
    tally.regions().try_for_each(|(name, region)| {
        let row = json!({
            "region": name,
            "time_ms": region.time_ms(),
            "visits": region.visits(),
            "transitions": region.transitions(),
        });
        rows.write(row, recording)
    })
}
