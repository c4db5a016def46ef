//! The source `auto`: the first of several back ends to answer.

use std::sync::Arc;

use super::driver::{Connection, Driver};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind, Settings, gazepoint::Gazepoint, hid::Hid, tobii::Tobii};

pub struct Auto {
    drivers: Vec<Box<dyn Driver>>,
    nothing: Problem,
}

impl Auto {
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        let mut drivers: Vec<Box<dyn Driver>> =
            vec![Box::new(Hid::new(None)), Box::new(Gazepoint::new(&settings.gazepoint_address)?)];
        let (mut looked, mut or_tobii) = ("HID", "--source tobii or ");
        // Tobii's search goes out on the network, so it needs some sign that the user wants it.
        if settings.tobii_library.is_some() {
            drivers.insert(0, Box::new(Tobii::new(None, settings)?));
            (looked, or_tobii) = ("Tobii, HID", "");
        }
        let remedy = format!(
            "Plug one in, or name yours with {or_tobii}--source serial:PORT; `tacit gaze devices` \
             says what each back end sees."
        );
        let message = format!("no {looked} or Gazepoint tracker was found");
        Ok(Self { drivers, nothing: Problem::new(ProblemKind::NotFound, message, remedy) })
    }

    fn first<T>(
        &mut self,
        mut attempt: impl FnMut(&mut dyn Driver) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        // Why a tracker that is there cannot be used matters more than that others are absent.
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
