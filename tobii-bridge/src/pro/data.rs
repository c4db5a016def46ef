//! What a tracker reports, in one form for every version of the SDK.

use super::abi;
use crate::Error;
use crate::library::measured;

/// Something that a subscribed tracker reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// One sample of both eyes.
    Gaze(Gaze),
    /// The tracker has gone. The SDK keeps trying to reach it.
    ConnectionLost,
    /// The tracker is back.
    ConnectionRestored,
    /// Some program began to calibrate the tracker.
    CalibrationStarted,
    /// That program has finished.
    CalibrationEnded,
    /// The tracker has a new calibration.
    CalibrationChanged,
    /// The tracker was set up for another screen: read its display area again.
    DisplayAreaChanged,
    /// The stream failed. A tracker that needs a licence says so here, with
    /// [`ErrorKind::Licence`](crate::ErrorKind::Licence), and sends no gaze.
    StreamError(Error),
    /// The tracker has new faults, which the text lists between commas.
    Faults(String),
    /// The tracker has new warnings, listed in the same way.
    Warnings(String),
    /// The SDK's buffer for the named stream was full, so samples were lost. Only 2.x says so.
    BufferOverflow(String),
}

/// One sample of both eyes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gaze {
    /// The user's left eye.
    pub left: Eye,
    /// The user's right eye.
    pub right: Eye,
    /// Microseconds on the tracker's clock.
    pub device_time_us: i64,
    /// Microseconds on the clock of [`Sdk::system_time_us`](super::Sdk::system_time_us).
    pub system_time_us: i64,
}

/// What was measured of one eye. A value that is present is finite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Where it looks: (0, 0) is the top left of the display area and (1, 1) the bottom right.
    pub point: Option<[f32; 2]>,
    /// The same point in millimetres from the tracker.
    pub point_mm: Option<[f32; 3]>,
    /// The pupil's diameter in millimetres.
    pub pupil_mm: Option<f32>,
    /// Where the eye is, in millimetres from the tracker.
    pub origin_mm: Option<[f32; 3]>,
}

/// The screen that a tracker was set up for, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DisplayArea {
    /// The screen's width.
    pub width_mm: f32,
    /// The screen's height.
    pub height_mm: f32,
    /// From the tracker: the top left, top right, bottom right and bottom left corners.
    pub corners_mm: [[f32; 3]; 4],
}

impl Gaze {
    /// The mean point of the eyes that were seen.
    pub fn point(&self) -> Option<[f32; 2]> {
        match (self.left.point, self.right.point) {
            (Some(left), Some(right)) => Some([0, 1].map(|axis| left[axis].midpoint(right[axis]))),
            (left, right) => left.or(right),
        }
    }
}

pub(super) fn gaze<const TRACK_BOX: usize>(raw: &abi::Gaze<TRACK_BOX>) -> Gaze {
    let eye = |raw: &abi::Eye<TRACK_BOX>| Eye {
        point: measured(raw.on_display, raw.point_validity),
        point_mm: measured(raw.in_space, raw.point_validity),
        pupil_mm: measured([raw.pupil], raw.pupil_validity).map(|[diameter]| diameter),
        origin_mm: measured(raw.origin, raw.origin_validity),
    };
    Gaze {
        left: eye(&raw.left),
        right: eye(&raw.right),
        device_time_us: raw.device_time,
        system_time_us: raw.system_time,
    }
}

pub(super) fn notification(kind: i32, major: i32, text: impl FnOnce() -> String) -> Option<Event> {
    Some(match (kind, major) {
        (0, _) => Event::ConnectionLost,
        (1, _) => Event::ConnectionRestored,
        (2, _) => Event::CalibrationStarted,
        (3, _) => Event::CalibrationEnded,
        (4, _) => Event::CalibrationChanged,
        (6, 1) | (5, 2) => Event::DisplayAreaChanged,
        (9, 1) | (8, 2) => Event::Faults(text()),
        (10, 1) | (9, 2) => Event::Warnings(text()),
        (10, 2) => Event::BufferOverflow(text()),
        _ => return None,
    })
}
