//! Lists the devices of several back ends.

use super::{Device, Problem, Purpose, Settings, back_ends};

/// What [`discover`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Discovery {
    /// The trackers, and the serial ports that may have one behind them.
    pub devices: Vec<Device>,
    /// Each name that found nothing, and why.
    pub notes: Vec<(String, Problem)>,
}

impl Discovery {
    /// Where to look by default. Stream Engine and LSL are left out: they are loaded only when asked for.
    pub const USUAL_PLACES: &[&str] = &["tobii", "hid", "serial", "gazepoint"];
}

/// Lists the devices that the sources with these `names` could read, and starts none of them.
/// The name `tobii` makes Tobii's library search the local network.
pub fn discover(names: &[impl AsRef<str>], settings: &Settings) -> Discovery {
    let mut found = Discovery::default();
    for name in names.iter().map(AsRef::as_ref) {
        match back_ends::driver(name, Purpose::Live, settings).and_then(|mut driver| driver.list())
        {
            Ok(devices) => found.devices.extend(devices),
            Err(problem) => found.notes.push((name.into(), problem)),
        }
    }
    found
}
