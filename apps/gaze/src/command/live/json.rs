//! What a source reports, as JSON.

use serde_json::{Value, json};
use tacit_core::gaze::{Point, Screen};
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

pub fn place(point: Option<Point>, screen: Screen) -> Value {
    let (x, y) = point.map(Point::to_fractions).unzip();
    let (x_px, y_px) = point.map(|point| screen.pixels_of(point)).unzip();
    let round = |value: Option<f64>, scale: f64| value.map(|it| (it * scale).round() / scale);
    json!({ "x": round(x, 1e4), "y": round(y, 1e4), "x_px": round(x_px, 1e2), "y_px": round(y_px, 1e2) })
}
