//! Text from a file or a device, made safe for where it goes next.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

const EXCERPT_CHARS: usize = 40;
pub(crate) const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// The kind of UTF-16 that starts like this, going by its byte-order mark or its zeroes.
pub(crate) fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The text of some bytes: UTF-8 if they are that, and otherwise Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// The start of some text from a file, quoted and safe to show on a terminal.
pub fn excerpt(bytes: &[u8]) -> String {
    let text = decode(bytes);
    let start: String = text.chars().take(EXCERPT_CHARS).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

/// Text on one line that can neither steer a terminal nor break XML: each control character, and
/// each of the two other characters that XML forbids, becomes a space.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula. A plain number is
/// left alone. The result still needs the quoting of a CSV writer.
pub fn spreadsheet_safe(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && !cell.parse::<f64>().is_ok_and(f64::is_finite) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// A CSV cell in quotes, which a spreadsheet shows as text.
pub fn csv_quoted(text: &str) -> String {
    format!("\"{}\"", spreadsheet_safe(text).replace('"', "\"\""))
}

/// The same, with quotes only if some reader might split it.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        csv_quoted(text).into()
    } else {
        spreadsheet_safe(text)
    }
}
