//! Splits one row into cells, with `csv-core`.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// In the order to try them, since a comma or a blank may also be part of a number. A space stands
/// for any run of blanks.
pub(super) const SEPARATORS: [u8; 5] = *b"\t;|, ";
pub(super) const MAX_COLUMNS: usize = 20_000;

pub(super) struct Cells {
    pub(super) separator: u8,
    reader: Reader,
    /// The cells end to end, without their quotes, and then spare room.
    text: Vec<u8>,
    ends: Vec<usize>,
    in_quotes: bool,
}

impl Cells {
    pub(super) fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, reader, text: Vec::new(), ends: Vec::new(), in_quotes: false }
    }

    /// The row that `line` makes.
    pub(super) fn of(line: &[u8], separator: u8) -> Self {
        let mut cells = Self::new(separator);
        cells.split(line);
        cells
    }

    /// Starts a row with `line`.
    pub(super) fn split(&mut self, line: &[u8]) {
        self.reader.reset();
        self.ends.clear();
        self.in_quotes = false;
        self.resume(line);
    }

    /// Whether the last cell's quotes are still open, so that the row goes on in the next line.
    pub(super) fn is_open(&self) -> bool {
        self.in_quotes
    }

    /// Adds the next line of an open row.
    pub(super) fn resume(&mut self, line: &[u8]) {
        let spaced: Vec<u8>;
        let mut line = line;
        if self.separator == b' ' {
            spaced = line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
            line = spaced.trim_ascii_end();
        }
        let mut end = self.ends.pop().unwrap_or(0);
        self.text.resize(self.text.len().max(end + line.len() + 1), 0);
        if !self.in_quotes && !line.is_empty() && memchr::memchr(b' ', line).is_none() {
            self.ends.resize(line.len(), 0);
            let (.., written, cells) =
                self.reader.read_record(line, &mut self.text, &mut self.ends);
            self.ends.truncate(cells);
            (line, end) = (&[], written);
        }
        // A line with blanks is read a cell at a time, since they would hide an opening quote.
        loop {
            while let ([b' ', rest @ ..], false) = (line, self.in_quotes) {
                line = rest;
            }
            if line.is_empty() {
                break;
            }
            let (result, read, written) = self.reader.read_field(line, &mut self.text[end..]);
            (line, end, self.in_quotes) = (&line[read..], end + written, false);
            if matches!(result, ReadFieldResult::Field { .. }) {
                self.ends.push(end);
            }
        }
        // A line's ending is kept only inside quotes.
        let (.., kept) = self.reader.read_field(b"\n", &mut self.text[end..]);
        self.in_quotes = kept > 0;
        self.ends.push(end + kept);
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// How many cells there are, without the empty ones at the end.
    pub(super) fn used(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.get(index).is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn bytes(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// A cell without the blanks around it. One past the end of the row is empty.
    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end].trim_ascii()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }
}
