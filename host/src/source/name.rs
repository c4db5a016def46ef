//! From a source's name to its driver.

use std::ops::RangeInclusive;

use super::discovery::Auto;
use super::driver::Driver;
use super::file::File;
use super::gazepoint::Gazepoint;
use super::hid::Hid;
use super::serial::Serial;
use super::tobii::Tobii;
use super::{Problem, ProblemKind, Purpose, Settings};

pub fn driver(
    name: &str,
    purpose: Purpose,
    settings: &Settings,
) -> Result<Box<dyn Driver>, Problem> {
    let (kind, rest) = name.trim().split_once(':').unwrap_or((name.trim(), ""));
    let place = Some(rest).filter(|rest| !rest.is_empty());
    Ok(match (kind.to_ascii_lowercase().as_str(), place) {
        ("auto", None) => Box::new(Auto::new(settings)?),
        ("tobii", _) => Box::new(Tobii::new(place, settings)?),
        ("stream-engine", _) => stream_engine(place, purpose, settings)?,
        ("file", _) => Box::new(File::new(rest)?),
        ("hid", _) => Box::new(Hid::new(place)),
        ("serial", _) => Box::new(Serial::new(rest)?),
        ("gazepoint", _) => Box::new(Gazepoint::new(place.unwrap_or(&settings.gazepoint_address))?),
        _ => {
            let remedy = "Use auto, tobii, stream-engine, hid, serial:PORT, gazepoint:HOST or \
                          file:PATH.";
            return Err(bad_name(format!("{name:?} is not the name of a source"), remedy));
        }
    })
}

#[cfg(feature = "stream-engine")]
use super::stream_engine::driver as stream_engine;

#[cfg(not(feature = "stream-engine"))]
fn stream_engine(_: Option<&str>, _: Purpose, _: &Settings) -> Result<Box<dyn Driver>, Problem> {
    let remedy = "Read its licence, then build with tacit-host's feature stream-engine.";
    Err(Problem::new(ProblemKind::Library, "this program was built without Stream Engine", remedy))
}

pub fn bad_name(message: String, remedy: impl Into<String>) -> Problem {
    Problem::new(ProblemKind::BadName, message, remedy)
}

/// One `key=value` after a comma.
pub struct NameOption<'a> {
    pub key: String,
    pub value: &'a str,
}

/// Splits `PLACE,key=value,...`. Options are taken from the end, so the place may hold commas.
pub fn split_options(mut text: &str) -> (&str, Vec<NameOption<'_>>) {
    let mut options = Vec::new();
    while let Some((place, option)) = text.rsplit_once(',')
        && let Some((key, value)) = option.trim().split_once('=')
        && key.bytes().all(|letter| letter.is_ascii_alphabetic())
    {
        options.push(NameOption { key: key.to_ascii_lowercase(), value });
        text = place;
    }
    options.reverse();
    (text, options)
}

impl NameOption<'_> {
    pub fn refuse(&self, remedy: impl Into<String>) -> Problem {
        bad_name(format!("the source's option {}={} is not valid", self.key, self.value), remedy)
    }

    pub fn whole_number(&self, range: RangeInclusive<usize>) -> Result<usize, Problem> {
        self.value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.refuse(format!("Give a whole number from {} to {}.", range.start(), range.end()))
        })
    }
}
