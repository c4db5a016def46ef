//! A result that is made of rows, as CSV or JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use tacit_command::flags::{Force, Json};
use tacit_command::output;

/// Where rows go, and in which form.
#[derive(clap::Args)]
pub struct Destination {
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
    #[command(flatten)]
    pub json: Json,
}

impl Destination {
    pub fn check(&self, inputs: &[&Path]) -> anyhow::Result<()> {
        self.out.as_ref().map_or(Ok(()), |out| output::check(out, inputs, self.force))
    }

    /// A CSV gets a last column for the recording's name if the file `is_divided` into several.
    pub fn write(
        &self,
        columns: &[&'static str],
        is_divided: bool,
        fill: impl FnOnce(&mut Rows) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let columns = [columns, if is_divided { &["recording"] } else { &[] }].concat();
        output::stream(self.out.as_deref(), |out| {
            if self.json.is_on() {
                return fill(&mut Rows::json(out));
            }
            writeln!(out, "{}", columns.join(","))?;
            fill(&mut Rows { out, columns: Some(columns) })
        })
    }
}

/// Microseconds as milliseconds.
pub fn ms(time_us: i64) -> f64 {
    time_us as f64 / 1e3
}

/// A number to two decimals.
pub fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Writes objects as JSON lines, or some of their fields as CSV.
pub struct Rows<'a> {
    out: &'a mut dyn Write,
    /// `None` for JSON.
    columns: Option<Vec<&'static str>>,
}

impl<'a> Rows<'a> {
    pub fn json(out: &'a mut dyn Write) -> Self {
        Self { out, columns: None }
    }

    pub fn write(&mut self, mut row: Value, recording: Option<&str>) -> io::Result<()> {
        if let Some(name) = recording {
            row["recording"] = name.into();
        }
        let Some(columns) = &self.columns else {
            return writeln!(self.out, "{row}");
        };
        let cell = |column: &&str| match &row[column] {
            Value::String(text) => tacit_files::csv_cell(text).into_owned(),
            number => number.to_string(),
        };
        writeln!(self.out, "{}", columns.iter().map(cell).collect::<Vec<_>>().join(","))
    }
}
