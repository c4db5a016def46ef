//! The gaze data that E-Prime's extensions for Tobii write.

use tacit_files::Header;

use crate::recording::table::{Eye, Eyes, Layout, Validity};
use crate::recording::{Format, TimeUnit, Units};

pub fn recognise(header: &Header) -> Option<Layout> {
    // The tracker's clock is the steadier. `TimestampSec` holds only whole seconds.
    let time = (header.find(&["TETTime", "RTTime"])?, Some(TimeUnit::Milliseconds));
    let eye = |side: &str| {
        let column = |name: &str| header.find(&[&format!("{name}{side}Eye")]);
        let eye = |x, y| Some(Eye::new(column(x)?, Some(column(y)?)));
        let of_version_2 = eye("XGazePos", "YGazePos")
            .map(|eye| eye.valid_by(column("Validity"), Validity::TobiiCode));
        of_version_2.or_else(|| {
            let eye = eye("GazePointPositionDisplayX", "GazePointPositionDisplayY")?;
            Some(eye.valid_by(column("GazePointValidity"), Validity::Flag))
        })
    };
    let eyes = Eyes::either(eye("Left"), eye("Right"))?;
    Some(Layout {
        has_loss_marks: true,
        has_whole_rows: true,
        ..Layout::new(Format::EPrime, time, eyes, Units::Fractions)
    })
}
