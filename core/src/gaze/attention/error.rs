//! What can be wrong with a pose.

use core::fmt;

use super::vector::Vector;

/// No coordinate or size may be larger, so that no product overflows.
pub(super) const LARGEST: f32 = 1e9;

/// A number that cannot be used, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Error {
    /// The id of the target that has it, or `None` if the camera or the ray does.
    pub target: Option<u32>,
    /// The name of the field or argument, such as `centre`.
    pub field: &'static str,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault {
    /// It is NaN or infinite.
    NotFinite,
    /// It is over a thousand million, a negative size, or a view that no camera has.
    OutOfRange,
    /// A direction has no length, or lies along another of the camera's.
    NoDirection,
}

impl Error {
    /// A fault of the camera or the ray.
    pub const fn new(field: &'static str, fault: Fault) -> Self {
        Self { target: None, field, fault }
    }
}

/// Refuses numbers that are not finite, or not from `least` to `most`.
pub(super) fn check(
    field: &'static str,
    numbers: &[f32],
    least: f32,
    most: f32,
) -> Result<(), Error> {
    match numbers.iter().find(|number| !(least..=most).contains(*number)) {
        Some(number) if number.is_finite() => Err(Error::new(field, Fault::OutOfRange)),
        Some(_) => Err(Error::new(field, Fault::NotFinite)),
        None => Ok(()),
    }
}

pub(super) fn checked(field: &'static str, vector: [f32; 3]) -> Result<Vector, Error> {
    check(field, &vector, -LARGEST, LARGEST).map(|()| Vector(vector))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            Some(id) => write!(f, "the {} of target {id} ", self.field)?,
            None => write!(f, "the {} of the view ", self.field)?,
        }
        f.write_str(match self.fault {
            Fault::NotFinite => "is NaN or infinite",
            Fault::OutOfRange => "is out of range",
            Fault::NoDirection => "has no length, or lies along another axis",
        })
    }
}

impl core::error::Error for Error {}
