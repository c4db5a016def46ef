//! One file of a report's folder, ready to be written.

use std::io::{self, Write};

use serde_json::Value;
use tacit_files::spreadsheet_safe;

type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub struct Table<'a> {
    pub file: &'static str,
    /// The first line of a CSV file. Without one, each line is JSON.
    pub header: Option<&'static str>,
    /// Whether it has rows, or is written even without.
    pub is_due: bool,
    pub fill: Fill<'a>,
}

impl<'a> Table<'a> {
    /// Each row is a JSON list.
    pub fn csv(
        file: &'static str,
        header: &'static str,
        rows: impl Iterator<Item = Value> + 'a,
    ) -> Self {
        let mut rows = rows.peekable();
        let is_due = rows.peek().is_some();
        let fill = move |out: &mut dyn Write| {
            let mut table = csv::Writer::from_writer(out);
            table.write_record(header.split(','))?;
            for row in rows {
                table.write_record(row.as_array().into_iter().flatten().map(cell))?;
            }
            table.flush()
        };
        Self { file, header: Some(header), is_due, fill: Box::new(fill) }
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(yes) => u8::from(*yes).to_string(),
        Value::String(text) => spreadsheet_safe(text).into_owned(),
        other => other.to_string(),
    }
}
