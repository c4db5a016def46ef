//! What a table or a policy refuses.

use core::fmt;

use super::MAX_ACTIONS;
use crate::format;

/// Why a table or a policy refused a call. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The storage is not a whole number of rows, or the number of actions is out of range.
    Shape,
    /// The table has no such state.
    NoSuchState,
    /// The table has no such action, or none of those offered.
    NoSuchAction,
    /// The bytes are not a whole policy, or the buffer for one is too short.
    Format(format::Error),
    /// A policy's checksum holds, but its sizes contradict each other.
    Malformed,
}

impl From<format::Error> for Error {
    fn from(error: format::Error) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape => write!(
                f,
                "a table needs 1 to {MAX_ACTIONS} actions and states × actions values, under 2^32"
            ),
            Self::NoSuchState => f.write_str("the table has no such state"),
            Self::NoSuchAction => f.write_str("the table has no such action"),
            Self::Format(error) => error.fmt(f),
            Self::Malformed => f.write_str("malformed: its sizes do not agree; make it again"),
        }
    }
}

impl core::error::Error for Error {}
