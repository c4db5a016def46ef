//! Looking in several back ends at once: for a list of devices, or for the first that answers.

use std::sync::Arc;

use super::driver::{Connection, Driver};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind, Purpose, Settings, name};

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
    /// Where to look by default. Stream Engine is left out: it is loaded only when asked for.
    pub const USUAL_PLACES: &[&str] = &["tobii", "hid", "serial", "gazepoint"];
}

/// Lists the devices that the sources with these `names` could read, and starts none of them.
/// The name `tobii` makes Tobii's library search the local network.
pub fn discover(names: &[impl AsRef<str>], settings: &Settings) -> Discovery {
    let mut found = Discovery::default();
    for name in names.iter().map(AsRef::as_ref) {
        match name::driver(name, Purpose::Live, settings).and_then(|mut driver| driver.list()) {
            Ok(devices) => found.devices.extend(devices),
            Err(problem) => found.notes.push((name.into(), problem)),
        }
    }
    found
}

/// The source `auto`.
pub struct Auto {
    drivers: Vec<Box<dyn Driver>>,
    nothing: Problem,
}

impl Auto {
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        // Tobii's search goes out on the network, so it needs some sign that the user wants it.
        let (names, looked, or_tobii) = match settings.tobii_library {
            Some(_) => (&["tobii", "hid", "gazepoint"][..], "Tobii, HID", ""),
            None => (&["hid", "gazepoint"][..], "HID", "--source tobii or "),
        };
        let remedy = format!(
            "Plug one in, or name yours with {or_tobii}--source serial:PORT; `tacit gaze devices` \
             says what each back end sees."
        );
        let message = format!("no {looked} or Gazepoint tracker was found");
        let drivers = names.iter().map(|name| name::driver(name, Purpose::Live, settings));
        let nothing = Problem::new(ProblemKind::NotFound, message, remedy);
        Ok(Self { drivers: drivers.collect::<Result<_, _>>()?, nothing })
    }

    fn first<T>(
        &mut self,
        mut attempt: impl FnMut(&mut dyn Driver) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        // A tracker that is there and cannot be used is better news than that none is there.
        let mut obstacle = None;
        for driver in &mut self.drivers {
            match attempt(&mut **driver) {
                Ok(found) => return Ok(found),
                Err(problem) if problem.kind() == ProblemKind::NotFound => {}
                Err(problem) => obstacle = obstacle.or(Some(problem)),
            }
        }
        Err(obstacle.unwrap_or_else(|| self.nothing.clone()))
    }
}

impl Driver for Auto {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        self.first(|driver| driver.list())
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        self.first(|driver| driver.connect(queue))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Driver for Option<ProblemKind> {
        fn list(&mut self) -> Result<Vec<Device>, Problem> {
            self.map_or(Ok(vec![Device::default()]), |kind| Err(Problem::new(kind, "", "")))
        }

        fn connect(&mut self, _: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
            Err(self.list().unwrap_err())
        }
    }

    #[test]
    fn auto_prefers_a_device_to_an_obstacle_and_an_obstacle_to_nothing() {
        use ProblemKind::{Denied, NotFound};
        let outcome = |first: Option<ProblemKind>, second: Option<ProblemKind>| {
            let mut auto = Auto::new(&Settings::default()).unwrap();
            assert_eq!(auto.drivers.len(), 2, "Tobii was not asked for");
            auto.drivers = vec![Box::new(first), Box::new(second)];
            auto.list().err().map(|problem| problem.kind())
        };
        assert_eq!(outcome(Some(Denied), None), None);
        assert_eq!(outcome(Some(NotFound), Some(Denied)), Some(Denied));
        assert_eq!(outcome(Some(NotFound), Some(NotFound)), Some(NotFound));
    }
}
