//! Times written as on a clock: `10:00:01.250`, or with an ISO 8601 date and zone around that.

use tacit_files::{Row, TextError, parse_scaled};

/// Microseconds since midnight, or since 1970 if there is a date.
pub(super) fn read(row: Row, column: usize) -> Result<i64, TextError> {
    parse(row.text(column)?).ok_or_else(|| {
        row.cell_error(column, "it is not a time such as 2024-01-31 10:00:01.250; correct it")
    })
}

fn parse(text: &str) -> Option<i64> {
    let (days, time) = match text.split_once(['T', ' ']) {
        Some((date, time)) => (days_since_1970(date)?, time),
        None => (0, text),
    };
    let (time, zone) = time.split_at(time.find(['Z', '+', '-']).unwrap_or(time.len()));
    let (hours, rest) = time.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let minutes =
        (days * 24 + up_to(hours, 9999)?) * 60 + up_to(minutes, 59)? - zone_minutes(zone)?;
    let micros = parse_scaled(seconds.as_bytes(), 6).filter(|us| (0..61_000_000).contains(us))?;
    Some(minutes * 60_000_000 + micros)
}

fn zone_minutes(zone: &str) -> Option<i64> {
    if matches!(zone, "" | "Z") {
        return Some(0);
    }
    let digits = format!("{:0<4}", zone[1..].replace(':', ""));
    let (hours, minutes) = digits.split_at_checked(2)?;
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    Some(sign * (up_to(hours, 23)? * 60 + up_to(minutes, 59)?))
}

fn days_since_1970(date: &str) -> Option<i64> {
    let (year, rest) = date.split_once('-').filter(|(year, _)| year.len() == 4)?;
    let (month, day) = rest.split_once('-')?;
    let (year, month, day) = (up_to(year, 9999)?, up_to(month, 12)?, up_to(day, 31)?);
    // Years start in March, so that a leap day is the last.
    let (year, months) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * months + 2) / 5 + day;
    (month > 0 && day > 0).then_some(days - 719_469)
}

fn up_to(digits: &str, most: i64) -> Option<i64> {
    digits.parse().ok().filter(|number| (0..=most).contains(number))
}
