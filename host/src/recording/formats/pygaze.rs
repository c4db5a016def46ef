//! The logs that PyGaze, and so OpenSesame, writes for Tobii trackers.

use tacit_files::Header;

use super::tobii::studio_eye;
use crate::recording::table::{Eyes, Layout, SampleRows, Validity, find_all};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    let (time, event) = (header.find(&["TimeStamp"])?, header.find(&["Event"]));
    // The older log has Tobii's codes, and lists its messages after each block of samples.
    let is_current = header.find(&["PupilValidityLeft"]).is_some();
    if !is_current && (header.names()[time] != "TimeStamp" || header.find(&["EventKey"]).is_some())
    {
        return None;
    }
    let validity = if is_current { Validity::Bit } else { Validity::BitOrCode };
    let eye = |side| studio_eye(header, side, validity);
    let eyes = Eyes(vec![eye("Left")?, eye("Right")?]);
    // PsychoPy scripts write the older log too, in their window's units.
    let units = is_current.then_some(Units::Pixels);
    Some(Layout {
        has_loss_marks: true,
        samples: SampleRows::Filled(find_all(header, &["ValidityLeft", "ValidityRight"])),
        messages: event.filter(|_| is_current),
        has_whole_rows: true,
        header_begins_block: !is_current,
        ..Layout::new(Format::PyGaze, (time, Some(TimeUnit::Milliseconds)), eyes, units)
    })
}
