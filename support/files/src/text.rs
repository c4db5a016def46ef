//! Text from a file or a device, made safe for where it goes next.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

const EXCERPT_CHARS: usize = 40;

pub(crate) const NOT_UTF8: &str =
    "the text is not UTF-8; save the file as UTF-8 (in a spreadsheet, as \"CSV UTF-8\")";

/// Takes off a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
pub(crate) fn decoder<R: Read>(saved: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved)
}

/// The start of some text from a file, quoted and safe to show on a terminal.
pub fn excerpt(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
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

/// The first ten of some names, sorted and quoted, for a message.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let names: std::collections::BTreeSet<_> =
        names.into_iter().map(|name| excerpt(name.as_ref().as_bytes())).collect();
    let shown: Vec<_> = names.iter().take(10).map(String::as_str).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
