//! From a source's name to its driver.

use super::auto::Auto;
use super::driver::Driver;
use super::file::File;
use super::gazepoint::Gazepoint;
use super::hid::Hid;
use super::lsl::Lsl;
use super::name::bad_name;
use super::serial::Serial;
use super::tobii::Tobii;
use super::{Problem, Purpose, Settings};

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
        ("lsl", _) => Box::new(Lsl::new(rest, settings)?),
        ("serial", _) => Box::new(Serial::new(rest)?),
        ("gazepoint", _) => Box::new(Gazepoint::new(place.unwrap_or(&settings.gazepoint_address))?),
        _ => {
            let remedy = "Use auto, tobii, stream-engine, hid, serial:PORT, gazepoint:HOST, \
                          lsl:NAME or file:PATH.";
            return Err(bad_name(format!("{name:?} is not the name of a source"), remedy));
        }
    })
}

#[cfg(feature = "stream-engine")]
use super::stream_engine::driver as stream_engine;

#[cfg(not(feature = "stream-engine"))]
fn stream_engine(_: Option<&str>, _: Purpose, _: &Settings) -> Result<Box<dyn Driver>, Problem> {
    let remedy = "Read its licence, then build with tacit-host's feature stream-engine.";
    Err(Problem::new(
        super::ProblemKind::Library,
        "this program was built without Stream Engine",
        remedy,
    ))
}
