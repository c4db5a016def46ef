//! Gazepoint's `all_gaze.csv`, and the same fields as PyGaze logs them.

use tacit_files::Header;

use crate::recording::table::{Eye, Eyes, Layout, Validity};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    // The name holds the starting date, and TIMETICK is another column.
    let is_time = |key: &String| {
        key.strip_prefix("time").is_some_and(|date| date.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let time = (header.keys().iter().position(is_time)?, Some(TimeUnit::Seconds));
    let eye = |kind: &str| {
        let [x, y, valid] = ["X", "Y", "V"].map(|field| format!("{kind}POG{field}"));
        Some(Eye::find(header, &x, &y)?.valid_by(header.find(&[&valid]), Validity::Flag))
    };
    let raw = eye("B").map(Eyes::from).or_else(|| Eyes::either(eye("L"), eye("R")));
    let note = raw.is_none().then_some(
        "only Gazepoint's own fixation points are in the file; export BPOG for raw gaze",
    );
    let eyes = raw.or_else(|| eye("F").map(Eyes::from))?;
    Some(Layout { note, ..Layout::new(Format::Gazepoint, time, eyes, Units::Fractions) })
}
