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

mod lines;
mod number;
mod read;
mod table;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use lines::{Lines, TextError};
pub use number::{parse_number, parse_scaled};
pub use read::{FileError, read_bytes, read_text, read_text_from};
pub use table::{Header, Row, Table, column_key};
pub use text::{csv_cell, csv_quoted, excerpt, listed, printable, spreadsheet_safe};
pub use write::{
    folder_of, is_stream, open_stream, write_private, write_private_with, write_whole,
    write_whole_with,
};
