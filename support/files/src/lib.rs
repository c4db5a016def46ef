//! Reading text files as people save them, and writing files whole or not at all.
//!
//! This crate is one of the command's insides: its API may change in any release.
//!
//! ```
//! use tacit_files::{Lines, Table};
//!
//! let saved = "Run 7\r\n\r\nTime (s);X\r\n0,5;12\r\n";
//! let lines = Lines::from_reader("run.csv", saved.as_bytes())?;
//! let (mut table, time) = Table::find(lines, "a time", |header| header.find(&["t", "time_s"]))?;
//! while let Some(row) = table.next_row()? {
//!     assert_eq!((row.line(), row.required_number(time)?), (4, 0.5));
//! }
//! # Ok::<(), tacit_files::TextError>(())
//! ```

#![forbid(unsafe_code)]

mod bare;
mod cells;
mod find;
mod header;
mod lines;
mod number;
mod row;
mod table;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
#[cfg(test)]
mod tests;
mod text;
mod whole;
mod write;

pub use header::{Header, column_key};
use lines::MAX_LINE_BYTES;
pub use lines::{Lines, TextError};
pub use number::{parse_number, parse_scaled};
pub use row::Row;
pub use table::Table;
pub use text::{NotUtf8, csv_cell, csv_quoted, decode, excerpt, printable, spreadsheet_safe};
pub use whole::{FileError, read_bytes, read_text, read_text_from};
pub use write::{
    folder_of, is_stream, open_stream, write_private, write_private_with, write_whole,
    write_whole_with,
};
