//! SMI's samples, as text from the IDF Converter or as BeGaze's raw data.

use tacit_files::Header;

use crate::recording::table::{Eye, Eyes, Layout, SampleRows, Validity};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    let layout = converted_idf(header).or_else(|| raw_data(header))?;
    Some(Layout { has_loss_marks: true, has_whole_rows: true, ..layout })
}

fn converted_idf(header: &Header) -> Option<Layout> {
    let time = (header.find(&["Time"])?, Some(TimeUnit::Microseconds));
    let eye = |side: &str| {
        let eye = Eye::find(header, &format!("{side} POR X [px]"), &format!("{side} POR Y [px]"))?;
        Some(eye.valid_by(header.find(&[&format!("{side} Event Info")]), Validity::Movement))
    };
    let eyes = Eyes::either(eye("L"), eye("R")).or_else(|| eye("B").map(Eyes::from))?;
    let kind = header.find(&["Type"])?;
    Some(Layout {
        samples: SampleRows::Unmarked(kind, b"msg"),
        messages: Some(header.find(&["Trial"]).unwrap_or(kind) + 1),
        ..Layout::new(Format::Smi, time, eyes, Units::Pixels)
    })
}

fn raw_data(header: &Header) -> Option<Layout> {
    let time = (header.find(&["RecordingTime [ms]"])?, Some(TimeUnit::Milliseconds));
    let category = header.find(&[
        "Category Right",
        "Category Left",
        "Category Binocular",
        "Category Group",
    ])?;
    let eye = |side: &str| {
        let [x, y] = ["X", "Y"].map(|axis| format!("Point of Regard {side} {axis} [px]"));
        let movement = header.find(&[&format!("Category {side}")]);
        Some(Eye::find(header, &x, &y)?.valid_by(movement, Validity::Movement))
    };
    let eyes =
        eye("Binocular").map(Eyes::from).or_else(|| Eyes::either(eye("Left"), eye("Right")))?;
    let samples = match header.find(&["Category Group"]) {
        Some(group) => SampleRows::Marked(group, b"eye"),
        None => SampleRows::Unmarked(category, b"separator"),
    };
    Some(Layout { samples, ..Layout::new(Format::Smi, time, eyes, Units::Pixels) })
}
