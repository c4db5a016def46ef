//! One row of a table, and the values in it.

use std::fmt::Display;

use crate::number::{decimal_mark, is_ambiguous, is_no_value};
use crate::{Table, TextError, decode, excerpt, parse_number, parse_scaled};

const RUN_OF_WHOLE_NUMBERS: u8 = 8;

/// The run of whole numbers with which a column starts.
#[derive(Clone, Copy, Default)]
pub(super) struct WholeNumbers {
    count: u8,
    last_is_hundreds: bool,
}

/// The row that a [`Table`] is at. A column past the end of a short row is empty.
#[derive(Clone, Copy)]
pub struct Row<'a>(pub(super) &'a Table);

impl<'a> Row<'a> {
    /// The line of the file on which it starts, from 1.
    pub fn line(self) -> u64 {
        self.0.row_line
    }

    /// Whether the header came again before it, as it does where files have been joined.
    pub fn follows_header(self) -> bool {
        self.0.follows_header
    }

    /// Whether the file ends in it with no line ending, so that it may have been cut short.
    pub fn is_unfinished(self) -> bool {
        !self.0.lines.is_finished()
    }

    /// Whether it has fewer cells than the header has names.
    pub fn is_short(self) -> bool {
        self.0.cells.len() < self.0.header().names().len()
    }

    /// Refuses a row that runs on past the header, as [`Table::next_row`] does unless told not to.
    #[inline]
    pub fn check_width(self) -> Result<(), TextError> {
        let (cells, names) = (self.0.cells.len(), self.0.header().names().len());
        if (names..cells).all(|column| self.bytes(column).is_empty()) {
            return Ok(());
        }
        Err(self.error(format_args!(
            "the row has {cells} cells and the header {names}; quote any cell that holds the \
             separator, such as a number with a decimal comma"
        )))
    }

    /// A cell without its quotes and the blanks around it.
    #[inline]
    pub fn bytes(self, column: usize) -> &'a [u8] {
        self.0.cells.get(column)
    }

    /// A cell that is used as text, and so must be UTF-8. No other cell need be.
    pub fn text(self, column: usize) -> Result<&'a str, TextError> {
        decode(self.bytes(column)).map_err(|problem| self.cell_error(column, problem))
    }

    /// A finite number, or `None` if the cell is empty or says `NaN`, `NA`, `n/a`, `null` or `.`.
    #[inline]
    pub fn number(self, column: usize) -> Result<Option<f64>, TextError> {
        self.value(column, parse_number)
    }

    /// As [`number`](Self::number), for a cell that must have one.
    pub fn required_number(self, column: usize) -> Result<f64, TextError> {
        self.number(column)?.ok_or_else(|| self.cell_error(column, "a number is needed here"))
    }

    /// As [`number`](Self::number), by [`parse_scaled`].
    #[inline]
    pub fn scaled(self, column: usize, digits: i32) -> Result<Option<i64>, TextError> {
        self.value(column, |cell| parse_scaled(cell, digits))
    }

    /// An error at this row.
    pub fn error(self, problem: impl Display) -> TextError {
        TextError::new(self.0.path(), Some(self.line()), problem)
    }

    /// An error that names a column and shows its cell.
    #[cold]
    pub fn cell_error(self, column: usize, problem: impl Display) -> TextError {
        let name = match self.0.header() {
            header if header.is_numbered() => (column + 1).to_string(),
            header => excerpt(header.names().get(column).map_or(b"", String::as_bytes)),
        };
        let cell = excerpt(self.bytes(column));
        self.error(format_args!("column {name} has {cell}: {problem}"))
    }

    #[inline]
    fn value<T>(
        self,
        column: usize,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, TextError> {
        let cell = self.bytes(column);
        let Some(value) = (!cell.is_empty()).then(|| parse(cell)).flatten() else {
            return match is_no_value(cell) {
                true => Ok(None),
                false if parse_number(cell).is_some() => {
                    Err(self.cell_error(column, "it is too large"))
                }
                false => {
                    Err(self.cell_error(column, "it is not a number; correct it or empty the cell"))
                }
            };
        };
        let is_doubtful = match self.0.decimal_mark.get() {
            Some(mark) => {
                let other = if mark == b'.' { b',' } else { b'.' };
                cell.contains(&other) && is_ambiguous(cell)
            }
            None => self.learn_mark(column, cell),
        };
        if is_doubtful {
            let problem = "its mark could group thousands or start decimals, going by the numbers before it; \
                           save the file with one decimal mark and no grouping";
            return Err(self.cell_error(column, problem));
        }
        Ok(Some(value))
    }

    /// Learns the file's decimal mark from a number. Returns whether the number is in doubt, as
    /// `1,000` is after a run of whole numbers.
    fn learn_mark(self, column: usize, cell: &[u8]) -> bool {
        let Some(whole_numbers) = self.0.whole_numbers.get(column) else { return false };
        if is_ambiguous(cell) {
            return whole_numbers.take().is_some_and(|run| {
                // A point is usually decimal, so it is doubted only as in `980` and then `1.020`.
                let leaves_hundreds =
                    run.last_is_hundreds && cell.len() == 5 && self.0.cells.separator != b',';
                run.count >= RUN_OF_WHOLE_NUMBERS && (cell.contains(&b',') || leaves_hundreds)
            });
        }
        self.0.decimal_mark.set(decimal_mark(cell));
        whole_numbers.set(whole_numbers.get().map(|run| WholeNumbers {
            count: run.count.saturating_add(1),
            last_is_hundreds: matches!(cell, [b'1'..=b'9', _, _]),
        }));
        false
    }
}
