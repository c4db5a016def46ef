//! Handles to the things in a town.

/// The bits of a handle that are its index.
pub(super) const INDEX_BITS: u32 = 0x00ff_ffff;

/// A handle to nothing.
pub(super) const NONE: u32 = u32::MAX;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// The low 24 bits are an index. The rest count how often that index has been reused (up
        /// to 127, then again from 0), so that a handle to something removed is refused. In a
        /// freshly compiled town, a handle is the position in the town's file, from 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[expect(clippy::exhaustive_structs, reason = "a handle is a number, which games store")]
        pub struct $name(pub u32);

        impl $name {
            /// A number below the town's capacity, for indexing the game's own arrays.
            pub const fn index(self) -> usize {
                (self.0 & INDEX_BITS) as usize
            }
        }
    )*};
}

ids! {
    /// A citizen.
    CitizenId;
    /// A place.
    PlaceId;
    /// A spot for one person at a place.
    MarkerId;
    /// A settlement, or a part of a large one, whose places its citizens use.
    DistrictId;
}

/// One who makes or sees a gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Someone {
    /// One of the town's citizens.
    Citizen(CitizenId),
    /// Anyone else, by a number of the game's choosing.
    Player(u16),
}

impl Someone {
    const PLAYER: u32 = 1 << 31;

    pub(super) fn to_bits(self) -> u32 {
        match self {
            Self::Citizen(id) => id.0,
            Self::Player(number) => Self::PLAYER | u32::from(number),
        }
    }

    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        some(bits).map(|bits| match bits & Self::PLAYER {
            0 => Self::Citizen(CitizenId(bits)),
            _ => Self::Player(bits as u16),
        })
    }
}

pub(super) fn some(handle: u32) -> Option<u32> {
    (handle != NONE).then_some(handle)
}
