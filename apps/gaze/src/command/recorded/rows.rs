//! A result that is made of rows, as CSV or JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use tacit_command::flags::{Force, Json};
use tacit_command::output;
use tacit_host::recording::Labels;

/// How much of a result waits for the end of its file, which may show that it was misread.
const HELD_BYTES: usize = 4 << 20;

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

    /// A CSV gets a last column for each of the `labels` that is set.
    pub fn write(
        &self,
        columns: &[&'static str],
        labels: &Labels,
        fill: impl FnOnce(&mut Rows) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let columns = columns.iter().copied().chain(named(labels).map(|(name, _)| name));
        let columns: Vec<_> = columns.collect();
        output::stream(self.out.as_deref(), |out| {
            held_back(out, |out| {
                if self.json.is_on() {
                    return fill(&mut Rows::json(out));
                }
                writeln!(out, "{}", columns.join(","))?;
                fill(&mut Rows { out, columns: Some(columns) })
            })
        })
    }
}

/// Runs `fill`, and passes on none of a short result unless it succeeds.
pub fn held_back<T>(
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    struct Held<'a>(Vec<u8>, &'a mut dyn Write);

    impl Write for Held<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.extend_from_slice(bytes);
            if self.0.len() > HELD_BYTES && self.0.ends_with(b"\n") {
                self.1.write_all(&self.0)?;
                self.0.clear();
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut held = Held(Vec::new(), out);
    let value = fill(&mut held)?;
    held.1.write_all(&held.0)?;
    Ok(value)
}

fn named(labels: &Labels) -> impl Iterator<Item = (&'static str, &str)> {
    let Labels { recording, trial, stimulus, .. } = labels;
    let all = [("recording", recording), ("trial", trial), ("stimulus", stimulus)];
    all.into_iter().filter_map(|(name, label)| Some((name, label.as_deref()?)))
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

    pub fn write(&mut self, mut row: Value, labels: &Labels) -> io::Result<()> {
        named(labels).for_each(|(name, label)| row[name] = label.into());
        let Some(columns) = &self.columns else {
            return writeln!(self.out, "{row}");
        };
        let cell = |column: &&str| match &row[column] {
            Value::String(text) => tacit_files::csv_cell(text).into_owned(),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        writeln!(self.out, "{}", columns.iter().map(cell).collect::<Vec<_>>().join(","))
    }
}
