//! `tacit gaze dwell`.

use std::io;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use serde_json::json;
use tacit_command::recording::{self as input, Input};
use tacit_command::terminal;
use tacit_command::values::thousandths;
use tacit_host::recording::{AreaDwell, Areas, Events, Labels, Units};

use super::detection::Detection;
use super::rows::{Destination, Rows};

/// Count the time, visits and transitions on named regions of the screen
///
/// Gives a row for each region in each recording and trial.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'name,x,y,width,height\\nmap,0,0,400,300\\n' > regions.csv\n  tacit gaze dwell p01.asc --regions regions.csv"
)]
pub struct Args {
    /// A table of name, x, y, width and height in pixels; a from_ms column lets regions move, and a stimulus or trial column gives each its own
    #[arg(long, value_name = "FILE")]
    regions: PathBuf,
    /// The unit of the regions [default: from their columns' names, or px]
    #[arg(long, value_enum, value_name = "UNIT")]
    region_units: Option<RegionUnits>,
    /// Count only this stimulus of the regions' table; a file that names none is taken to show it throughout
    #[arg(long, value_name = "NAME")]
    stimulus: Option<String>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum RegionUnits {
    /// Pixels from the top left
    Px,
    /// Fractions of the screen from the top left
    #[value(alias = "fractions", alias = "norm")]
    Fraction,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.detection.settings()?;
    args.to.check(&[&args.input.file, &args.regions])?;
    let units = args.region_units.map(|units| match units {
        RegionUnits::Px => Units::Pixels,
        RegionUnits::Fraction => Units::Fractions,
    });
    let areas = Areas::read_in(&args.regions, units)?;
    let chosen = args.stimulus.as_deref().map(|name| choose(&areas, name, &args)).transpose()?;
    let mut options = args.input.options()?;
    options.reads_stimuli = areas.need_stimuli();
    let mut events = args.input.open_with(&options)?.events(settings);
    terminal::notes(input::assumption(events.recording()));
    let columns: &[_] = match args.transitions {
        true => &["from", "to", "count"],
        false => &["region", "time_ms", "visits", "transitions"],
    };
    let mut header = events.labels().clone();
    header.stimulus = header.stimulus.or(areas.need_stimuli().then(String::new));
    let (mut matched, mut unmatched) = (0, 0);
    args.to.write(columns, &header, |rows| {
        let mut has_more = true;
        while has_more {
            let mut labels = events.labels().clone();
            let found = areas.owner_for(&labels);
            let owner = if labels.stimulus.is_some() { found } else { found.or(chosen) };
            let mut dwell = areas.dwell_for(owner, events.screen(), args.tolerance_deg);
            has_more = count_trial(&mut events, &mut dwell)?;
            let is_between_trials = labels.trial.as_deref() == Some("");
            let is_unvisited = dwell.regions().all(|(_, region)| region.visits() == 0);
            if (is_between_trials && is_unvisited) || (chosen.is_some() && owner != chosen) {
                continue;
            }
            *(if owner.is_some() { &mut matched } else { &mut unmatched }) += 1;
            if areas.need_stimuli() {
                labels.stimulus.get_or_insert(owner.unwrap_or_default().into());
            }
            write(&dwell, &labels, args.transitions, rows)?;
        }
        ensure!(
            matched > 0 || !areas.are_divided(),
            "{}: its regions are for stimuli or trials that {} does not name; give their column \
             with --stimulus-column or --trial-column, or the one that it shows with --stimulus",
            args.regions.display(),
            args.input.file.display()
        );
        Ok(())
    })?;
    terminal::notes(input::notes(events.recording(), events.summary()));
    if unmatched > 0 && areas.are_divided() {
        terminal::note(format_args!("trials or stimuli with no regions of their own: {unmatched}"));
    }
    Ok(())
}

/// The stimulus that `--stimulus` names, as the table of regions has it.
fn choose<'a>(areas: &'a Areas, name: &str, args: &Args) -> anyhow::Result<&'a str> {
    let mut labels = Labels::default();
    labels.trial = Some(name.into());
    match areas.owner_for(&labels) {
        Some(owner) => Ok(owner),
        None => bail!(
            "{}: no region has the stimulus {name:?}, so --stimulus can do nothing",
            args.regions.display()
        ),
    }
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
