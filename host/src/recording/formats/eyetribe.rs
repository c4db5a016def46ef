//! The log that PyGaze or PyTribe writes for an EyeTribe.

use tacit_files::Header;

use crate::recording::table::{Eye, Layout, SampleRows, Validity};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    header.find(&["psize", "Lrawx"])?;
    // `timestamp` is the PC's date, and `avgx` is smoothed.
    let time = (header.find(&["time"])?, Some(TimeUnit::Milliseconds));
    let state = Some(header.find(&["state"])?);
    let eye = Eye::find(header, "rawx", "rawy")?.valid_by(state, Validity::EyeTribeState);
    let first = header.find(&["timestamp"]).unwrap_or_default();
    Some(Layout {
        has_loss_marks: true,
        // A message is `MSG`, the date, the time and, in the place of the state, its text.
        samples: SampleRows::Unmarked(first, b"msg"),
        messages: state,
        has_whole_rows: true,
        ..Layout::new(Format::EyeTribe, time, eye, Units::Pixels)
    })
}
