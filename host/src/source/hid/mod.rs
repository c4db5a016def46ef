//! USB HID eye trackers: any device on usage page 0x12.

mod bus;
mod descriptor;
mod session;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::driver::{Connection, Driver};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind};
#[cfg(any(test, fuzzing))]
pub use bus::Port;
use bus::{Bus, System};
pub use session::Session;

const DENIED_REMEDY: &str = if cfg!(windows) {
    "Allow eye trackers in Windows' privacy settings. Windows may keep the device to itself even \
     so: then use its maker's back end."
} else if cfg!(target_os = "macos") {
    "Allow this program under Privacy & Security, Input Monitoring."
} else {
    "Install the udev rule (`tacit gaze devices --udev-rule | sudo tee \
     /etc/udev/rules.d/70-tacit.rules`), then plug the tracker in again."
};

pub struct Hid {
    bus: Box<dyn Bus>,
    path: Option<String>,
}

impl Hid {
    pub fn new(path: Option<&str>) -> Self {
        Self { bus: Box::new(System), path: path.map(String::from) }
    }

    /// Opens each tracker in turn. If none opens, the first problem says why.
    fn sessions(&mut self, wanted: usize) -> Result<Vec<Session>, Problem> {
        let trackers = self.bus.trackers().map_err(|cause| {
            Problem::new(ProblemKind::Other, format!("cannot list HID devices: {cause}"), "")
        })?;
        let (mut sessions, mut obstacle) = (Vec::new(), None);
        for (path, device) in trackers {
            if sessions.len() < wanted && self.path.as_ref().is_none_or(|named| *named == path) {
                let port = self.bus.open(&path).map_err(|cause| cannot_open(&device, &cause));
                match port.and_then(|port| Session::new(port, device)) {
                    Ok(session) => sessions.push(session),
                    Err(problem) => obstacle = obstacle.or(Some(problem)),
                }
            }
        }
        if !sessions.is_empty() {
            return Ok(sessions);
        }
        Err(obstacle.unwrap_or_else(|| {
            let at = self.path.as_ref().map(|path| format!(" at {path}")).unwrap_or_default();
            let remedy = "Plug one in. A Tobii tracker is not one: use --source tobii.";
            Problem::new(ProblemKind::NotFound, format!("there is no HID eye tracker{at}"), remedy)
        }))
    }
}

fn cannot_open(device: &Device, cause: &str) -> Problem {
    // hidapi gives only text. The numbers cover a system whose messages are not in English.
    let signs = ["denied", "not permitted", "os error 13)", "0x00000005"];
    let (kind, remedy) = if signs.iter().any(|sign| cause.contains(sign)) {
        (ProblemKind::Denied, DENIED_REMEDY)
    } else {
        (ProblemKind::Other, "Close any other program that uses it, and plug it in again.")
    };
    Problem::new(kind, format!("cannot open {device}: {cause}"), remedy)
}

impl Driver for Hid {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        Ok(self.sessions(usize::MAX)?.iter().map(|session| session.device.clone()).collect())
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let mut session = self.sessions(1)?.swap_remove(0);
        session.start(queue)?;
        Ok(Box::new(session))
    }
}
