//! The columns of Gazepoint's and Pupil Labs' exports.

use tacit_files::Header;

use super::layout::{Eye, Eyes, Layout, Validity};
use super::units::Axes;
use super::{Format, Geometry, TimeUnit, Units};

const IN_CAMERA: &str = "positions are in the scene camera's picture, which moves with the head";

pub(super) fn recognise(header: &Header) -> Option<Layout> {
    gazepoint(header).or_else(|| pupil_core(header)).or_else(|| neon(header))
}

fn gazepoint(header: &Header) -> Option<Layout> {
    // The name holds the starting date, and TIMETICK is another column.
    let is_time = |key: &String| {
        key.strip_prefix("time").is_some_and(|date| date.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let time = header.keys().iter().position(is_time)?;
    let eye = |kind: &str| {
        let [x, y, valid] = ["X", "Y", "V"].map(|field| format!("{kind}POG{field}"));
        Some(Eye::find(header, &[&x], &[&y])?.valid_by(header.find(&[&valid]), Validity::Flag))
    };
    let raw = eye("B").map(Eyes::One).or_else(|| Eyes::either(eye("L"), eye("R")));
    let note = raw.is_none().then_some(
        "only Gazepoint's own fixation points are in the file; export BPOG for raw gaze",
    );
    let eyes = raw.or_else(|| eye("F").map(Eyes::One))?;
    let axes = Some(Axes::of(Units::Fractions));
    Some(Layout {
        note,
        ..Layout::new(Format::Gazepoint, time, Some(TimeUnit::Seconds), eyes, axes)
    })
}

fn pupil_core(header: &Header) -> Option<Layout> {
    let in_camera = Eye::find(header, &["norm_pos_x"], &["norm_pos_y"]);
    // A plain table may have `x_norm` too, with y downwards.
    let on_surface = || {
        header.find(&["gaze_timestamp", "on_surf", "on_srf"])?;
        Eye::find(header, &["x_norm"], &["y_norm"])
    };
    let time = header.find(&["gaze_timestamp", "timestamp"])?;
    let eye = in_camera.clone().or_else(on_surface)?;
    let eyes = Eyes::One(eye.valid_by(header.find(&["confidence"]), Validity::Confidence));
    let axes = Some(Axes::FRACTIONS_UPWARDS);
    let mut layout = Layout::new(Format::PupilCore, time, Some(TimeUnit::Seconds), eyes, axes);
    if in_camera.is_some() {
        layout.usual_geometry = Geometry::of_camera([1280, 720], [100.0, 56.0]);
        layout.note = Some(IN_CAMERA);
    }
    Some(layout)
}

fn neon(header: &Header) -> Option<Layout> {
    // Matched to the letter, since a plain table may have `timestamp_ns` and `gaze_x_px`.
    let time =
        header.names().iter().position(|name| name.eq_ignore_ascii_case("timestamp [ns]"))?;
    let layout = |eye: Eye, units| {
        let eyes = Eyes::One(eye);
        let layout = Layout::new(
            Format::PupilNeon,
            time,
            Some(TimeUnit::Nanoseconds),
            eyes,
            Some(Axes::of(units)),
        );
        Layout { names: header.find(&["recording id"]).into_iter().collect(), ..layout }
    };
    let [x, y] = ["x", "y"].map(|axis| format!("gaze position on surface {axis} [normalized]"));
    if let Some(eye) = Eye::find(header, &[&x], &[&y]) {
        return Some(layout(eye, Units::Fractions));
    }
    let eye = Eye::find(header, &["gaze x [px]"], &["gaze y [px]"])?;
    Some(Layout {
        usual_geometry: Geometry::of_camera([1600, 1200], [103.0, 77.0]),
        note: Some(IN_CAMERA),
        ..layout(eye.valid_by(header.find(&["worn"]), Validity::Flag), Units::Pixels)
    })
}
