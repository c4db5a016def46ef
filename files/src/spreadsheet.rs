//! Text that must stay text in a spreadsheet.

use std::borrow::Cow;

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
