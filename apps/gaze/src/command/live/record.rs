//! `tacit gaze record`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;
use tacit_host::recording::{Geometry, Summary, Writer};
use tacit_host::source::{Event, Purpose};

use super::timed_source::{Step, TimedSourceArgs, status_line};
use tacit_command::flags::{Force, Json};
use tacit_command::{output, terminal};

/// The most that is lost if the program is killed, with room to spare on a busy machine.
const FLUSH_EVERY: Duration = Duration::from_millis(200);

/// Write a tracker's gaze to a CSV file, which loses at most the last second if this is killed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit gaze record --source tobii --seconds 60 --out gaze.csv")]
pub struct Args {
    /// The file to write: Tacit's gaze CSV, begun once gaze comes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    timed: TimedSourceArgs,
}

fn create(path: &Path, force: Force, geometry: Geometry) -> io::Result<Writer<File>> {
    if tacit_files::is_stream(path) {
        return Writer::new(tacit_files::open_stream(path)?, geometry);
    }
    // Another recorder may have begun there while this one waited for gaze.
    if !force.allows(path) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    // Unlinked and not emptied, since it may have other names.
    if path.is_file() && !path.is_symlink() {
        fs::remove_file(path)?;
    }
    Writer::new(File::create(path)?, geometry)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (out, unwritable) = (&args.out, &output::unwritable(&args.out));
    output::check(out, args.timed.tracker.files(), args.force)?;
    let mut source = args.timed.open(Purpose::Store)?;
    let spinner = terminal::spinner("waiting for gaze");
    let (mut writer, mut summary, mut flushed) = (None, Summary::default(), Instant::now());
    while let Some(step) = source.next()? {
        if let Step::Event(event) = step {
            status_line(&event).into_iter().for_each(terminal::tell);
            match (event, &mut writer) {
                (Event::Connected(device), None) => {
                    writer = Some(
                        create(out, args.force, source.geometry(&device)).map_err(unwritable)?,
                    );
                }
                (Event::Sample(sample), Some(writer)) => {
                    writer.write(sample).map_err(unwritable)?;
                    summary.add(sample);
                }
                _ => {}
            }
        }
        if let Some(writer) = writer.as_mut().filter(|_| flushed.elapsed() >= FLUSH_EVERY) {
            writer.flush().map_err(unwritable)?;
            flushed = Instant::now();
            spinner.set_message(format!("{} samples; Ctrl-C stops", source.counts().samples));
        }
    }
    writer.map(|mut writer| writer.flush()).transpose().map_err(unwritable)?;
    drop(spinner);
    output::tell_written(out);

    let (counts, valid) = (source.counts(), summary.counts().valid);
    let (samples, dropped, garbled) = (counts.samples, counts.dropped, counts.garbled);
    let fields = json!({
        "out": out.to_string_lossy(),
        "samples": samples,
        "valid": valid,
        "dropped": dropped,
        "garbled": garbled,
        "rate_hz": summary.rate_hz(),
    });
    let words = format_args!(
        "{samples} samples, {valid} with the eyes seen, {dropped} dropped, {garbled} garbled"
    );
    Ok(args.json.print(&fields, words)?)
}
