//! Parsers for the numbers that flags take.

use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

/// A whole number whose digits underscores may group, or else the `advice`.
fn digits<T>(text: &str, advice: &'static str) -> Result<T, &'static str>
where
    T: FromStr<Err = ParseIntError>,
{
    text.trim().replace('_', "").parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "give a smaller number",
        _ => advice,
    })
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    digits(text, "give a whole number from 0 up")
}

/// A whole number within limits.
pub fn between<T>(min: T, max: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display + Copy,
{
    move |text| {
        let number = whole(text).ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("give a whole number from {min} to {max}"))
    }
}

/// A count from 1 up, with no upper limit.
pub fn count<T>(text: &str) -> Result<T, &'static str>
where
    T: FromStr<Err = ParseIntError> + PartialOrd + From<u8>,
{
    let advice = "give a whole number from 1 up";
    Some(digits(text, advice)?).filter(|number| *number >= T::from(1)).ok_or(advice)
}

/// A number within limits, which NaN never is.
pub fn within(min: f64, max: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("give a number from {min} to {max}"))
    }
}

/// The same, in whole thousandths.
pub fn thousandths(min: f64, max: f64) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| Ok((within(min, max)(text)? * 1e3).round() as u32)
}

/// A length of time in seconds, up to four months.
pub fn seconds(text: &str) -> Result<f64, String> {
    within(0.001, 1e7)(text)
}

/// A wait in milliseconds, up to ten minutes.
pub fn pause_ms(text: &str) -> Result<u64, String> {
    between(0, 600_000)(text)
}

pub fn length(text: &str) -> Result<u32, String> {
    Ok(within(1.0, 1e6)(text)?.round() as u32)
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("give WIDTHxHEIGHT, such as 1920x1080")?;
    Ok([length(width)?, length(height)?])
}
