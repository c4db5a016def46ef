//! What the hunt refuses.

use core::fmt;

use crate::{format, learn};

/// Why settings, a table or a policy were refused. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[non_exhaustive]
    Setting {
        /// Its field in [`Settings`](super::Settings).
        name: &'static str,
        /// What it may be.
        allowed: &'static str,
    },
    /// The settings need a table of 2³² values or more.
    #[non_exhaustive]
    TableTooLarge {
        /// Its size, or `u64::MAX` if that is too small to say.
        bytes: u64,
    },
    /// The table is not [`Rules::table_len`](super::Rules::table_len) values long.
    TableLength,
    /// Two pieces share a cell, or one is off the board.
    Placement,
    /// The policy is for some other game.
    OtherGame,
    /// The policy was made for other rules.
    #[non_exhaustive]
    OtherRules {
        /// The first field of [`Settings`](super::Settings) that differs.
        name: &'static str,
        /// The policy's value, with 1 for on and 0 for off.
        found: u32,
        /// The value that was asked for.
        wanted: u32,
    },
    /// The bytes are cut, altered or of another kind, or the buffer for them is too short.
    Format(format::Error),
    /// The checksum holds, but the content contradicts itself.
    Malformed,
}

impl From<format::Error> for Error {
    fn from(error: format::Error) -> Self {
        Self::Format(error)
    }
}

impl From<learn::Error> for Error {
    fn from(error: learn::Error) -> Self {
        match error {
            learn::Error::Format(error) => Self::Format(error),
            _ => Self::Malformed,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Setting { name, allowed } => write!(f, "{name} must be {allowed}"),
            Self::TableTooLarge { bytes } => write!(
                f,
                "the table would need {}{} GiB of memory, and the limit is 16 GiB; lower history, \
                 memory or size",
                if bytes == u64::MAX { "over " } else { "" },
                bytes >> 30
            ),
            Self::TableLength => f.write_str("the table is not the length that the rules need"),
            Self::Placement => f.write_str("each piece needs a cell of its own on the board"),
            Self::OtherGame => f.write_str("a policy for another game than the hunt"),
            Self::OtherRules { name, found, wanted } => {
                write!(f, "made for other rules: its {name} is {found}, not {wanted}")
            }
            Self::Format(error) => error.fmt(f),
            Self::Malformed => learn::Error::Malformed.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
