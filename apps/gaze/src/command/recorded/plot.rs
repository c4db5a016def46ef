//! `tacit gaze plot`.

use std::path::PathBuf;

use serde_json::json;
use tacit_command::flags::{Force, Json};
use tacit_command::output;
use tacit_command::recording::{self, Input};
use tacit_command::terminal::{self, BadUsage};
use tacit_command::values::within;
use tacit_core::gaze::Fixation;
use tacit_host::recording::Recording;

use super::detection::Detection;
use crate::plot::{Background, Plot};

/// Draw a heat map or a scan path, over a screenshot if there is one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit gaze plot p01.asc --kind path --background level.png --out p01.svg"
)]
pub struct Args {
    /// The file to write: an .svg or a .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// What to draw
    #[arg(long, value_enum, default_value = "heat")]
    kind: Kind,
    /// A screenshot to draw over; its size is the screen's if nothing else gives that
    #[arg(long, value_name = "FILE", alias = "screenshot", alias = "image")]
    background: Option<PathBuf>,
    /// The standard deviation of a heat map's blur, in degrees [default: 1]
    #[arg(long, value_name = "DEG", value_parser = within(0.01, 90.0))]
    blur: Option<f64>,
    /// Leave out what comes before this time, on the file's own clock
    #[arg(long, value_name = "MS", value_parser = within(-1e15, 1e15))]
    from_ms: Option<f64>,
    /// Leave out what comes after this time
    #[arg(long, value_name = "MS", value_parser = within(-1e15, 1e15))]
    to_ms: Option<f64>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    detection: Detection,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Where the time went
    #[value(alias = "heatmap", alias = "heat-map")]
    Heat,
    /// The fixations in order
    #[value(alias = "scanpath", alias = "scan-path")]
    Path,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.detection.settings()?;
    let as_png = check(&args)?;
    output::check(&args.out, args.background.iter().chain([&args.input.file]), args.force)?;
    let background = args.background.as_deref().map(Background::read).transpose()?;
    let mut events = open(&args.input, background.as_ref())?.events(settings);
    terminal::notes(events.recording().assumption());
    let mut plot = match args.kind {
        Kind::Heat => Plot::heat_map(events.screen(), args.blur.unwrap_or(1.0)),
        Kind::Path => Plot::scan_path(events.screen()),
    };
    let from_us = args.from_ms.map_or(i64::MIN, |ms| (ms * 1e3) as i64);
    let to_us = args.to_ms.map_or(i64::MAX, |ms| (ms * 1e3) as i64);
    let (mut drawn, mut off_screen, mut seconds) = (0u64, 0u64, 0.0);
    let (mut last_labels, mut trials) = (None, 0);
    while let Some(event) = events.next() {
        let Some(whole) = event?.ended() else { continue };
        let fixation =
            Fixation::new(whole.start_us.max(from_us), whole.end_us.min(to_us), whole.centre);
        if fixation.start_us <= fixation.end_us {
            plot.add(&fixation, events.segment())?;
            if last_labels.as_ref() != Some(events.labels()) {
                (last_labels, trials) = (Some(events.labels().clone()), trials + 1);
            }
            let (x, y) = fixation.centre.to_fractions();
            off_screen += u64::from(x.min(y) < 0.0 || x.max(y) > 1.0);
            (drawn, seconds) = (drawn + 1, seconds + fixation.duration_us() as f64 / 1e6);
        }
    }
    let name = args.input.file.file_name().unwrap_or_default().to_string_lossy();
    let pooled = (trials > 1).then(|| format!(", in {trials} recordings or trials"));
    let caption =
        format!("{name}: {drawn} fixations, {seconds:.1} s{}", pooled.unwrap_or_default());
    let picture = match as_png {
        true => plot.to_png(background.as_ref())?,
        false => plot.to_svg(background.as_ref(), &caption)?.into_bytes(),
    };
    output::save(&args.out, picture)?;

    terminal::notes(events.recording().remarks(events.summary()));
    terminal::notes(
        (off_screen > 0).then(|| format!("{off_screen} of the fixations are off the screen")),
    );
    terminal::notes((trials > 1).then(|| {
        format!("{trials} recordings or trials are drawn; choose one with --recording or --trial")
    }));
    let out = args.out.to_string_lossy();
    let fields = json!({ "out": out, "fixations": drawn, "off_screen": off_screen });
    Ok(args.json.tell(&fields, format_args!("{drawn} fixations, {seconds:.1} s"))?)
}

/// Refuses flags that do not fit together, and says whether a PNG is wanted.
fn check(args: &Args) -> Result<bool, BadUsage> {
    if args.from_ms.zip(args.to_ms).is_some_and(|(from, to)| from > to) {
        return Err(BadUsage("--from-ms must not be later than --to-ms".into()));
    } else if args.blur.is_some() && matches!(args.kind, Kind::Path) {
        return Err(BadUsage("--blur needs --kind heat".into()));
    }
    match args.out.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" => Ok(true),
        Some(extension) if extension != "svg" => {
            Err(BadUsage("--out must end in .svg or .png".into()))
        }
        _ => Ok(false),
    }
}

fn open(input: &Input, background: Option<&Background>) -> anyhow::Result<Recording> {
    let recording = input.open()?;
    if background.is_none() || recording.geometry().size_px.is_some() || !input.file.is_file() {
        return Ok(recording);
    }
    let mut options = input.reading.options()?;
    options.geometry.size_px = background.map(Background::size_px);
    recording::open(&input.file, &options)
}
