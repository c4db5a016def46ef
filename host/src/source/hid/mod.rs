//! USB HID eye trackers: any device on usage page 0x12.

mod bus;
mod denial;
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
use bus::{Bus, Listing, System};
use denial::denial;
pub use session::Session;

const TOBII_VENDOR_ID: u16 = 0x2104;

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
        for Listing { path, vendor_id, device } in trackers {
            // Tobii's Windows driver adds a HID device, which desktop programs are denied.
            let is_tobii =
                vendor_id == TOBII_VENDOR_ID || device.name.to_lowercase().contains("tobii");
            let is_meant = self.path.as_ref().map_or(!is_tobii, |named| *named == path);
            if sessions.len() < wanted && is_meant {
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
            let remedy = "Plug one in. For a Tobii tracker, use --source tobii.";
            Problem::new(ProblemKind::NotFound, format!("there is no HID eye tracker{at}"), remedy)
        }))
    }
}

fn cannot_open(device: &Device, cause: &str) -> Problem {
    denial(device, cause).unwrap_or_else(|| {
        let remedy = "Close any other program that uses it, and plug it in again.";
        Problem::new(ProblemKind::Other, format!("cannot open {device}: {cause}"), remedy)
    })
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
