//! The exports of Pupil Labs' Core, Invisible and Neon.

use tacit_files::Header;

use crate::recording::table::{Eye, Layout, MIN_CONFIDENCE, Validity};
use crate::recording::units::Axes;
use crate::recording::{Format, Geometry, Origin, TimeUnit, Units};

const IN_CAMERA: &str = "positions are in the scene camera's picture, which moves with the head";

pub fn recognise(header: &Header) -> Option<Layout> {
    core(header).or_else(|| neon(header))
}

fn core(header: &Header) -> Option<Layout> {
    // `pupil_positions.csv` has the same names for the pupil's place in the eye camera.
    let is_gaze = header.find(&["ellipse_center_x"]).is_none();
    let in_camera = Eye::find(header, "norm_pos_x", "norm_pos_y").filter(|_| is_gaze);
    // A plain table may have `x_norm` too, with y downwards.
    let on_surface = || {
        header
            .find(&["on_surf", "on_srf"])
            .or(header.find(&["gaze_timestamp"]).and(header.find(&["confidence"])))?;
        Eye::find(header, "x_norm", "y_norm")
    };
    let time = (header.find(&["gaze_timestamp", "timestamp"])?, Some(TimeUnit::Seconds));
    let eye = in_camera.clone().or_else(on_surface)?;
    let eye = eye.valid_by(header.find(&["confidence"]), Validity::Confidence(MIN_CONFIDENCE));
    let mut layout = Layout::new(Format::PupilCore, time, eye, None);
    layout.axes = Some(Axes::of(Units::Fractions).with(Some(Origin::BottomLeft), None));
    if in_camera.is_some() {
        layout.usual_geometry = Geometry::of_camera([1280, 720], [100.0, 56.0]);
        layout.note = Some(IN_CAMERA);
    }
    Some(layout)
}

fn neon(header: &Header) -> Option<Layout> {
    // Matched to the letter, since a plain table may have `timestamp_ns` and `gaze_x_px`.
    let is_spelt = |column: usize| header.names()[column].ends_with("[ns]");
    let has_own_column = header.find(&["worn", "section id", "blink id"]).is_some();
    let time = header.find(&["timestamp [ns]"]).filter(|&time| has_own_column || is_spelt(time))?;
    let layout = |eye: Eye, units| {
        let eye = eye.valid_by(header.find(&["worn"]), Validity::Flag);
        let eye = eye.valid_by(header.find(&["blink id"]), Validity::BlinkId);
        Layout::new(Format::PupilNeon, (time, Some(TimeUnit::Nanoseconds)), eye, units)
    };
    let [x, y] = ["x", "y"].map(|axis| format!("gaze position on surface {axis} [normalized]"));
    if let Some(eye) = Eye::find(header, &x, &y) {
        return Some(layout(eye, Units::Fractions));
    }
    Some(Layout {
        usual_geometry: Geometry::of_camera([1600, 1200], [103.0, 77.0]),
        note: Some(IN_CAMERA),
        ..layout(Eye::find(header, "gaze x [px]", "gaze y [px]")?, Units::Pixels)
    })
}
