//! `tacit gaze fixations`.

use serde_json::json;
use tacit_command::recording::{self, Input};
use tacit_command::terminal;
use tacit_core::gaze::Settings;
use tacit_host::recording::{Areas, Summary};

use super::detection::Detection;
use super::regions::{Matching, Regions};
use super::rows::{Destination, ms, rounded};

/// List the fixations in a recording
///
/// Prints start_ms,end_ms,x,y: the times of each fixation's first and last sample, on the file's
/// own clock, and its centre in pixels from the top left. The columns `recording` and `trial`
/// follow if the file has them. With --regions, a column `region` names the one that holds the centre.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit gaze fixations p01.asc --screen-mm 380x300 --distance-mm 670 > p01.csv"
)]
pub struct Args {
    #[command(flatten)]
    regions: Regions,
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
    let areas = args.regions.read()?;
    let mut matching = areas.as_ref().map(|it| Matching::new(&args.regions, it)).transpose()?;
    let mut options = args.input.reading.options()?;
    options.reads_stimuli = areas.as_ref().is_some_and(Areas::need_stimuli);
    let mut events = recording::open(&args.input.file, &options)?.events(settings);
    terminal::notes(events.recording().assumption());
    let mut found_any = false;
    let columns =
        ["start_ms", "end_ms", "x", "y"].into_iter().chain(areas.as_ref().map(|_| "region"));
    args.to.write(&columns.collect::<Vec<_>>(), &events.labels().clone(), |rows| {
        let mut has_more = true;
        while has_more {
            let (mut placed, owner) = matching.as_mut().map(|it| it.place(&events)).unzip();
            let chosen = matching.as_ref().and_then(|it| it.chosen);
            let is_wanted = chosen.is_none() || owner == Some(chosen);
            while let Some(event) = events.next_in_segment() {
                let Some(fixation) = event?.ended().filter(|_| is_wanted) else { continue };
                found_any = true;
                let (x, y) = events.screen().pixels_of(fixation.centre);
                let mut row = json!({
                    "start_ms": ms(fixation.start_us),
                    "end_ms": ms(fixation.end_us),
                    "duration_ms": ms(fixation.duration_us()),
                    "x": rounded(x),
                    "y": rounded(y),
                });
                if let Some(placed) = &mut placed {
                    row["region"] =
                        placed.locate(&fixation).map(|area| placed.names()[area]).into();
                }
                rows.write(row, events.labels())?;
            }
            has_more = events.next_segment();
        }
        matching.as_ref().map_or(Ok(()), |it| it.check(&events))
    })?;
    matching.iter().for_each(Matching::tell);
    terminal::notes(events.recording().remarks(events.summary()));
    terminal::notes(doubt(found_any, settings, events.summary()));
    Ok(())
}

/// Why the result may not be what the user meant, if there is a sign of that.
fn doubt(found_any: bool, settings: Settings, summary: &Summary) -> Option<String> {
    // The detector keeps a little over one step in hand, and sees only what is left.
    let least_ms = summary.rate_hz().map_or(0.0, |rate| (1_250.0 / rate + 1.0).ceil());
    let look_ahead_ms = ms(settings.look_ahead_us.into());
    if settings.look_ahead_us < Settings::DEFAULT.look_ahead_us && look_ahead_ms < least_ms {
        return Some(format!(
            "the look-ahead shows no later sample, so fixations may be missed or merged; give \
             --look-ahead-ms {least_ms} or more"
        ));
    }
    (!found_any && summary.counts().valid > 0)
        .then(|| "no fixation was found; check the units and the screen".into())
}
