//! Finds a table's header below any title, and the row of units below that.

use std::path::Path;

use super::cells::{Cells, MAX_COLUMNS, SEPARATORS};
use super::headless::HeadlessRows;
use crate::lines::MAX_LINE_BYTES;
use crate::{Header, Lines, Table, TextError, column_key, parse_number};

const MAX_TITLE_LINES: u64 = 1_000;
const MAX_TITLE_BYTES: usize = 2 * MAX_LINE_BYTES;
const UNITS: &str =
    "s sec seconds ms msec milliseconds us microseconds ns px pixel pixels mm cm m deg rad";

impl Table {
    /// Opens a file and [`find`](Self::find)s its table.
    pub fn open<T>(
        path: &Path,
        wanted: &str,
        recognise: impl FnMut(&Header) -> Option<T>,
    ) -> Result<(Self, T), TextError> {
        Self::find(Lines::open(path)?, wanted, recognise)
    }

    /// Offers each line, split by each separator, to `recognise` until it takes one as the header
    /// and returns something: usually the columns that it needs. If it takes none, the error says
    /// "no header row has" and then `wanted`.
    ///
    /// A file that starts with rows of numbers is offered as a [numbered](Header::is_numbered) header.
    pub fn find<T>(
        mut lines: Lines,
        wanted: &str,
        mut recognise: impl FnMut(&Header) -> Option<T>,
    ) -> Result<(Self, T), TextError> {
        let (mut title, mut title_bytes) = (Vec::new(), 0);
        let mut headless = HeadlessRows::at_start_of(lines.preview()?);
        let mut likeliest = (0, 0, Header::default());
        while lines.number() <= MAX_TITLE_LINES
            && title_bytes < MAX_TITLE_BYTES
            && lines.advance()?
        {
            refuse_unreadable(&lines, wanted)?;
            if let Some(rows) = headless.take_if(|rows| rows.line == lines.number()) {
                let header = Header::numbered(rows.width);
                if let Some(found) = recognise(&header) {
                    lines.step_back();
                    return Ok((Self::new(lines, header, rows.separator, title), found));
                }
            }
            let line = lines.line();
            let names =
                line.strip_prefix(b"#").filter(|rest| rest.starts_with(b" ")).unwrap_or(line);
            for (separator, header) in splittings(names) {
                if let Some(found) = recognise(&header) {
                    let mut table = Self::new(lines, header, separator, title);
                    table.read_units()?;
                    return Ok((table, found));
                }
                let words = header.names().iter().filter(|name| is_word(name)).count();
                let score = if separator == b' ' { words.min(1) } else { words };
                if score > likeliest.0 {
                    likeliest = (score, lines.number(), header);
                }
            }
            title_bytes += line.len();
            title.push(String::from_utf8_lossy(line).into_owned());
        }
        let (line, problem) = match likeliest {
            _ if title.iter().all(|line| line.trim().is_empty()) => {
                (1, format!("the file is empty; it needs a header row that has {wanted}"))
            }
            (0, ..) => (1, format!("there is no header row; add one that has {wanted}")),
            (_, line, header) => (
                line,
                format!("the columns are {}, and no header row has {wanted}", header.summary()),
            ),
        };
        Err(TextError::new(lines.path(), Some(line), problem))
    }

    fn read_units(&mut self) -> Result<(), TextError> {
        if self.lines.advance()? {
            self.cells.split(self.lines.line());
            let is_unit = |cell: &[u8]| {
                let bracketed = matches!(cell, [b'[', .., b']'] | [b'(', .., b')']);
                let key = column_key(&String::from_utf8_lossy(cell));
                (bracketed && !cell.iter().any(u8::is_ascii_digit))
                    || key.is_empty()
                    || UNITS.split(' ').any(|unit| unit == key)
            };
            if self.cells.iter().all(is_unit) {
                self.units = self
                    .cells
                    .iter()
                    .map(|cell| column_key(&String::from_utf8_lossy(cell)))
                    .collect();
            } else {
                self.lines.step_back();
            }
        }
        Ok(())
    }
}

fn refuse_unreadable(lines: &Lines, wanted: &str) -> Result<(), TextError> {
    let is_too_wide = |&byte: &u8| memchr::memchr_iter(byte, lines.line()).count() > MAX_COLUMNS;
    if lines.line().contains(&0) {
        Err(lines.error(format!("the file is binary, not text; export a table that has {wanted}")))
    } else if SEPARATORS[..4].iter().any(is_too_wide) {
        Err(lines.error(format!("the limit is {MAX_COLUMNS} columns; export fewer")))
    } else {
        Ok(())
    }
}

/// The ways to read `line` as a header, from the most columns down. Blanks come last, since names
/// often hold them, and a bar loses a tie.
fn splittings(line: &[u8]) -> Vec<(u8, Header)> {
    let present = SEPARATORS.into_iter().filter(|&byte| byte == b',' || line.contains(&byte));
    let mut ways: Vec<_> = present
        .map(|separator| {
            let cells = Cells::of(line, separator);
            let names = cells.iter().take(cells.used().min(MAX_COLUMNS + 1));
            (separator, Header::new(names.map(String::from_utf8_lossy)))
        })
        .collect();
    ways.sort_by_key(|(separator, header)| {
        (*separator == b' ', usize::MAX - header.names().len(), *separator == b'|')
    });
    ways
}

fn is_word(name: &str) -> bool {
    name.contains(char::is_alphabetic) && parse_number(name.as_bytes()).is_none()
}
