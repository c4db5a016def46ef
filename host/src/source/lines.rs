//! Cuts a stream of bytes into lines, in bounded memory.

use super::queue::Queue;
use super::{Problem, ProblemKind};

/// No tracker's line comes near this. A longer one is thrown away.
const MAX_LINE_BYTES: usize = 8192;

#[derive(Debug, PartialEq)]
pub struct TooLong;

#[derive(Default)]
pub struct Lines {
    partial: Vec<u8>,
    discarding: bool,
}

impl Lines {
    /// Calls `each` for every line that these bytes complete, empty ones aside. CR, LF or both
    /// end a line. A line past the limit is reported once, as soon as it passes.
    pub fn feed(&mut self, mut bytes: &[u8], mut each: impl FnMut(Result<&[u8], TooLong>)) {
        loop {
            let end = memchr::memchr2(b'\r', b'\n', bytes);
            let piece = &bytes[..end.unwrap_or(bytes.len())];
            if !self.discarding && self.partial.len() + piece.len() > MAX_LINE_BYTES {
                self.discarding = true;
                self.partial.clear();
                each(Err(TooLong));
            }
            if !self.discarding {
                self.partial.extend_from_slice(piece);
            }
            let Some(end) = end else { return };
            if !self.partial.is_empty() {
                each(Ok(&self.partial));
            }
            self.partial.clear();
            self.discarding = false;
            bytes = &bytes[end + 1..];
        }
    }
}

/// Counts a line that was too long, and tells the user of the limit.
pub fn refuse(sender: &str, remedy: &str, queue: &Queue) {
    let message = format!("{sender} sent a line longer than the limit of {MAX_LINE_BYTES} bytes");
    queue.garbled();
    queue.notice(Some(Problem::new(ProblemKind::Garbled, message, remedy)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::test_support::seeded(32))]

        #[test]
        fn lines_do_not_depend_on_how_the_bytes_were_cut(cut in 1..10_000_usize) {
            let longest = "y".repeat(MAX_LINE_BYTES);
            let text = format!("a\r\n\nb\r{longest}{longest}x\n{longest}\nunfinished");
            let (mut lines, mut found) = (Lines::default(), Vec::new());
            for chunk in text.as_bytes().chunks(cut) {
                lines.feed(chunk, |line| found.push(line.map(<[u8]>::len)));
            }
            prop_assert_eq!(found, [Ok(1), Ok(1), Err(TooLong), Ok(MAX_LINE_BYTES)]);
        }
    }
}
