//! Splits one row into cells.

/// A row's text and where its cells end. A separator of a space stands for any run of blanks.
#[derive(Default)]
pub(crate) struct Cells {
    /// The cells with one byte between each two, and their quotes taken off.
    text: Vec<u8>,
    /// Only the first `len` are in use; the rest spare the hot loop a branch.
    ends: Vec<u32>,
    len: usize,
    in_quotes: bool,
}

impl Cells {
    /// Starts a row with `line`.
    #[inline]
    pub(crate) fn split(&mut self, line: &[u8], separator: u8) {
        self.text.clear();
        (self.len, self.in_quotes) = (0, false);
        if separator == b' ' || memchr::memchr(b'"', line).is_some() {
            return self
                .scan(if separator == b' ' { line.trim_ascii_end() } else { line }, separator);
        }
        self.text.extend_from_slice(line);
        if self.ends.len() <= line.len() {
            self.ends.resize(line.len() + 1, 0);
        }
        let mut len = 0;
        let (words, rest) = line.as_chunks::<8>();
        for (index, word) in words.iter().enumerate() {
            let mut found = matching_bytes(u64::from_le_bytes(*word), separator);
            while found != 0 {
                self.ends[len] = index as u32 * 8 + found.trailing_zeros() / 8;
                len += 1;
                found &= found - 1;
            }
        }
        for (at, &byte) in (words.len() as u32 * 8..).zip(rest) {
            self.ends[len] = at;
            len += usize::from(byte == separator);
        }
        self.ends[len] = line.len() as u32;
        self.len = len + 1;
    }

    /// Whether the last cell's quotes are still open, so that the row goes on in the next line.
    pub(crate) fn is_open(&self) -> bool {
        self.in_quotes
    }

    /// Adds the next line of an open row.
    pub(crate) fn resume(&mut self, line: &[u8], separator: u8) {
        self.len -= 1;
        self.text.push(b'\n');
        self.scan(line, separator);
    }

    fn scan(&mut self, line: &[u8], separator: u8) {
        self.ends.truncate(self.len);
        let mut is_blank = !self.in_quotes;
        let mut bytes = line.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            let separates = byte == separator || (separator == b' ' && byte == b'\t');
            match byte {
                b'"' if self.in_quotes && bytes.next_if_eq(&b'"').is_some() => self.text.push(byte),
                b'"' if self.in_quotes => self.in_quotes = false,
                b'"' if is_blank => (self.in_quotes, is_blank) = (true, false),
                _ if self.in_quotes => self.text.push(byte),
                _ if separates && separator == b' ' && is_blank => {}
                _ if separates => {
                    self.ends.push(self.text.len() as u32);
                    self.text.push(separator);
                    is_blank = true;
                }
                _ => {
                    is_blank &= byte == b' ';
                    self.text.push(byte);
                }
            }
        }
        self.ends.push(self.text.len() as u32);
        self.len = self.ends.len();
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// How many cells there are, without the empty ones at the end.
    pub(crate) fn used(&self) -> usize {
        (0..self.len).rfind(|&index| !self.get(index).is_empty()).map_or(0, |last| last + 1)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// A cell without the blanks around it. One past the end of the row is empty.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[u8] {
        if index >= self.len {
            return &[];
        }
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        self.text[start as usize..self.ends[index] as usize].trim_ascii()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len).map(|index| self.get(index))
    }
}

/// The top bit of each byte of `word` that equals `byte`.
fn matching_bytes(word: u64, byte: u8) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let differing = word ^ u64::from_le_bytes([byte; 8]);
    !(((differing & LOW_BITS) + LOW_BITS) | differing | LOW_BITS)
}
