//! The flags that say which file to read and how.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tacit_files::FileError;
use tacit_host::recording::{self, Geometry, Options, Origin, Recording, TimeUnit, Units};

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
    pub reading: Reading,
}

#[derive(clap::Args)]
pub struct Reading {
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
    /// Time the rows at this rate, in place of a time column
    #[arg(long, value_name = "HZ", alias = "rate", value_parser = values::within(1.0, 1e4),
        conflicts_with_all = ["time_column", "time_unit"], help_heading = "Reading")]
    rate_hz: Option<f64>,
    /// The unit of x and y: px, fraction, mm, deg, or PsychoPy's height or psychopy-norm [default: from their names, or their range]
    #[arg(long, value_name = "UNIT", value_parser = units, help_heading = "Reading")]
    units: Option<Units>,
    /// Where x and y are 0 [default: the format's; centre for deg and PsychoPy's units; else top-left]
    #[arg(long, value_enum, help_heading = "Reading")]
    origin: Option<OriginName>,
    /// The way in which y grows [default: the format's; up from bottom-left and in PsychoPy's units; else down]
    #[arg(long, value_enum, alias = "y-axis", help_heading = "Reading")]
    y_direction: Option<Direction>,
    /// A sample is lost if its column of confidence has less than this [default: 0.6]
    #[arg(long, value_name = "N", value_parser = values::within(0.0, 1e6), help_heading = "Reading")]
    min_confidence: Option<f64>,
    /// A sample is lost if both x and y are this [default in a plain table: 0, -1, -999, 9999 and the like]
    #[arg(long, value_name = "N", value_parser = values::within(-1e15, 1e15), help_heading = "Reading")]
    lost_value: Option<f64>,
    /// A column that tells several recordings apart
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    recording_column: Option<String>,
    /// Read only the recording with this name, or this number from 1
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    recording: Option<String>,
    /// A column that tells trials apart
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    trial_column: Option<String>,
    /// Read only the trial with this label
    #[arg(long, value_name = "LABEL", help_heading = "Reading")]
    trial: Option<String>,
    /// A column that says which stimulus is showing; results are then given for each
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    stimulus_column: Option<String>,
    /// Leave out the rows that cannot be read, and count them, instead of stopping at the first
    #[arg(long, help_heading = "Reading")]
    skip_bad_rows: bool,
    /// Go on although most of the gaze is off the screen
    #[arg(long, help_heading = "Reading")]
    allow_off_screen: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OriginName {
    TopLeft,
    #[value(alias = "center", alias = "middle")]
    Centre,
    BottomLeft,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Direction {
    Down,
    Up,
}

fn time_unit(text: &str) -> Result<TimeUnit, &'static str> {
    TimeUnit::named(text).ok_or("give s, ms, us or ns, or dotnet-ticks for steps of 100 ns")
}

fn units(text: &str) -> Result<Units, &'static str> {
    Units::named(text).ok_or("give px, fraction, mm, deg, height or psychopy-norm")
}

impl Input {
    pub fn open(&self) -> anyhow::Result<Recording> {
        open(&self.file, &self.reading.options()?)
    }
}

impl Reading {
    pub fn options(&self) -> Result<Options, BadUsage> {
        let mut options = Options::default();
        options.geometry = self.screen.geometry()?;
        options.time_column.clone_from(&self.time_column);
        options.x_column.clone_from(&self.x_column);
        options.y_column.clone_from(&self.y_column);
        options.recording_column.clone_from(&self.recording_column);
        options.only.clone_from(&self.recording);
        (options.time_unit, options.units) = (self.time_unit, self.units);
        options.trial_column.clone_from(&self.trial_column);
        options.trial.clone_from(&self.trial);
        options.stimulus_column.clone_from(&self.stimulus_column);
        options.origin = self.origin.map(|origin| match origin {
            OriginName::TopLeft => Origin::TopLeft,
            OriginName::Centre => Origin::Centre,
            OriginName::BottomLeft => Origin::BottomLeft,
        });
        options.y_is_up = self.y_direction.map(|direction| direction == Direction::Up);
        (options.lost_value, options.min_confidence) = (self.lost_value, self.min_confidence);
        options.rate_hz = self.rate_hz;
        options.skips_bad_rows = self.skip_bad_rows;
        options.allows_off_screen = self.allow_off_screen;
        Ok(options)
    }
}

/// Opens a file or standard input, with a progress bar if it is large.
pub fn open(path: &Path, options: &Options) -> anyhow::Result<Recording> {
    let bytes = fs::metadata(path).map_or(0, |found| found.len());
    Ok(if path == Path::new("-") {
        recording::read("standard input", io::stdin(), options)?
    } else if bytes > SLOW_BYTES {
        let file =
            File::open(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
        recording::read(path, terminal::progress(bytes, "bytes").wrap_read(file), options)?
    } else {
        recording::open_with(path, options)?
    })
}
