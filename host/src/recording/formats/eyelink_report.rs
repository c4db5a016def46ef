//! The sample report of SR Research's Data Viewer.

use tacit_files::Header;

use crate::recording::table::{Eye, Eyes, Layout, SampleRows, Validity};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    header.find(&["RECORDING_SESSION_LABEL", "LEFT_IN_BLINK", "RIGHT_IN_BLINK", "EYE_TRACKED"])?;
    let time = header.find(&["TIMESTAMP"])?;
    let eye = |side: &str| {
        let eye = Eye::find(header, &format!("{side}_GAZE_X"), &format!("{side}_GAZE_Y"))?;
        Some(eye.valid_by(header.find(&[&format!("{side}_IN_BLINK")]), Validity::Blink))
    };
    // The average is empty unless both eyes were tracked.
    let eyes =
        Eyes::either(eye("LEFT"), eye("RIGHT")).or_else(|| eye("AVERAGE").map(Eyes::from))?;
    Some(Layout {
        // A trial with no samples gets a row of full stops.
        samples: SampleRows::Unmarked(time, b"."),
        has_loss_marks: true,
        ..Layout::new(
            Format::EyeLinkReport,
            (time, Some(TimeUnit::Milliseconds)),
            eyes,
            Units::Pixels,
        )
    })
}
