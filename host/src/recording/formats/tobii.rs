//! The columns of Tobii Pro Lab, Tobii Studio and dumps of Tobii's SDKs.

use tacit_files::Header;

use crate::recording::table::{
    Eye, Eyes, Layout, Resolution, SampleRows, Validity, find_all, find_with_unit,
};
use crate::recording::{Format, TimeUnit, Units};

/// The endings of gaze columns, best first. The same name comes with several, so they must match.
const SPACES: [(&str, Units); 7] = [
    ("DACS px", Units::Pixels),
    ("ADCS px", Units::Pixels),
    ("", Units::Pixels),
    ("px", Units::Pixels),
    ("DACS mm", Units::Millimetres),
    ("MCS px", Units::Pixels),
    ("MCS norm", Units::Fractions),
];

pub fn recognise(header: &Header) -> Option<Layout> {
    pro_lab_or_studio_3(header)
        .or_else(|| early_studio(header))
        .or_else(|| pro_sdk(header))
        .or_else(|| analytics_sdk(header))
}

/// The two differ in the spaces within their names, which matching ignores.
fn pro_lab_or_studio_3(header: &Header) -> Option<Layout> {
    let clocks = ["recordingtimestamp", "eyetrackertimestamp", "computertimestamp"];
    let (time, time_unit) = find_with_unit(header, &clocks, TimeUnit::named)?;
    let [left_valid, right_valid] =
        ["Validity left", "Validity right"].map(|name| header.find(&[name]));
    let (eyes, space, units) = SPACES.iter().find_map(|&(space, units)| {
        let eye = |side: &str| {
            let [x, y] = ["X", "Y"].map(|axis| format!("Gaze point {side} {axis} {space}"));
            Eye::find(header, &x, &y)
        };
        let valid = |eye: Eye, column| eye.valid_by(column, Validity::TobiiCode);
        // One eye's validity alone says nothing of a point that the other may have given.
        let both = eye("").map(|eye| match right_valid {
            Some(right) => eye.valid_by(left_valid, Validity::EitherTobiiCode(right)).into(),
            None => eye.into(),
        });
        let each = || {
            let left = eye("left").map(|eye| valid(eye, left_valid));
            Eyes::either(left, eye("right").map(|eye| valid(eye, right_valid)))
        };
        Some((both.or_else(each)?, space, units))
    })?;

    // A table of someone's own may well have `recording_timestamp` and `gaze_point_x`.
    let has_own_column = left_valid.or(right_valid).or(header.find(&["Sensor"])).is_some();
    if matches!(space, "" | "px") && !has_own_column && header.names()[time].contains('_') {
        return None;
    }
    let is_studio = space.starts_with("ADCS") || header.names()[time] == "RecordingTimestamp";
    let format = if is_studio { Format::TobiiStudio } else { Format::TobiiProLab };
    // Other programs use these names too, and not always for pixels.
    let units = (!space.is_empty()).then_some(units);
    let mut layout = Layout::new(format, (time, time_unit), eyes, units);
    let validity: Vec<usize> = left_valid.into_iter().chain(right_valid).collect();
    let events = ["Event", "StudioEvent", "MouseEvent", "KeyPressEvent", "ExternalEvent"];
    layout.samples = match header.find(&["Sensor"]) {
        Some(sensor) => SampleRows::Marked(sensor, b"eyetracker"),
        None if validity.is_empty() => SampleRows::Blank(find_all(header, &events)),
        None => SampleRows::Filled(validity),
    };
    let side = |stem| find_with_unit(header, &[stem], Units::named).map(|(column, _)| column);
    layout.resolution =
        match side("recordingresolutionwidth").zip(side("recordingresolutionheight")) {
            Some((width, height)) => Some(Resolution::Columns { width, height }),
            None => header.find(&["RecordingResolution"]).map(Resolution::Text),
        };
    layout.note = space.starts_with("MCS").then_some(
        "positions are on the stimulus, not the screen; export the DACS px columns for the screen",
    );
    Some(layout)
}

fn early_studio(header: &Header) -> Option<Layout> {
    let eye = |side: &str| {
        let [x, y, valid] =
            ["GazePointX", "GazePointY", "Validity"].map(|name| format!("{name}{side}"));
        Some(
            Eye::find(header, &x, &y)?.valid_by(Some(header.find(&[&valid])?), Validity::BitOrCode),
        )
    };
    let (time, eyes) = (header.find(&["Timestamp"])?, Eyes::either(eye("Left"), eye("Right"))?);
    // Scripts for PsychoPy borrow these names, with a capital S, and use their window's units.
    let units = (header.names()[time] != "TimeStamp").then_some(Units::Pixels);
    let time = (time, Some(TimeUnit::Milliseconds));
    let mut layout = Layout::new(Format::TobiiStudio, time, eyes, units);
    layout.samples = SampleRows::Filled(find_all(header, &["ValidityLeft", "ValidityRight"]));
    if let [name, width, height] =
        find_all(header, &["StimuliName", "MediaWidth", "MediaHeight"])[..]
    {
        layout.resolution = Some(Resolution::Media { name, width, height });
    }
    Some(layout)
}

fn pro_sdk(header: &Header) -> Option<Layout> {
    let eye = |side: &str| {
        let point = format!("{side}_gaze_point_on_display_area");
        let pair = header.find(&[&point]).map(|x| Eye::new(x, None));
        let eye =
            pair.or_else(|| Eye::find(header, &format!("{point}_x"), &format!("{point}_y")))?;
        let valid = ["validity", "valid"].map(|word| format!("{side}_gaze_point_{word}"));
        Some(eye.valid_by(header.find(&[&valid[0], &valid[1]]), Validity::Flag))
    };
    // The device's clock is the steadier, and the system's is often rounded by the script.
    let clocks = ["devicetimestamp", "systemtimestamp", "timestamp", "time"];
    let time = find_with_unit(header, &clocks, TimeUnit::named)?;
    let eyes = Eyes::either(eye("left"), eye("right"))?;
    Some(Layout::new(Format::TobiiSdk, time, eyes, Units::Fractions))
}

fn analytics_sdk(header: &Header) -> Option<Layout> {
    let eye = |side: &str| {
        let [x, y, valid] =
            ["GazePos2dx", "GazePos2dy", "Validity"].map(|name| format!("{side}{name}"));
        Some(Eye::find(header, &x, &y)?.valid_by(header.find(&[&valid]), Validity::TobiiCode))
    };
    let time = find_with_unit(header, &["time", "timestamp", "reltimestamp"], TimeUnit::named)?;
    let eyes = Eyes::either(eye("L"), eye("R"))?;
    Some(Layout::new(Format::TobiiSdk, time, eyes, Units::Fractions))
}
