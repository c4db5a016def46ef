//! Writing traces as CSV.

use std::io::{self, Write};

use tacit_files::csv_cell;

use super::{Label, Pose};

/// Writes traces in the form that [`Traces::read`](super::Traces::read) takes.
#[derive(Clone, Copy, Debug)]
pub struct TraceWriter {
    /// Of the time, the position and yaw. None keeps every digit.
    pub decimals: Option<[usize; 3]>,
    /// Whether there is a column for the height, which is always 0.
    pub has_z: bool,
}

impl TraceWriter {
    /// The first line, without its end.
    pub const fn header(self) -> &'static str {
        if self.has_z { "trace,subject,kind,t,x,y,z,yaw" } else { "trace,subject,kind,t,x,y,yaw" }
    }

    /// Writes the rows of one trace.
    pub fn write(
        self,
        out: &mut (impl Write + ?Sized),
        (trace, subject, label): (&str, &str, Label),
        poses: impl IntoIterator<Item = Pose>,
    ) -> io::Result<()> {
        let who = [trace, subject, label.name()].map(csv_cell).join(",");
        let z = if self.has_z { "0," } else { "" };
        let cell = |value: f64, nth: usize| match self.decimals {
            Some(decimals) => format!("{value:.*}", decimals[nth]),
            None => format!("{value:?}"),
        };
        poses.into_iter().try_for_each(|Pose { seconds, x, y, yaw }| {
            let yaw = yaw.map(|yaw| cell(yaw, 2)).unwrap_or_default();
            writeln!(out, "{who},{},{},{},{z}{yaw}", cell(seconds, 0), cell(x, 1), cell(y, 1))
        })
    }
}
