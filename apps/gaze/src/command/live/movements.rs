//! The eye movements of a live stream, in words and as JSON.

use serde_json::{Value, json};
use tacit_core::gaze::{EyeMovement, EyeMovementKind, Screen};

use super::json;
use crate::command::recorded::events::row;

/// The fields of `tacit gaze events`, but with places in fractions and in pixels, as a sample's are.
pub fn fields(movement: &EyeMovement, screen: Screen) -> Value {
    let mut fields = row(movement, screen);
    let to = movement.to.filter(|_| !fields["to_x"].is_null());
    for (prefix, point) in [("", movement.from), ("to_", to)] {
        let place = json::place(point, screen);
        for name in ["x", "y", "x_px", "y_px"] {
            fields[format!("{prefix}{name}")] = json!(place[name]);
        }
    }
    fields
}

pub fn describe(movement: &EyeMovement) -> String {
    let (name, ms) = (movement.kind.name(), movement.duration_us() / 1000);
    let Some((x, y)) = movement.to.map(|point| point.to_fractions()) else {
        return format!("{name} of {ms} ms");
    };
    if movement.kind == EyeMovementKind::Fixation {
        return format!("{name} of {ms} ms at {x:.3}, {y:.3}");
    }
    let (amplitude, peak) =
        (f64::from(movement.amplitude_mdeg) / 1e3, movement.peak_mdeg_per_s / 1000);
    format!("{name} of {ms} ms to {x:.3}, {y:.3}: {amplitude:.1}° at up to {peak}°/s")
}
