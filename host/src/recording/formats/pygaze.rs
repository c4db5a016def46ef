//! The logs that PyGaze, and so OpenSesame, writes for Tobii trackers.

use tacit_files::Header;

use crate::recording::table::{Eye, Eyes, Layout, SampleRows, Validity, find_all};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    let (time, event) = (header.find(&["TimeStamp"])?, header.find(&["Event"])?);
    // The older log has Tobii's codes, and lists its messages after each block of samples.
    let is_current = header.find(&["PupilValidityLeft"]).is_some();
    if !is_current && (header.names()[time] != "TimeStamp" || header.find(&["EventKey"]).is_some())
    {
        return None;
    }
    let validity = if is_current { Validity::Bit } else { Validity::BitOrCode };
    let eye = |side: &str| {
        let eye = Eye::find(header, &format!("GazePointX{side}"), &format!("GazePointY{side}"))?;
        Some(eye.valid_by(Some(header.find(&[&format!("Validity{side}")])?), validity))
    };
    let eyes = Eyes(vec![eye("Left")?, eye("Right")?]);
    // PsychoPy scripts write the older log too, in their window's units.
    let units = is_current.then_some(Units::Pixels);
    Some(Layout {
        has_loss_marks: true,
        samples: SampleRows::Filled(find_all(header, &["ValidityLeft", "ValidityRight"])),
        messages: is_current.then_some(event),
        has_whole_rows: true,
        header_begins_block: !is_current,
        ..Layout::new(Format::PyGaze, (time, Some(TimeUnit::Milliseconds)), eyes, units)
    })
}
