//! Handles to the things in a town. No handle is ever given twice.
//!
//! A slot's first 128 handles are short: a 7-bit generation over a 24-bit index. Its later ones are
//! long: bits 23 and 22, which no index reaches, are set, and the bits that a small index does not
//! need count the slot's further uses.

/// The bits of a short handle that are its index.
pub(super) const INDEX_BITS: u32 = 0x00ff_ffff;

/// The bits of a short handle that are its generation.
pub(super) const GENERATION_BITS: u32 = 0x7f00_0000;

/// The bits that flag a long handle.
const LONG: u32 = 0x00c0_0000;

/// The most of each thing that a town may have room for.
pub(super) const MAX_CAPACITY: u32 = LONG;

/// The forms of a long handle: the bits that tell them apart, their value, and the index's bits.
const LONG_FORMS: [(u32, u32, u32); 3] =
    [(2 << 20, 0, 0xff), (3 << 20, 2 << 20, 0xfff), (3 << 20, 3 << 20, 0x3_ffff)];

/// A handle to nothing.
pub(super) const NONE: u32 = u32::MAX;

#[inline]
pub(super) const fn is_long(handle: u32) -> bool {
    handle & (LONG | 1 << 31) == LONG
}

/// The slot that a handle names.
#[inline]
pub(super) const fn index_of(handle: u32) -> u32 {
    if !is_long(handle) {
        return handle & INDEX_BITS;
    }
    let form = (handle >> 20 & 3).saturating_sub(1);
    handle & LONG_FORMS[form as usize].2
}

/// The long handle that follows a slot's `last`, or its first if that is 0, unless it has run out.
pub(super) fn next_long(index: u32, last: u32) -> Option<u32> {
    let (form_bits, form, index_bits) = LONG_FORMS.into_iter().find(|form| index <= form.2)?;
    let first = LONG | form | index;
    if last == 0 {
        return Some(first);
    }
    let counter_bits = !(1 << 31 | LONG | form_bits | index_bits);
    Some(first | ((last | !counter_bits).checked_add(1)? & counter_bits))
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// No handle is given twice, so one to something removed stays refused. In a freshly
        /// compiled town, a handle is the position in the town's file, from 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[expect(clippy::exhaustive_structs, reason = "a handle is a number, which games store")]
        pub struct $name(pub u32);

        impl $name {
            /// A number below the town's capacity, for indexing the game's own arrays.
            pub const fn index(self) -> usize {
                index_of(self.0) as usize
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_handles_keep_their_index_and_never_repeat() {
        let counts = [(0, 1 << 20), (255, 1 << 20), (256, 1 << 15), (4096, 512), (262_143, 512)];
        for (index, count) in counts {
            let (mut last, mut given) = (0, 0);
            while let Some(handle) = next_long(index, last) {
                assert!(handle > last && is_long(handle) && index_of(handle) == index);
                (last, given) = (handle, given + 1);
            }
            assert_eq!(given, count);
        }
        assert_eq!(next_long(262_144, 0), None);
    }
}
