//! `tacit gaze convert`.

use std::io::Write;

use anyhow::{bail, ensure};
use serde_json::json;
use tacit_command::output;
use tacit_command::recording::Input;
use tacit_command::terminal::{self, BadUsage};
use tacit_host::recording::{Recording, Summary, Writer};

use super::rows::{Destination, Rows, held_back, ms, rounded};

/// Write any recording as Tacit's gaze CSV
///
/// With --json it prints what was written to --out or, without that, an object for each sample.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit gaze convert export.tsv --recording P01 --out p01.csv")]
pub struct Args {
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let out = args.to.out.as_deref();
    out.map_or(Ok(()), |out| output::check_path(out, [&args.input.file]))?;
    if out.and_then(|path| path.extension()).is_some_and(|extension| extension == "gz") {
        bail!(BadUsage("the result is not compressed; leave out --out and pipe it to gzip".into()));
    }
    let mut recording = args.input.open()?;
    let copy = if args.to.json.is_on() && out.is_none() { copy_as_json } else { copy_as_csv };
    let fill = |out: &mut dyn Write| held_back(out, |out| copy(&mut recording, out));
    let summary = output::stream_original(out, args.to.force, fill)?;
    terminal::notes(recording.remarks(&summary));
    let (counts, format) = (summary.counts(), recording.format().name());
    let Some(out) = out.map(|out| out.to_string_lossy()) else { return Ok(()) };
    let (samples, valid) = (counts.samples, counts.valid);
    Ok(args.to.json.tell(
        &json!({ "out": out, "format": format, "samples": samples, "valid": valid }),
        format_args!("{samples} samples, {valid} with the eyes seen"),
    )?)
}

fn copy_as_csv(recording: &mut Recording, out: &mut dyn Write) -> anyhow::Result<Summary> {
    let (mut writer, mut summary) = (Writer::like(out, recording)?, Summary::default());
    let screen = recording.screen();
    while recording.has_segment() {
        ensure!(
            recording.screen() == screen,
            "{}: its screen changes, and Tacit's CSV has one; choose one recording with \
             --recording, or one screen with --screen-px",
            recording.path().display(),
        );
        writer.follow(recording);
        summary.begin_segment(recording);
        for sample in recording.rest_of_segment() {
            let sample = sample?;
            summary.add(sample);
            writer.write(sample)?;
        }
    }
    writer.flush()?;
    Ok(summary)
}

fn copy_as_json(recording: &mut Recording, out: &mut dyn Write) -> anyhow::Result<Summary> {
    terminal::notes(recording.assumption());
    let (mut rows, mut summary) = (Rows::json(out), Summary::default());
    while recording.has_segment() {
        let (screen, labels) = (recording.screen(), recording.labels().clone());
        summary.begin_segment(recording);
        for sample in recording.rest_of_segment() {
            let sample = sample?;
            let (x, y) = sample.point.map(|point| screen.pixels_of(point)).unzip();
            let (t_ms, x, y) = (ms(sample.time_us), x.map(rounded), y.map(rounded));
            rows.write(json!({ "t_ms": t_ms, "x": x, "y": y }), &labels)?;
            summary.add(sample);
        }
    }
    Ok(summary)
}
