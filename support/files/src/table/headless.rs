//! Recognises a table that has no header.

use super::cells::{Cells, MAX_COLUMNS, SEPARATORS};
use super::is_comment;
use crate::Lines;
use crate::number::is_no_value;

/// A file that starts with this many rows of numbers has no header.
const ROWS_CHECKED: usize = 5;
/// The first rows may be short, as when a tracker has not yet found the eyes.
const ROWS_MEASURED: usize = 200;
const MIN_NUMBERS: usize = 3;

/// Rows of numbers with only comments and empty lines above them.
pub(super) struct HeadlessRows {
    pub(super) line: u64,
    pub(super) separator: u8,
    pub(super) width: usize,
}

impl HeadlessRows {
    pub(super) fn at_start_of(mut preview: Lines) -> Option<Self> {
        let (mut found, mut rows) = (None::<(Self, Cells)>, 0);
        while rows < ROWS_MEASURED && preview.advance().ok()? {
            let text = preview.line();
            if text.trim_ascii().is_empty() || is_comment(text, b',') {
                continue;
            }
            if found.is_none() {
                let cells = SEPARATORS.iter().map(|&it| Cells::of(text, it)).find(are_numbers)?;
                let (line, separator) = (preview.number(), cells.separator);
                found = Some((Self { line, separator, width: MIN_NUMBERS }, cells));
            }
            let (table, cells) = found.as_mut()?;
            cells.split(text);
            if rows < ROWS_CHECKED && preview.is_finished() && !are_numbers(cells) {
                return None;
            }
            table.width = table.width.max(cells.used()).min(MAX_COLUMNS);
            rows += 1;
        }
        found.map(|(table, _)| table)
    }
}

/// Times such as `10:00:01` count, and so do missing values beside a number.
fn are_numbers(cells: &Cells) -> bool {
    let is_number = |cell: &[u8]| {
        // A blank means that this is the wrong separator, unless it follows a date.
        matches!(cell, [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.', ..])
            && (!cell.contains(&b' ') || cell.contains(&b':'))
    };
    cells.iter().any(is_number)
        && cells.iter().filter(|cell| is_number(cell) || is_no_value(cell)).count() >= MIN_NUMBERS
}
