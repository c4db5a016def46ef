//! Why a tree was refused.

use core::fmt;

use super::{MAX_DEPTH, MAX_LAYERS};
use crate::format;

/// Why a tree could not be opened or ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The header or checksum is wrong.
    Format(format::Error),
    /// The checksum is right, but the bytes do not describe a tree.
    Malformed,
    /// Its nodes nest more than [`MAX_DEPTH`] deep.
    TooDeep,
    /// The agent's state is shorter than [`Tree::state_len`](super::Tree::state_len).
    StateTooShort,
    /// The tree has no layer of this number.
    NoSuchLayer(u16),
    /// The agent has more than 32 layers.
    TooManyLayers,
    /// The state was last used with another tree or other layers. See
    /// [`Instance::patch_from`](super::Instance::patch_from).
    ForeignState,
}

impl From<format::Error> for Error {
    fn from(error: format::Error) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(error) => error.fmt(f),
            Self::Malformed => f.write_str("not a well-formed tree; compile it again"),
            Self::TooDeep => write!(f, "the tree nests more than {MAX_DEPTH} deep"),
            Self::StateTooShort => f.write_str("the agent's state is too short for this tree"),
            Self::ForeignState => f.write_str(
                "the state belongs to another tree or to other layers; patch it, or zero it",
            ),
            Self::NoSuchLayer(layer) => write!(f, "the tree has no layer {layer}"),
            Self::TooManyLayers => write!(f, "an agent may have at most {MAX_LAYERS} layers"),
        }
    }
}

impl core::error::Error for Error {}
