//! Parsers for the values of flags.

use tacit_host::recording::{TimeUnit, Units};

/// A number within limits, which NaN never is.
pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}

/// The same, in whole thousandths.
pub fn thousandths(least: f64, most: f64) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| Ok((within(least, most)(text)? * 1e3).round() as u32)
}

pub fn length(text: &str) -> Result<u32, String> {
    Ok(within(1.0, 1e6)(text)?.round() as u32)
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 1920x1080")?;
    Ok([length(width)?, length(height)?])
}

pub fn time_unit(text: &str) -> Result<TimeUnit, &'static str> {
    TimeUnit::named(text).ok_or("expected s, ms, us or ns")
}

pub fn units(text: &str) -> Result<Units, &'static str> {
    Units::named(text).ok_or("expected px, fraction, mm or deg")
}
