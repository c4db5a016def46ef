//! Text tables, found below any title and read a row at a time.

use std::cell::Cell;
use std::path::Path;

use crate::cells::Cells;
use crate::{Header, LONGEST_LINE, Lines, Row, TextError, column_key, decode, parse_number};

/// The limit on lines above the header.
pub const MOST_TITLE_LINES: u64 = 1_000;
const MOST_COLUMNS: usize = 20_000;
const MOST_TITLE_BYTES: usize = 2 * LONGEST_LINE;
/// A space stands for any run of blanks.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
const UNITS: [&str; 18] = [
    "s",
    "sec",
    "seconds",
    "ms",
    "msec",
    "milliseconds",
    "us",
    "microseconds",
    "ns",
    "px",
    "pixel",
    "pixels",
    "mm",
    "cm",
    "m",
    "deg",
    "rad",
    "",
];

/// Reads a table in constant memory. Cells may be separated by tabs, semicolons, commas, bars or
/// blanks, and may be quoted. Empty rows, `#` comments and repeats of the header are passed over.
pub struct Table {
    pub(crate) lines: Lines,
    pub(crate) cells: Cells,
    pub(crate) row_line: u64,
    pub(crate) follows_header: bool,
    /// What the numbers so far have put before their decimals.
    pub(crate) decimal_mark: Cell<Option<u8>>,
    /// Until then, how many whole numbers each column has had before any other kind.
    pub(crate) whole_numbers: Vec<Cell<Option<u8>>>,
    header: Header,
    header_line: u64,
    separator: u8,
    title: Vec<String>,
    units: Vec<String>,
    allows_extra_cells: bool,
}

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
    pub fn find<T>(
        mut lines: Lines,
        wanted: &str,
        mut recognise: impl FnMut(&Header) -> Option<T>,
    ) -> Result<(Self, T), TextError> {
        let (mut title, mut title_bytes) = (Vec::new(), 0);
        let mut likeliest = (0, 0, Header::default());
        while lines.number() <= MOST_TITLE_LINES
            && title_bytes < MOST_TITLE_BYTES
            && lines.advance()?
        {
            let line = lines.line();
            if line.contains(&0) {
                let problem =
                    format!("the file is binary, not text; export a table that has {wanted}");
                return Err(lines.error(problem));
            } else if SEPARATORS[..4]
                .iter()
                .any(|&byte| memchr::memchr_iter(byte, line).count() > MOST_COLUMNS)
            {
                return Err(
                    lines.error(format_args!("the limit is {MOST_COLUMNS} columns; export fewer"))
                );
            }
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
            title.push(decode(line).into_owned());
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

    /// Reads a table whose columns are named somewhere else.
    pub fn without_header(lines: Lines, header: Header, separator: u8) -> Self {
        Self::new(lines, header, separator, Vec::new())
    }

    fn new(lines: Lines, header: Header, separator: u8, title: Vec<String>) -> Self {
        Self {
            header_line: lines.number(),
            lines,
            cells: Cells::default(),
            row_line: 0,
            follows_header: false,
            decimal_mark: Cell::new(None),
            whole_numbers: vec![Cell::new(Some(0)); header.names().len()],
            header,
            separator,
            title,
            units: Vec::new(),
            allows_extra_cells: false,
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
        TextError::new(self.path(), Some(self.header_line), problem)
    }

    /// The lines above the header.
    pub fn title(&self) -> &[String] {
        &self.title
    }

    /// The [`column_key`] of a column's unit, if a row of units follows the header.
    pub fn unit(&self, column: usize) -> Option<&str> {
        self.units.get(column).map(String::as_str).filter(|unit| !unit.is_empty())
    }

    /// The next rows, about 256 KiB of them, to judge what the columns hold before reading on.
    pub fn preview(&mut self) -> Result<Self, TextError> {
        let table =
            Self::without_header(self.lines.preview()?, self.header.clone(), self.separator);
        Ok(Self { allows_extra_cells: self.allows_extra_cells, ..table })
    }

    /// Lets rows run on past the header. Otherwise that is refused, since it is the usual sign of
    /// decimal commas in a file that commas separate.
    pub fn allow_extra_cells(&mut self) {
        self.allows_extra_cells = true;
    }

    /// Moves to the next row that has something in it.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, TextError> {
        self.follows_header = false;
        while self.lines.advance()? {
            if is_remark(self.lines.line(), self.separator) {
                continue;
            }
            self.row_line = self.lines.number();
            self.cells.split(self.lines.line(), self.separator);
            if self.cells.is_open() {
                self.read_rest_of_row()?;
            }
            if self.repeats_header() {
                self.follows_header = true;
            } else if !self.cells.iter().all(<[u8]>::is_empty) {
                self.check_width()?;
                return Ok(Some(Row(self)));
            }
        }
        Ok(None)
    }

    fn read_units(&mut self) -> Result<(), TextError> {
        if self.lines.advance()? {
            self.cells.split(self.lines.line(), self.separator);
            let is_unit = |cell: &[u8]| {
                let bracketed = matches!(cell, [b'[', .., b']'] | [b'(', .., b')']);
                (bracketed && !cell.iter().any(u8::is_ascii_digit))
                    || UNITS.contains(&column_key(&decode(cell)).as_str())
            };
            if self.cells.iter().all(is_unit) {
                self.units = self.cells.iter().map(|cell| column_key(&decode(cell))).collect();
            } else {
                self.lines.step_back();
            }
        }
        Ok(())
    }

    fn read_rest_of_row(&mut self) -> Result<(), TextError> {
        while self.cells.is_open() {
            if self.cells.bytes() > LONGEST_LINE || !self.lines.advance()? {
                return Err(Row(self).error("a quotation mark is never closed; close or remove it"));
            }
            self.cells.resume(self.lines.line(), self.separator);
        }
        Ok(())
    }

    #[inline]
    fn repeats_header(&self) -> bool {
        let names = self.header.names();
        let same = |(column, name): (usize, &String)| {
            let cell = self.cells.get(column);
            cell.strip_prefix(b"\xef\xbb\xbf").unwrap_or(cell) == name.as_bytes()
        };
        names.iter().enumerate().all(same)
    }

    #[inline]
    fn check_width(&self) -> Result<(), TextError> {
        let (cells, names) = (self.cells.len(), self.header.names().len());
        if self.allows_extra_cells || (names..cells).all(|column| self.cells.get(column).is_empty())
        {
            return Ok(());
        }
        Err(Row(self).error(format_args!(
            "the row has {cells} cells and the header {names}; quote any cell that holds the \
             separator, such as a number with a decimal comma"
        )))
    }
}

/// The ways to read `line` as a header, from the most columns down. Blanks come last, since names
/// often hold them.
fn splittings(line: &[u8]) -> Vec<(u8, Header)> {
    let mut cells = Cells::default();
    let present = SEPARATORS.into_iter().filter(|&byte| byte == b',' || line.contains(&byte));
    let mut ways: Vec<_> = present
        .map(|separator| {
            cells.split(line, separator);
            let used = (0..cells.len()).rfind(|&column| !cells.get(column).is_empty());
            (
                separator,
                Header::new(
                    cells
                        .iter()
                        .take(used.map_or(0, |last| last + 1).min(MOST_COLUMNS + 1))
                        .map(decode),
                ),
            )
        })
        .collect();
    ways.sort_by_key(|(separator, header)| (*separator == b' ', usize::MAX - header.names().len()));
    ways
}

fn is_word(name: &str) -> bool {
    name.contains(char::is_alphabetic) && parse_number(name.as_bytes()).is_none()
}

/// A comment or a code fence, but not a row that starts with a spreadsheet's `#N/A`.
#[inline]
fn is_remark(line: &[u8], separator: u8) -> bool {
    match line {
        [b'#', b' ' | b'#', ..] | [b'`', b'`', b'`', ..] => true,
        [b'#', rest @ ..] => !rest.contains(&separator),
        _ => false,
    }
}
