//! Why a town refused something.

use core::fmt;

use super::{ALIGNMENT, MAX_GROUP, MAX_NEIGHBOURS, MAX_ROLES};
use crate::{format, tree};

/// Why a town refused something. A call that fails changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The header or checksum of stored bytes is wrong, or a buffer is too short to save into.
    Format(format::Error),
    /// The tree is refused, or lacks a role.
    Tree(tree::Error),
    /// The tree was not compiled for a town, or needs nodes from a later release.
    NotATownTree,
    /// The bytes do not describe a town.
    Malformed,
    /// The memory is too short.
    MemoryTooShort,
    /// The memory does not start at a multiple of [`ALIGNMENT`].
    Misaligned,
    /// Towns are stored as they lie in memory, which needs a little-endian processor.
    BigEndian,
    /// The capacity is more than 12,582,912 of something, or more than this processor can address.
    TooLarge,
    /// The town has no room for another of these.
    Full,
    /// Past a limit on one thing's parts: 4,096 markers at a place, places of a kind in a district
    /// or mourners of a citizen; 4 neighbours; 8 roles. A later release may allow more.
    TooMany,
    /// There is no such citizen.
    NoSuchCitizen,
    /// There is no such place.
    NoSuchPlace,
    /// There is no such marker.
    NoSuchMarker,
    /// There is no such district.
    NoSuchDistrict,
    /// The bed belongs to another citizen.
    BedTaken,
    /// A value is outside the range that its documentation gives.
    OutOfRange,
    /// An edited town has so many words of one sort that there is no room for one that it has dropped
    /// and a save still uses.
    TooManyWords,
}

impl From<format::Error> for Error {
    fn from(error: format::Error) -> Self {
        Self::Format(error)
    }
}

impl From<tree::Error> for Error {
    fn from(error: tree::Error) -> Self {
        Self::Tree(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::Tree(error) => return error.fmt(f),
            Self::Misaligned => return write!(f, "the memory is not aligned to {ALIGNMENT} bytes"),
            Self::TooMany => {
                return write!(
                    f,
                    "past a limit: {MAX_GROUP} markers at a place, places of a kind in a district \
                     or mourners, {MAX_NEIGHBOURS} neighbours, {MAX_ROLES} roles"
                );
            }
            Self::NotATownTree => "the tree was not compiled for this release's towns",
            Self::Malformed => "not a well-formed town; compile or save it again",
            Self::MemoryTooShort => "the memory is too short for this town",
            Self::BigEndian => "towns need a little-endian processor",
            Self::TooLarge => "the capacity is too large",
            Self::Full => "the town is full; grow it, or load it with more spare capacity",
            Self::TooManyWords => {
                "the save uses a word that the edited town has dropped, and its other words leave \
                 no room for it; list it under `words` again, in place of another"
            }
            Self::NoSuchCitizen => "there is no such citizen",
            Self::NoSuchPlace => "there is no such place",
            Self::NoSuchMarker => "there is no such marker",
            Self::NoSuchDistrict => "there is no such district",
            Self::BedTaken => "the bed belongs to another citizen",
            Self::OutOfRange => "a value is out of range",
        })
    }
}

impl core::error::Error for Error {}
