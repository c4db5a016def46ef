//! The columns of an eye: its position, and those that say whether it was seen.

use tacit_files::{Header, Row, TextError, parse_number};

use crate::recording::units::mean_of_eyes;

/// Pupil's own software pairs the eyes only from this confidence up.
pub const MIN_CONFIDENCE: f64 = 0.6;

/// One position for both eyes, or one for each.
#[derive(Clone, Debug)]
pub struct Eyes(pub Vec<Eye>);

impl Eyes {
    /// Whichever of the two eyes the file has.
    pub fn either(left: Option<Eye>, right: Option<Eye>) -> Option<Self> {
        Some(Self(left.into_iter().chain(right).collect())).filter(|eyes| !eyes.0.is_empty())
    }

    pub fn first(&self) -> &Eye {
        &self.0[0]
    }

    #[inline]
    pub fn read(
        &self,
        row: Row,
        is_loss_mark: impl Fn([f64; 2]) -> bool,
    ) -> Result<Option<[f64; 2]>, TextError> {
        let first = self.first().read(row)?.filter(|&place| !is_loss_mark(place));
        let Some(second) = self.0.get(1) else { return Ok(first) };
        Ok(mean_of_eyes(first, second.read(row)?.filter(|&place| !is_loss_mark(place))))
    }
}

impl From<Eye> for Eyes {
    fn from(eye: Eye) -> Self {
        Self(vec![eye])
    }
}

#[derive(Clone, Debug)]
pub struct Eye {
    pub x: usize,
    /// `None` if column `x` holds both, as `(x, y)`.
    pub y: Option<usize>,
    /// The position counts only if every one of these allows it.
    pub validity: Vec<(usize, Validity)>,
}

impl Eye {
    pub fn new(x: usize, y: Option<usize>) -> Self {
        Self { x, y, validity: Vec::new() }
    }

    /// The columns with these names.
    pub fn find(header: &Header, x: &str, y: &str) -> Option<Self> {
        Some(Self::new(header.find(&[x])?, Some(header.find(&[y])?)))
    }

    /// Adds a column of validity, if the file has it.
    pub fn valid_by(mut self, column: Option<usize>, validity: Validity) -> Self {
        self.validity.extend(column.map(|column| (column, validity)));
        self
    }

    #[inline]
    fn read(&self, row: Row) -> Result<Option<[f64; 2]>, TextError> {
        for &(column, validity) in &self.validity {
            if !validity.allows(row, column)? {
                return Ok(None);
            }
        }
        self.position(row)
    }

    #[inline]
    pub fn position(&self, row: Row) -> Result<Option<[f64; 2]>, TextError> {
        match self.y {
            Some(y) => Ok(row.number(self.x)?.zip(row.number(y)?).map(Into::into)),
            None => read_pair(row, self.x),
        }
    }
}

fn read_pair(row: Row, column: usize) -> Result<Option<[f64; 2]>, TextError> {
    let text = str::from_utf8(row.bytes(column)).unwrap_or("?");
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Validity {
    /// Above 0 is seen.
    Flag,
    /// 1 is seen and 0 is lost. Anything else shows that the row is damaged.
    Bit,
    /// 0 and 1 are seen and 2 to 4 are doubtful or lost.
    TobiiCode,
    /// The same, and the code in this other column serves as well.
    EitherTobiiCode(usize),
    /// A bit or a code, until the first rows have shown which.
    BitOrCode,
    /// EyeTribe's state, whose lowest bit says that it has the gaze.
    EyeTribeState,
    /// Seen from this confidence up.
    Confidence(f64),
    /// True, or from a half up, during a blink.
    Blink,
    /// The blink's number from 1.
    BlinkId,
    /// The name of an eye movement, which may be `Blink`.
    Movement,
}

impl Validity {
    pub fn role(self) -> &'static str {
        match self {
            Self::Confidence(_) => "confidence",
            Self::Blink | Self::BlinkId | Self::Movement => "blink",
            _ => "validity",
        }
    }

    #[inline]
    fn allows(self, row: Row, column: usize) -> Result<bool, TextError> {
        // Nearly every cell is one of these, and they are on the path of every row.
        match (self, row.bytes(column)) {
            (Self::Flag | Self::Bit, &[digit @ (b'0' | b'1')]) => Ok(digit == b'1'),
            (Self::TobiiCode, &[digit @ b'0'..=b'4']) => Ok(digit <= b'1'),
            (Self::Confidence(min), [b'0'..=b'9', ..]) => Ok(row.number(column)? >= Some(min)),
            (Self::EitherTobiiCode(other), _) => {
                let is_good = |column| Self::TobiiCode.allows_any_spelling(row, column);
                Ok(is_good(column)? || is_good(other)?)
            }
            _ => self.allows_any_spelling(row, column),
        }
    }

    fn allows_any_spelling(self, row: Row, column: usize) -> Result<bool, TextError> {
        let cell = row.bytes(column);
        let says = |words: &[&[u8]]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        let is_word = cell.first().is_some_and(u8::is_ascii_alphabetic);
        match self {
            Self::Movement => return Ok(!says(&[b"blink"])),
            Self::Blink if is_word => return Ok(!says(&[b"true", b"yes", b"blink", b"closed"])),
            _ if is_word && says(&[b"valid", b"true", b"yes"]) => return Ok(true),
            _ if is_word && says(&[b"invalid", b"false", b"no"]) => return Ok(false),
            _ => {}
        }
        Ok(match (self, row.number(column)?) {
            (Self::Confidence(min), value) => value.is_none_or(|value| value >= min),
            (Self::Blink | Self::BlinkId, value) => value.is_none_or(|value| value < 0.5),
            (_, None) => false,
            (Self::Bit, Some(value)) if value != 0.0 && value.abs() != 1.0 => {
                return Err(row.cell_error(column, "a validity here is 0 or 1; correct the row"));
            }
            (Self::TobiiCode | Self::BitOrCode, Some(code)) => (0.0..=1.0).contains(&code),
            (Self::EyeTribeState, Some(state)) => state as u32 & 1 == 1,
            (_, Some(value)) => value > 0.0,
        })
    }
}
