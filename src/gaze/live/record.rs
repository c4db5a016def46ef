//! `tacit gaze record`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::ProgressBar;
use serde_json::json;
use tacit_host::recording::{Geometry, Summary, Writer};
use tacit_host::source::{Event, Purpose};

use super::watch::{Step, WatchArgs, news};
use crate::terminal;

/// The most that is lost if the program is killed, with room to spare on a busy machine.
const FLUSH_EVERY: Duration = Duration::from_millis(200);

/// Write a tracker's gaze to a CSV file, which loses at most the last second if this is killed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit gaze record --source tobii --seconds 60 --out gaze.csv")]
pub struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists, once gaze comes
    #[arg(long)]
    force: bool,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    watch: WatchArgs,
}

/// Finds out now, and not when the participant is seated, that the file cannot be written.
fn check_writable(path: &Path) -> io::Result<()> {
    if path.exists() {
        return if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) };
    }
    File::create_new(path).and_then(|_| fs::remove_file(path))
}

fn create(path: &Path, force: bool, geometry: Geometry) -> io::Result<Writer<File>> {
    // Unlinked and not emptied, in case it is the very file that is being played. A link, such as
    // /dev/stdout, is written through instead.
    if force && path.is_file() && !path.is_symlink() {
        fs::remove_file(path)?;
    }
    let may_exist = force || path.exists() && !path.is_file();
    Writer::new(if may_exist { File::create(path) } else { File::create_new(path) }?, geometry)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (out, name) = (&args.out, args.out.display());
    let cannot_write = || format!("cannot write {name}");
    anyhow::ensure!(
        args.force || !out.is_file(),
        "{name} exists; choose another name, or give --force"
    );
    check_writable(out).with_context(cannot_write)?;
    let mut watch = args.watch.open(Purpose::Store)?;
    let spinner = ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
    let (mut writer, mut summary, mut flushed) = (None, Summary::default(), Instant::now());
    while let Some(step) = watch.next()? {
        if let Step::Event(event) = step {
            news(&event).into_iter().for_each(|news| spinner.suspend(|| terminal::tell(news)));
            match (event, &mut writer) {
                (Event::Connected(device), None) => {
                    writer = Some(
                        create(out, args.force, watch.geometry(&device))
                            .with_context(cannot_write)?,
                    );
                }
                (Event::Sample(sample), Some(writer)) => {
                    writer.write(sample).with_context(cannot_write)?;
                    summary.add(sample);
                }
                _ => {}
            }
        }
        if let Some(writer) = writer.as_mut().filter(|_| flushed.elapsed() >= FLUSH_EVERY) {
            writer.flush().with_context(cannot_write)?;
            flushed = Instant::now();
            spinner.set_message(format!("{} samples; Ctrl-C stops", watch.counts().samples));
        }
    }
    writer.map(|mut writer| writer.flush()).transpose().with_context(cannot_write)?;
    drop(spinner);

    let (counts, valid) = (watch.counts(), summary.counts().valid);
    let (samples, dropped, garbled) = (counts.samples, counts.dropped, counts.garbled);
    Ok(if args.json {
        terminal::print_json(&json!({
            "file": name.to_string(),
            "samples": samples,
            "valid": valid,
            "dropped": dropped,
            "garbled": garbled,
            "rate_hz": summary.rate_hz(),
        }))
    } else {
        terminal::print(format_args!(
            "{name}: {samples} samples, {valid} with the eyes seen, {dropped} dropped, {garbled} garbled"
        ))
    }?)
}
