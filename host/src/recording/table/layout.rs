//! Which columns of a table hold what. Each format is one of these, so one loop reads them all.

use tacit_files::{Row, parse_scaled};

use super::eyes::Eyes;
use crate::recording::geometry::parse_size;
use crate::recording::units::Axes;
use crate::recording::{Format, Geometry, TimeUnit, Units};

/// A column of times, and their unit unless that must be inferred from the values.
pub type TimeColumn = (usize, Option<TimeUnit>);

#[derive(Clone, Debug)]
pub struct Layout {
    pub format: Format,
    /// `None` if a rate stands in for it.
    pub time: Option<TimeColumn>,
    pub eyes: Eyes,
    /// `None` if they must be inferred from the values.
    pub axes: Option<Axes>,
    /// Whether a position such as 0, 0 or -1, -1 stands for a lost eye.
    pub has_loss_marks: bool,
    pub samples: SampleRows,
    /// The column that holds the text of the rows that are not samples.
    pub messages: Option<usize>,
    /// Whether a sample must reach the last column of its eyes.
    pub has_whole_rows: bool,
    /// Whether the header is written again each time that the tracker is started.
    pub header_begins_block: bool,
    pub resolution: Option<Resolution>,
    /// What to assume where neither the user nor the file gives a screen.
    pub usual_geometry: Geometry,
    pub note: Option<&'static str>,
}

impl Layout {
    pub fn new(
        format: Format,
        time: impl Into<Option<TimeColumn>>,
        eyes: impl Into<Eyes>,
        units: impl Into<Option<Units>>,
    ) -> Self {
        Self {
            format,
            time: time.into(),
            eyes: eyes.into(),
            axes: units.into().map(Axes::of),
            has_loss_marks: false,
            samples: SampleRows::All,
            messages: None,
            has_whole_rows: false,
            header_begins_block: false,
            resolution: None,
            usual_geometry: Geometry::default(),
            note: None,
        }
    }
}

/// Which rows are samples, where events and other sensors share the table.
#[derive(Clone, Debug)]
pub enum SampleRows {
    All,
    /// Those with this word, given in lower case, in this column.
    Marked(usize, &'static [u8]),
    /// Those without it.
    Unmarked(usize, &'static [u8]),
    /// Those with something in any of these columns.
    Filled(Vec<usize>),
    /// Those with nothing in any of these columns.
    Blank(Vec<usize>),
}

impl SampleRows {
    #[inline]
    pub fn includes(&self, row: Row) -> bool {
        let filled =
            |columns: &[usize]| columns.iter().any(|&column| !row.bytes(column).is_empty());
        match self {
            Self::All => true,
            Self::Marked(column, word) => spells(row.bytes(*column), word),
            Self::Unmarked(column, word) => !row.bytes(*column).eq_ignore_ascii_case(word),
            Self::Filled(columns) => filled(columns),
            Self::Blank(columns) => !filled(columns),
        }
    }
}

/// Whether a cell has these `letters`, in any case and with any blanks.
#[inline]
pub fn spells(cell: &[u8], letters: &[u8]) -> bool {
    let found = cell.iter().filter(|byte| byte.is_ascii_alphanumeric());
    found.map(u8::to_ascii_lowercase).eq(letters.iter().copied())
}

/// Where each row gives the screen's pixels.
#[derive(Clone, Copy, Debug)]
pub enum Resolution {
    Columns {
        width: usize,
        height: usize,
    },
    /// One column, such as `1920 x 1080`.
    Text(usize),
    /// The size of the stimulus, which is the screen's if the one named is the screen itself.
    Media {
        name: usize,
        width: usize,
        height: usize,
    },
}

impl Resolution {
    pub fn read(self, row: Row) -> Option<[u32; 2]> {
        let side = |column| {
            // No screen is 1.28 pixels wide, so the mark in `1,280` groups thousands.
            let thousandths = parse_scaled(row.bytes(column), 3)?;
            let px = if thousandths < 10_000 { thousandths } else { thousandths / 1000 };
            u32::try_from(px).ok()
        };
        let size = match self {
            Self::Columns { width, height } => [side(width)?, side(height)?],
            Self::Media { name, width, height } => {
                let is_screen = |word| spells(row.bytes(name), word);
                (is_screen(b"nomedia") || is_screen(b"screenrec"))
                    .then_some([side(width)?, side(height)?])?
            }
            Self::Text(column) => parse_size(&String::from_utf8_lossy(row.bytes(column)))?,
        };
        (!size.contains(&0)).then_some(size)
    }
}
