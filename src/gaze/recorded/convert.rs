//! `tacit gaze convert`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;
use tacit_host::recording::{Recording, Summary, Writer};

use super::input::{self, Input};
use super::output::{self, Rows, ms, rounded};
use crate::terminal::{self, BadUsage};

/// Write any recording as Tacit's gaze CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit gaze convert export.tsv --recording P01 --out p01.csv")]
pub struct Args {
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object: with --out, of what was written; without it, for each sample
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let out = args.out.as_deref();
    output::protect(&args.input.file, out)?;
    if out.and_then(|path| path.extension()).is_some_and(|extension| extension == "gz") {
        return Err(BadUsage(
            "the result is not compressed; leave out --out and pipe it to gzip".into(),
        )
        .into());
    }
    let mut recording = args.input.open()?;
    let copy = if args.json && out.is_none() { copy_as_json } else { copy_as_csv };
    let summary = output::write_to(out, |out| copy(&mut recording, out))?;
    input::tell_notes(input::notes(&recording, &summary));
    let (counts, format) = (summary.counts(), recording.format().name());
    match out {
        Some(path) if args.json => terminal::print_json(&json!({
            "out": path.to_string_lossy(), "format": format, "samples": counts.samples, "valid": counts.valid,
        }))?,
        Some(path) => {
            terminal::tell(format_args!("wrote {} samples to {}", counts.samples, path.display()))
        }
        None => {}
    }
    Ok(())
}

fn copy_as_csv(recording: &mut Recording, out: &mut dyn Write) -> anyhow::Result<Summary> {
    let (mut writer, mut summary) = (Writer::like(out, recording)?, Summary::default());
    let (screen, mut part) = (recording.screen(), recording.part());
    while let Some(sample) = recording.next() {
        let sample = sample?;
        ensure!(
            recording.screen() == screen,
            "{}: the screen changes at {} ms, and Tacit's CSV has one; choose one recording with \
             --recording, or one screen with --screen-px",
            recording.path().display(),
            ms(sample.time_us)
        );
        if std::mem::replace(&mut part, recording.part()) != part {
            writer.name_recording(recording.name().unwrap_or_default());
            summary.begin_recording();
        }
        summary.add(sample);
        writer.write(sample)?;
    }
    writer.flush()?;
    Ok(summary)
}

fn copy_as_json(recording: &mut Recording, out: &mut dyn Write) -> anyhow::Result<Summary> {
    input::tell_notes(input::assumption(recording));
    let (mut rows, mut summary) = (Rows::new(out, true, &[], false)?, Summary::default());
    while let Some(sample) = recording.next() {
        let sample = sample?;
        let (x, y) = sample.point.map(|point| recording.screen().pixels_of(point)).unzip();
        rows.write(
            json!({ "t_ms": ms(sample.time_us), "x": x.map(rounded), "y": y.map(rounded) }),
            recording.name(),
        )?;
        summary.add(sample);
    }
    Ok(summary)
}
