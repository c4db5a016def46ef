//! Numbers as people and spreadsheets write them.

/// Cells that say that there is no value.
const NO_VALUE: &[&str] = &[
    "",
    ".",
    "-",
    "na",
    "n/a",
    "#n/a",
    "<na>",
    "nan",
    "-nan",
    "null",
    "none",
    // NaN as Microsoft's C library prints it.
    "nan(ind)",
    "-nan(ind)",
    "1.#qnan",
    "-1.#ind",
];

/// Reads a finite number with a decimal point or comma, an exponent, or grouped thousands. A lone
/// comma is a decimal comma.
#[inline]
pub fn parse_number(cell: &[u8]) -> Option<f64> {
    fast_float2::parse(cell).ok().or_else(|| parse_local(cell)).filter(|n: &f64| n.is_finite())
}

/// Reads a number times 10 to the power `digits`, rounded. Plain decimals are read exactly, even
/// those too long for an `f64`, such as nanoseconds since 1970. `None` if it does not fit.
#[inline]
pub fn parse_scaled(cell: &[u8], digits: i32) -> Option<i64> {
    exact(cell, digits).or_else(|| scale_unusual(cell, digits))
}

fn scale_unusual(cell: &[u8], digits: i32) -> Option<i64> {
    let scaled = (parse_number(cell)? * 10f64.powi(digits)).round();
    let ungrouped = ungrouped(cell).and_then(|plain| exact(plain.as_bytes(), digits));
    ungrouped.or((scaled.abs() < i64::MAX as f64).then_some(scaled as i64))
}

#[inline]
fn exact(cell: &[u8], mut digits: i32) -> Option<i64> {
    let (sign, cell) = cell.strip_prefix(b"-").map_or((1, cell), |rest| (-1, rest));
    let (mut value, mut in_fraction) = (0i64, false);
    for &byte in cell {
        match byte {
            b'0'..=b'9' if in_fraction && digits < 0 => {}
            b'0'..=b'9' => {
                value = value.checked_mul(10)?.checked_add((byte - b'0').into())?;
                digits -= i32::from(in_fraction);
            }
            b'.' | b',' if !in_fraction => in_fraction = true,
            _ => return None,
        }
    }
    if cell.len() == usize::from(in_fraction) {
        return None;
    }
    let power = 10i64.checked_pow(digits.unsigned_abs())?;
    let scaled = if digits < 0 {
        value.checked_add(power / 2)? / power
    } else {
        value.checked_mul(power)?
    };
    Some(sign * scaled)
}

pub(crate) fn is_no_value(cell: &[u8]) -> bool {
    NO_VALUE.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a number's one mark could as well group thousands as start decimals, as in `1,234`.
pub(crate) fn is_ambiguous(cell: &[u8]) -> bool {
    let cell = cell.strip_prefix(b"-").unwrap_or(cell);
    let Some((whole, [b'.' | b',', rest @ ..])) = cell.split_at_checked(cell.len().wrapping_sub(4))
    else {
        return false;
    };
    matches!(whole, [b'1'..=b'9', ..] if whole.len() <= 3)
        && whole.iter().chain(rest).all(u8::is_ascii_digit)
}

/// The mark that a number uses before its decimals, if it has any.
pub(crate) fn decimal_mark(cell: &[u8]) -> Option<u8> {
    let mark = *cell.iter().rfind(|byte| matches!(byte, b'.' | b','))?;
    (cell.iter().filter(|&&byte| byte == mark).count() == 1).then_some(mark)
}

fn parse_local(cell: &[u8]) -> Option<f64> {
    let mut short = [0; 32];
    if let Some(short) = short.get_mut(..cell.len()) {
        for (to, &from) in short.iter_mut().zip(cell) {
            *to = if from == b',' { b'.' } else { from };
        }
        if let Ok(number) = fast_float2::parse(short) {
            return Some(number);
        }
    }
    fast_float2::parse(ungrouped(cell)?).ok()
}

/// A number with a decimal point, a plain minus and no marks between its thousands.
fn ungrouped(cell: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(cell).trim().replace('\u{2212}', "-");
    let (whole, fraction) = match decimal_mark(cell) {
        Some(mark) => text.rsplit_once(char::from(mark))?,
        None => (text.as_str(), ""),
    };
    // A byte that is not UTF-8 is Windows' no-break space between digits, but may be a minus before.
    let mut groups = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{fffd}']);
    let mut plain = groups.next().filter(|_| !whole.starts_with('\u{fffd}'))?.to_owned();
    for group in groups {
        plain.push_str(Some(group).filter(|group| group.len() == 3)?);
    }
    Some(format!("{plain}.{fraction}"))
}
