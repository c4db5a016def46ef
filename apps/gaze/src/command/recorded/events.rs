//! `tacit gaze events`.

use serde_json::{Value, json};
use tacit_command::recording::Input;
use tacit_command::terminal;
use tacit_core::gaze::{EyeMovement, EyeMovementKind, Screen};

use super::rows::{Destination, ms, rounded};

const COLUMNS: &[&str] =
    &["kind", "start_ms", "end_ms", "x", "y", "to_x", "to_y", "amplitude_deg", "peak_deg_s"];

/// List the fixations, saccades, pursuit and blinks in a recording
///
/// Prints a row for each: its kind, and the times of its first and last sample on the file's own
/// clock. x and y are a fixation's centre, in pixels from the top left. A saccade or a pursuit goes
/// from there to to_x and to_y, and has an amplitude and a peak speed. The columns `recording` and
/// `trial` follow if the file has them.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit gaze events p01.asc --screen-mm 380x300 --distance-mm 670 > p01.csv"
)]
pub struct Args {
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.to.check(&[&args.input.file])?;
    let mut events = args.input.open()?.eye_movements();
    terminal::notes(events.recording().assumption());
    let mut has_rested = false;
    args.to.write(COLUMNS, &events.labels().clone(), |rows| {
        while let Some(movement) = events.next().transpose()? {
            has_rested |=
                matches!(movement.kind, EyeMovementKind::Fixation | EyeMovementKind::Pursuit);
            rows.write(row(&movement, events.screen()), events.labels())?;
        }
        Ok(())
    })?;
    terminal::notes(events.recording().remarks(events.summary()));
    let is_doubtful = !has_rested && events.summary().counts().valid > 0;
    terminal::notes(
        is_doubtful.then(|| {
            String::from("no fixation or pursuit was found; check the units and the screen")
        }),
    );
    Ok(())
}

/// What does not apply to a kind of movement is null.
pub fn row(movement: &EyeMovement, screen: Screen) -> Value {
    let moves = matches!(movement.kind, EyeMovementKind::Saccade | EyeMovementKind::Pursuit);
    let (x, y) = movement.from.map(|point| screen.pixels_of(point)).unzip();
    let (to_x, to_y) = movement.to.filter(|_| moves).map(|point| screen.pixels_of(point)).unzip();
    let degrees = |mdeg: u32| moves.then(|| rounded(f64::from(mdeg) / 1e3));
    json!({
        "kind": movement.kind.name(),
        "start_ms": ms(movement.start_us),
        "end_ms": ms(movement.end_us),
        "x": x.map(rounded),
        "y": y.map(rounded),
        "to_x": to_x.map(rounded),
        "to_y": to_y.map(rounded),
        "amplitude_deg": degrees(movement.amplitude_mdeg),
        "peak_deg_s": degrees(movement.peak_mdeg_per_s),
    })
}
