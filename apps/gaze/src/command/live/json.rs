//! What a source reports, as JSON.

use serde_json::{Value, json};
use tacit_host::source::{Device, Problem};

pub fn device(device: &Device) -> Value {
    json!({
        "source": device.source,
        "name": device.name,
        "serial_number": device.serial_number,
        "rate_hz": device.rate_hz,
        "screen_px": device.screen_px,
        "screen_mm": device.screen_mm,
    })
}

pub fn problem(problem: &Problem) -> Value {
    json!({ "kind": problem.kind().name(), "message": problem.message(), "remedy": problem.remedy() })
}
