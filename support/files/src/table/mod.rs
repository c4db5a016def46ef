//! Text tables, read a row at a time.

mod cells;
mod find;
mod header;
mod headless;
mod row;

use std::cell::Cell;
use std::path::Path;

use cells::Cells;
pub use header::{Header, column_key};
pub use row::Row;
use row::WholeNumbers;

use crate::lines::{Lines, MAX_LINE_BYTES, TextError};

/// Reads a table in constant memory. Cells may be separated by tabs, semicolons, commas, bars or
/// blanks, and may be quoted. Empty rows, `#` comments and repeats of the header are passed over.
pub struct Table {
    lines: Lines,
    cells: Cells,
    row_line: u64,
    follows_header: bool,
    /// The decimal point or comma, once a number has shown which the file uses.
    decimal_mark: Cell<Option<u8>>,
    /// Until then, the run of whole numbers with which each column starts.
    whole_numbers: Vec<Cell<Option<WholeNumbers>>>,
    header: Header,
    header_line: u64,
    title: Vec<String>,
    units: Vec<String>,
    allows_extra_cells: bool,
    keeps_empty_rows: bool,
}

impl Table {
    /// Reads a table whose columns are named somewhere else.
    pub fn without_header(lines: Lines, header: Header, separator: u8) -> Self {
        Self::new(lines, header, separator, Vec::new())
    }

    fn new(lines: Lines, header: Header, separator: u8, title: Vec<String>) -> Self {
        Self {
            header_line: lines.number(),
            lines,
            cells: Cells::new(separator),
            row_line: 0,
            follows_header: false,
            decimal_mark: Cell::new(None),
            whole_numbers: vec![Cell::new(Some(WholeNumbers::default())); header.names().len()],
            header,
            title,
            units: Vec::new(),
            allows_extra_cells: false,
            keeps_empty_rows: false,
        }
    }

    pub fn path(&self) -> &Path {
        self.lines.path()
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// An error at the header's line.
    pub fn header_error(&self, problem: impl std::fmt::Display) -> TextError {
        TextError::new(self.path(), Some(self.header_line.max(1)), problem)
    }

    /// The lines above the header.
    pub fn title(&self) -> &[String] {
        &self.title
    }

    /// The [`column_key`](crate::column_key) of a column's unit, if a row of units follows the header.
    pub fn unit(&self, column: usize) -> Option<&str> {
        self.units.get(column).map(String::as_str).filter(|unit| !unit.is_empty())
    }

    /// The next rows, about 256 KiB of them, to judge what the columns hold before reading on.
    pub fn preview(&mut self) -> Result<Self, TextError> {
        let table =
            Self::without_header(self.lines.preview()?, self.header.clone(), self.cells.separator);
        Ok(Self { allows_extra_cells: self.allows_extra_cells, ..table })
    }

    /// Lets rows run on past the header. Otherwise that is refused, since it is the usual sign of
    /// decimal commas in a file that commas separate.
    pub fn allow_extra_cells(&mut self) {
        self.allows_extra_cells = true;
    }

    /// Gives rows of empty cells too, where a row's place is its time. Blank lines are no rows.
    pub fn keep_empty_rows(&mut self) {
        self.keeps_empty_rows = true;
    }

    /// Moves to the next row that has something in it.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, TextError> {
        self.follows_header = false;
        while self.lines.advance()? {
            if is_comment(self.lines.line(), self.cells.separator) {
                continue;
            }
            self.row_line = self.lines.number();
            self.cells.split(self.lines.line());
            if self.cells.is_open() {
                self.read_rest_of_row()?;
            }
            if self.repeats_header() {
                self.follows_header = true;
            } else if !self.cells.iter().all(<[u8]>::is_empty)
                || (self.keeps_empty_rows && self.cells.len() > 1)
            {
                if !self.allows_extra_cells {
                    Row(self).check_width()?;
                }
                return Ok(Some(Row(self)));
            }
        }
        Ok(None)
    }

    fn read_rest_of_row(&mut self) -> Result<(), TextError> {
        while self.cells.is_open() {
            if self.cells.bytes() > MAX_LINE_BYTES || !self.lines.advance()? {
                return Err(Row(self).error("a quotation mark is never closed; close or remove it"));
            }
            self.cells.resume(self.lines.line());
        }
        Ok(())
    }

    #[inline]
    fn repeats_header(&self) -> bool {
        let names = self.header.names();
        let same = |(column, name): (usize, &String)| {
            let cell = self.cells.get(column);
            cell == name.as_bytes() || !name.is_ascii() && String::from_utf8_lossy(cell) == **name
        };
        names.iter().enumerate().all(same)
    }
}

/// A comment or a code fence, but not a row that starts with a spreadsheet's `#N/A`.
#[inline]
fn is_comment(line: &[u8], separator: u8) -> bool {
    match line {
        [b'#', b' ' | b'#', ..] | [b'`', b'`', b'`', ..] => true,
        [b'#', rest @ ..] => !rest.contains(&separator),
        _ => false,
    }
}
