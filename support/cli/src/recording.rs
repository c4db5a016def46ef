//! The flags that say which file to read and how, and what is told of the reading.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tacit_files::FileError;
use tacit_host::recording::{self, Geometry, Options, Recording, Summary, TimeUnit, Units};

use crate::terminal::{self, BadUsage};
use crate::values;

/// A smaller file is read before a progress bar could be.
const SLOW_BYTES: u64 = 20 << 20;

#[derive(clap::Args)]
pub struct ScreenArgs {
    /// The screen's pixels [default: the file's, or 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = "Screen")]
    pub screen_px: Option<[u32; 2]>,
    /// The screen's size [default: the file's, or that of a 24-inch monitor]
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = "Screen")]
    screen_mm: Option<[u32; 2]>,
    /// From the eyes to the screen [default: the file's, or 650]
    #[arg(long, value_name = "D", value_parser = values::length, help_heading = "Screen")]
    distance_mm: Option<u32>,
}

impl ScreenArgs {
    pub fn geometry(&self) -> Result<Geometry, BadUsage> {
        let geometry = Geometry::new(self.screen_px, self.screen_mm, self.distance_mm);
        geometry.screen().map(|_| geometry).map_err(|error| BadUsage(error.to_string()))
    }
}

#[derive(clap::Args)]
pub struct Input {
    /// A tracker's export, or a table of time, x and y; `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub screen: ScreenArgs,
    /// The column of times, if its name is not a usual one
    #[arg(long, value_name = "NAME", alias = "time", alias = "time-col", help_heading = "Reading")]
    time_column: Option<String>,
    /// The column of x
    #[arg(long, value_name = "NAME", alias = "x", alias = "x-col", help_heading = "Reading")]
    x_column: Option<String>,
    /// The column of y
    #[arg(long, value_name = "NAME", alias = "y", alias = "y-col", help_heading = "Reading")]
    y_column: Option<String>,
    /// s, ms, us or ns [default: from the column's name, or its steps]
    #[arg(long, value_name = "UNIT", value_parser = time_unit, help_heading = "Reading")]
    time_unit: Option<TimeUnit>,
    /// The unit of x and y: px, fraction, mm or deg [default: from their names, or their range]
    #[arg(long, value_name = "UNIT", value_parser = units, help_heading = "Reading")]
    units: Option<Units>,
    /// A sample is lost if both x and y are this [default in a plain table: 0, -1, -999, 9999 and the like]
    #[arg(long, value_name = "N", value_parser = values::within(-1e15, 1e15), help_heading = "Reading")]
    lost_value: Option<f64>,
    /// A column that tells several recordings apart
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    recording_column: Option<String>,
    /// Read only the recording with this name, or this number from 1
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub recording: Option<String>,
}

fn time_unit(text: &str) -> Result<TimeUnit, &'static str> {
    TimeUnit::named(text).ok_or("give s, ms, us or ns")
}

fn units(text: &str) -> Result<Units, &'static str> {
    Units::named(text).ok_or("give px, fraction, mm or deg")
}

impl Input {
    pub fn open(&self) -> anyhow::Result<Recording> {
        let mut options = Options::default();
        options.geometry = self.screen.geometry()?;
        options.time_column.clone_from(&self.time_column);
        options.x_column.clone_from(&self.x_column);
        options.y_column.clone_from(&self.y_column);
        options.recording_column.clone_from(&self.recording_column);
        options.only.clone_from(&self.recording);
        (options.time_unit, options.units) = (self.time_unit, self.units);
        options.lost_value = self.lost_value;

        let bytes = fs::metadata(&self.file).map_or(0, |found| found.len());
        Ok(if self.file == Path::new("-") {
            recording::read("standard input", io::stdin(), &options)?
        } else if bytes > SLOW_BYTES {
            let file = File::open(&self.file)
                .map_err(|cause| FileError::Read { path: self.file.clone(), cause })?;
            recording::read(
                &self.file,
                terminal::progress(bytes, "bytes").wrap_read(file),
                &options,
            )?
        } else {
            recording::open_with(&self.file, &options)?
        })
    }
}

/// Says which parts of the screen are assumed, if any are.
pub fn assumption(recording: &Recording) -> Option<String> {
    let (known, screen) = (recording.geometry(), recording.screen());
    let ([width_px, height_px], [width_mm, height_mm]) = (screen.size_px(), screen.size_mm());
    let parts = [
        (known.size_px.is_none(), format!("--screen-px {width_px}x{height_px}")),
        (known.size_mm.is_none(), format!("--screen-mm {width_mm}x{height_mm}")),
        (known.distance_mm.is_none(), format!("--distance-mm {}", screen.distance_mm())),
    ];
    let assumed: Vec<_> =
        parts.into_iter().filter_map(|(unknown, flag)| unknown.then_some(flag)).collect();
    let setting =
        if known.screen() == Ok(screen) { "a common desk set-up" } else { "a usual scene camera" };
    (!assumed.is_empty()).then(|| {
        format!("assuming {setting} ({}); give these flags if yours differs", assumed.join(" "))
    })
}

/// What the user should know of a file that has been read to its end.
pub fn notes(recording: &Recording, summary: &Summary) -> Vec<String> {
    let (mut notes, counts) = (recording.notes().to_vec(), summary.counts());
    if counts.repeated_times + counts.backward_times > 0 {
        notes.push(format!(
            "repeated times: {}, times that step back: {}; their samples were kept",
            counts.repeated_times, counts.backward_times
        ));
    }
    if counts.valid == 0 {
        notes.push("the eyes were not seen in any sample".into());
    }
    if let Some(rate) =
        summary.rate_hz().filter(|rate| !(20.0..5000.0).contains(rate) && counts.samples > 20)
    {
        notes.push(format!(
            "{rate:.2} Hz is no usual rate; if the times have another unit, give --time-unit"
        ));
    }
    notes
}
