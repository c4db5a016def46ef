//! A table with no header, whose columns the user gives by number or which has only three.

use tacit_files::{Header, Table, TextError};

use super::plain;
use crate::recording::Options;
use crate::recording::metadata::Metadata;
use crate::recording::table::{Layout, SampleRows, Steps};

const REMEDY: &str = "number them from 1, as in --time-column 1 --x-column 2 --y-column 3, or add \
                      a first line that names them, such as t_ms,x,y";

fn names_no_column(options: &Options) -> bool {
    let names = [&options.time_column, &options.x_column, &options.y_column];
    options.rate_hz.is_none() && names.iter().all(|name| name.is_none())
}

pub fn recognise(header: &Header, options: &Options) -> Option<Layout> {
    if !names_no_column(options) || header.names().len() != 3 {
        return plain::recognise(header, options);
    }
    let [time_column, x_column, y_column] = ["1", "2", "3"].map(|number| Some(number.into()));
    plain::recognise(header, &Options { time_column, x_column, y_column, ..Options::default() })
}

/// Three columns are a time, an x and a y only if the first runs like a clock.
pub fn check_guess(
    table: &mut Table,
    options: &Options,
    metadata: &mut Metadata,
) -> Result<(), TextError> {
    if !names_no_column(options) {
        return Ok(());
    }
    if !Steps::of(table, &SampleRows::All, 0, &[])?.rise() {
        return Err(table.header_error(format_args!(
            "there is no header row, and the first column does not rise like a time; to say which \
             columns hold the time, x and y, {REMEDY}"
        )));
    }
    let note = "there is no header row, and the columns were taken as time, x and y; if they are \
                not, give their numbers with --time-column, --x-column and --y-column";
    metadata.notes.push(note.into());
    Ok(())
}

/// Why a table of `width` columns was not recognised.
pub fn problem(width: usize) -> String {
    format!(
        "there is no header row; to say which of its {width} columns hold the time, x and y, {REMEDY}"
    )
}
