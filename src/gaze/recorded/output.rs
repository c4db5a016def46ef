//! Where a result goes, and its rows as CSV or JSON.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::Value;

use crate::terminal::BadUsage;

/// Refuses to write a result over a file that it is made from.
pub fn protect(source: &Path, out: Option<&Path>) -> Result<(), BadUsage> {
    match (fs::canonicalize(source), out.map(fs::canonicalize)) {
        (Ok(source), Some(Ok(out))) if source == out && source.is_file() => Err(BadUsage(format!(
            "--out would replace the input, {}; choose another name",
            out.display()
        ))),
        _ => Ok(()),
    }
}

/// Runs `fill` on standard output, or on a file that is replaced only if it succeeds.
pub fn write_to<T>(
    out: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let Some(path) = out else {
        let mut stdout = BufWriter::new(io::stdout().lock());
        let value = fill(&mut stdout)?;
        stdout.flush()?;
        return Ok(value);
    };
    let mut other_fault = None;
    let written = tacit_files::write_whole_with(path, |file| {
        fill(file).map_err(|error| {
            error.downcast().unwrap_or_else(|error| {
                other_fault = Some(error);
                io::ErrorKind::Other.into()
            })
        })
    });
    written.map_err(|error| other_fault.unwrap_or(error.into()))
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
    /// A CSV gets a last column for the recording's name if the file `is_divided` into several.
    pub fn new(
        out: &'a mut dyn Write,
        json: bool,
        columns: &[&'static str],
        is_divided: bool,
    ) -> io::Result<Self> {
        let columns = [columns, if is_divided { &["recording"] } else { &[] }].concat();
        if !json {
            writeln!(out, "{}", columns.join(","))?;
        }
        Ok(Self { out, columns: (!json).then_some(columns) })
    }

    pub fn write(&mut self, mut row: Value, recording: Option<&str>) -> io::Result<()> {
        if let Some(name) = recording {
            row["recording"] = name.into();
        }
        let Some(columns) = &self.columns else {
            return writeln!(self.out, "{row}");
        };
        let cell = |column: &&str| match &row[column] {
            Value::String(text) => match tacit_files::spreadsheet_safe(text) {
                text if text.contains([',', ';', '\t', '"', '\n', '\r']) => {
                    format!("\"{}\"", text.replace('"', "\"\""))
                }
                text => text.into(),
            },
            number => number.to_string(),
        };
        writeln!(self.out, "{}", columns.iter().map(cell).collect::<Vec<_>>().join(","))
    }
}
