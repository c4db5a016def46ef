//! Tells a device that the system withholds from one that has failed.
//!
//! Windows lets a withheld device be opened, and denies only its reports. So any call may be the
//! first to show it.

use crate::source::{Device, Problem, ProblemKind};

pub const DENIED_REMEDY: &str = if cfg!(windows) {
    "Allow eye trackers in Windows' privacy settings. Windows may keep the device to itself even \
     so: then use its maker's back end."
} else if cfg!(target_os = "macos") {
    "Allow this program under Privacy & Security, Input Monitoring."
} else {
    "Install the udev rule (`tacit gaze devices --udev-rule | sudo tee \
     /etc/udev/rules.d/70-tacit.rules`), then plug the tracker in again."
};

/// The problem, if the `cause` of a failed call is a denial. hidapi often gives only text.
pub fn denial(device: &Device, cause: &str) -> Option<Problem> {
    let signs = ["denied", "not permitted", "os error 13)", "0x00000005"];
    let message = format!("cannot open {device}: {cause}");
    let is_denied = signs.iter().any(|sign| cause.contains(sign));
    is_denied.then(|| Problem::new(ProblemKind::Denied, message, DENIED_REMEDY))
}
