//! The time of a row: a number, a date and time of day, or its place in an even series.

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use tacit_files::{Row, TextError, parse_scaled};

/// The other spellings that leave no doubt which number is the month.
const DATE_FORMATS: [&str; 3] =
    ["%Y/%m/%d %H:%M:%S%.f", "%d.%m.%Y %H:%M:%S%.f", "%Y-%m-%d %H:%M:%S%.f"];

#[derive(Clone, Copy)]
pub enum Clock {
    /// Numbers that become microseconds at this power of ten.
    Numbers {
        column: usize,
        digits: i32,
    },
    /// `10:00:01.250`, or the same after a date.
    Text(usize),
    Rate {
        step_us: f64,
    },
}

impl Clock {
    /// The microseconds of a row, which is the sample numbered `index` from 0.
    #[inline]
    pub fn read(self, row: Row, index: u64) -> Result<i64, TextError> {
        match self {
            Self::Numbers { column, digits } => row.scaled(column, digits)?.ok_or_else(|| {
                row.cell_error(column, "every sample needs a time; correct or remove the row")
            }),
            Self::Text(column) => read_text(row, column),
            Self::Rate { step_us } => Ok((index as f64 * step_us).round() as i64),
        }
    }
}

/// Counts on where times of day pass midnight.
#[derive(Default)]
pub struct Days {
    last_us: i64,
    passed_us: i64,
}

impl Days {
    pub fn count_on(&mut self, time_us: i64) -> i64 {
        const DAY_US: i64 = 86_400_000_000;
        const MAX_PAUSE_US: i64 = 3_600_000_000;
        let last_us = std::mem::replace(&mut self.last_us, time_us);
        if (0..MAX_PAUSE_US).contains(&time_us)
            && (DAY_US - MAX_PAUSE_US..DAY_US).contains(&last_us)
        {
            self.passed_us += DAY_US;
        }
        time_us + self.passed_us
    }
}

fn read_text(row: Row, column: usize) -> Result<i64, TextError> {
    let text = String::from_utf8_lossy(row.bytes(column));
    since_midnight(&text).or_else(|| since_1970(&text)).ok_or_else(|| {
        let problem = "it is not a real date and time such as 2024-01-31 10:00:01.250; correct it";
        row.cell_error(column, problem)
    })
}

/// The hours may pass 23, as on a stopwatch.
fn since_midnight(text: &str) -> Option<i64> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let hours = i64::from(hours.parse::<u16>().ok()?);
    let minutes = minutes.parse::<i64>().ok().filter(|minutes| (0..60).contains(minutes))?;
    let micros = parse_scaled(seconds.as_bytes(), 6).filter(|us| (0..61_000_000).contains(us))?;
    Some((hours * 60 + minutes) * 60_000_000 + micros)
}

fn since_1970(text: &str) -> Option<i64> {
    let (datetime, offset) = match Pieces::parse(text) {
        Ok(iso) => (iso.date().to_datetime(iso.time()?), iso.to_numeric_offset()),
        Err(_) => {
            let text = text.replace(',', ".");
            (DATE_FORMATS.iter().find_map(|format| DateTime::strptime(format, &text).ok())?, None)
        }
    };
    Some(offset.unwrap_or(Offset::UTC).to_timestamp(datetime).ok()?.as_microsecond())
}
