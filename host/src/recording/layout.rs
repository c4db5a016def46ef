//! Which columns of a table hold what. Each format is one of these, so one loop reads them all.

use tacit_files::{Header, Row, TextError, parse_number, parse_scaled};

use super::units::{Axes, mean_of_eyes};
use super::{Format, Geometry, TimeUnit};

/// Pupil's own software pairs the eyes only from this confidence up.
const LEAST_CONFIDENCE: f64 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) format: Format,
    pub(super) time: usize,
    /// `None` if it must be judged from the values, as must `axes`.
    pub(super) time_unit: Option<TimeUnit>,
    pub(super) eyes: Eyes,
    pub(super) axes: Option<Axes>,
    pub(super) samples: SampleRows,
    /// The columns that together name a recording.
    pub(super) names: Vec<usize>,
    pub(super) resolution: Option<Resolution>,
    /// What to assume where neither the user nor the file gives a screen.
    pub(super) usual_geometry: Geometry,
    pub(super) note: Option<&'static str>,
}

impl Layout {
    pub(super) fn new(
        format: Format,
        time: usize,
        time_unit: Option<TimeUnit>,
        eyes: Eyes,
        axes: Option<Axes>,
    ) -> Self {
        Self {
            format,
            time,
            time_unit,
            eyes,
            axes,
            samples: SampleRows::All,
            names: Vec::new(),
            resolution: None,
            usual_geometry: Geometry::default(),
            note: None,
        }
    }
}

/// One position for both eyes, or one for each.
#[derive(Clone, Debug)]
pub(super) enum Eyes {
    One(Eye),
    Two(Eye, Eye),
}

impl Eyes {
    /// Whichever of the two eyes the file has.
    pub(super) fn either(left: Option<Eye>, right: Option<Eye>) -> Option<Self> {
        match (left, right) {
            (Some(left), Some(right)) => Some(Self::Two(left, right)),
            (left, right) => left.or(right).map(Self::One),
        }
    }

    pub(super) fn first(&self) -> &Eye {
        let (Self::One(eye) | Self::Two(eye, _)) = self;
        eye
    }

    pub(super) fn validity(&mut self) -> impl Iterator<Item = &mut (usize, Validity)> {
        let (first, second) = match self {
            Self::One(eye) => (eye, None),
            Self::Two(left, right) => (left, Some(right)),
        };
        [first].into_iter().chain(second).flat_map(|eye| &mut eye.validity)
    }

    #[inline]
    pub(super) fn read(
        &self,
        row: Row,
        means_lost: impl Fn([f64; 2]) -> bool,
    ) -> Result<Option<[f64; 2]>, TextError> {
        let read = |eye: &Eye| Ok(eye.read(row)?.filter(|place| !means_lost(*place)));
        match self {
            Self::One(eye) => read(eye),
            Self::Two(left, right) => Ok(mean_of_eyes(read(left)?, read(right)?)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Eye {
    pub(super) x: usize,
    /// `None` if column `x` holds both, as `(x, y)`.
    pub(super) y: Option<usize>,
    /// The position counts if any of these says so, or if there are none.
    pub(super) validity: Vec<(usize, Validity)>,
}

impl Eye {
    /// The columns with these names, of which there may be several spellings.
    pub(super) fn find(header: &Header, x: &[&str], y: &[&str]) -> Option<Self> {
        Some(Self { x: header.find(x)?, y: Some(header.find(y)?), validity: Vec::new() })
    }

    /// Adds a column of validity, if the file has it.
    pub(super) fn valid_by(mut self, column: Option<usize>, validity: Validity) -> Self {
        self.validity.extend(column.map(|column| (column, validity)));
        self
    }

    #[inline]
    fn read(&self, row: Row) -> Result<Option<[f64; 2]>, TextError> {
        let mut is_valid = self.validity.is_empty();
        for &(column, validity) in &self.validity {
            is_valid |= validity.read(row, column)?;
        }
        match self.y {
            _ if !is_valid => Ok(None),
            Some(y) => Ok(row.number(self.x)?.zip(row.number(y)?).map(Into::into)),
            None => read_pair(row, self.x),
        }
    }
}

fn read_pair(row: Row, column: usize) -> Result<Option<[f64; 2]>, TextError> {
    let text = row.text(column)?;
    let inside = text.trim_matches(['(', ')', '[', ']', ' ']);
    let pair = inside.split_once([',', ' ']).and_then(|(x, y)| {
        Some([parse_number(x.trim().as_bytes())?, parse_number(y.trim().as_bytes())?])
    });
    if pair.is_none() && !inside.is_empty() && !inside.to_lowercase().contains("nan") {
        return Err(row.cell_error(column, "it is not a point such as (0.5, 0.5); correct it"));
    }
    Ok(pair)
}

/// How a column says that the eye was seen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Validity {
    /// 1 is seen and 0 is lost.
    Flag,
    /// 0 and 1 are seen and 2 to 4 are doubtful or lost.
    TobiiCode,
    /// Either of those. It is read as a code, which takes both 0 and 1, unless judged a flag.
    FlagOrCode,
    Confidence,
}

impl Validity {
    #[inline]
    fn read(self, row: Row, column: usize) -> Result<bool, TextError> {
        let cell = row.bytes(column);
        if cell.first().is_some_and(u8::is_ascii_alphabetic) {
            let says = |words: [&[u8]; 3]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
            if says([b"valid", b"true", b"yes"]) {
                return Ok(true);
            } else if says([b"invalid", b"false", b"no"]) {
                return Ok(false);
            }
        }
        Ok(row.number(column)?.is_some_and(|value| match self {
            Self::Flag => value > 0.0,
            Self::TobiiCode | Self::FlagOrCode => (0.0..=1.0).contains(&value),
            Self::Confidence => value >= LEAST_CONFIDENCE,
        }))
    }
}

/// Which rows are samples, where events and other sensors share the table.
#[derive(Clone, Debug)]
pub(super) enum SampleRows {
    All,
    /// Those whose `Sensor`, in this column, is the eye tracker.
    FromEyeTracker(usize),
    /// Those with something in any of these columns.
    Filled(Vec<usize>),
    /// Those with nothing in any of these columns.
    Blank(Vec<usize>),
}

impl SampleRows {
    #[inline]
    pub(super) fn includes(&self, row: Row) -> bool {
        let filled =
            |columns: &[usize]| columns.iter().any(|&column| !row.bytes(column).is_empty());
        match self {
            Self::All => true,
            Self::FromEyeTracker(column) => spells(row.bytes(*column), b"eyetracker"),
            Self::Filled(columns) => filled(columns),
            Self::Blank(columns) => !filled(columns),
        }
    }
}

/// Whether a cell has these `letters`, in any case and with any blanks.
#[inline]
fn spells(cell: &[u8], letters: &[u8]) -> bool {
    let found = cell.iter().filter(|byte| byte.is_ascii_alphanumeric());
    found.map(u8::to_ascii_lowercase).eq(letters.iter().copied())
}

/// Where each row gives the screen's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) enum Resolution {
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
    pub(super) fn read(self, row: Row) -> Option<[u32; 2]> {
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
            Self::Text(column) => super::geometry::parse_size(row.text(column).ok()?)?,
        };
        (!size.contains(&0)).then_some(size)
    }
}

/// The first column whose key is one of `stems` and then perhaps a unit, with that unit.
pub(super) fn find_with_unit<U>(
    header: &Header,
    stems: &[impl AsRef<str>],
    unit_named: impl Fn(&str) -> Option<U>,
) -> Option<(usize, Option<U>)> {
    stems.iter().find_map(|stem| {
        header.keys().iter().enumerate().find_map(|(column, key)| {
            Some((column, unit_after(key.strip_prefix(stem.as_ref())?, &unit_named)?))
        })
    })
}

/// The unit that the `rest` of a column's key gives. `None` if it is neither empty nor a unit.
pub(super) fn unit_after<U>(
    rest: &str,
    unit_named: impl Fn(&str) -> Option<U>,
) -> Option<Option<U>> {
    match rest {
        "" => Some(None),
        _ => unit_named(rest.strip_prefix("in").unwrap_or(rest)).map(Some),
    }
}
