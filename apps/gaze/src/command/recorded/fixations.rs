//! `tacit gaze fixations`.

use serde_json::json;
use tacit_command::recording::{self, Input};
use tacit_command::terminal;
use tacit_core::gaze::Settings;
use tacit_host::recording::Summary;

use super::detection::Detection;
use super::rows::{Destination, ms, rounded};

/// List the fixations in a recording
///
/// Prints start_ms,end_ms,x,y: the times of each fixation's first and last sample, on the file's
/// own clock, and its centre in pixels from the top left. The columns `recording` and `trial`
/// follow if the file has them.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit gaze fixations p01.asc --screen-mm 380x300 --distance-mm 670 > p01.csv"
)]
pub struct Args {
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    detection: Detection,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.detection.settings()?;
    args.to.check(&[&args.input.file])?;
    let mut events = args.input.open()?.events(settings);
    terminal::notes(recording::assumption(events.recording()));
    let mut found_any = false;
    args.to.write(&["start_ms", "end_ms", "x", "y"], &events.labels().clone(), |rows| {
        while let Some(event) = events.next() {
            let Some(fixation) = event?.ended() else { continue };
            found_any = true;
            let (x, y) = events.screen().pixels_of(fixation.centre);
            let row = json!({
                "start_ms": ms(fixation.start_us),
                "end_ms": ms(fixation.end_us),
                "duration_ms": ms(fixation.duration_us()),
                "x": rounded(x),
                "y": rounded(y),
            });
            rows.write(row, events.labels())?;
        }
        Ok(())
    })?;
    terminal::notes(recording::notes(events.recording(), events.summary()));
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
