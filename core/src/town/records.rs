//! What a town keeps of each thing in it. These layouts are the stored format: see `docs/town.md`.
//! Any bytes are safe in them, and every handle is checked when it is followed.

use bytemuck::{Pod, Zeroable};

use super::clock::Clock;
use super::ids::{INDEX_BITS, NONE, index_of};
use super::pool::{Link, Record, Ring};
use super::{Error, MAX_NEIGHBOURS, MAX_ROLES, PlaceKind, Task};
use crate::gesture::{self, Chooser, Temperament};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub(super) magic: [u8; 8],
    pub(super) seed: u64,
    pub(super) decisions: u64,
    /// Microseconds times citizens that have not yet added up to a whole turn.
    pub(super) credit: u64,
    pub(super) clock: Clock,
    pub(super) gestures: gesture::Settings,
    pub(super) clock_rate: u32,
    pub(super) reconsider_ms: u32,
    pub(super) tree_len: u32,
    /// The bytes of tree state for each citizen.
    pub(super) state_len: u32,
    /// The index of the citizen whose turn is next, and how many turns are due.
    pub(super) cursor: u32,
    pub(super) due: u32,
    /// The first of the citizens who have news, as an index plus one, and how many more of them
    /// may decide before the clock next advances.
    pub(super) first_woken: u32,
    pub(super) patience: u32,
    pub(super) weather: u32,
    /// The seconds of sleep after which no `Tired` in the tree holds.
    pub(super) rested_seconds: u32,
}

/// What a citizen is about.
pub(super) mod mode {
    pub const FREE: u8 = 0;
    pub const GOING: u8 = 1;
    pub const FLEEING: u8 = 2;
    pub const STAYING: u8 = 3;
    pub const BREAKING_AWAY: u8 = 4;
}

/// The bits of [`CitizenRecord::marks`].
pub(super) mod mark {
    pub const DEAD: u16 = 1;
    pub const ARMOURED: u16 = 1 << 1;
    pub const WARDED: u16 = 1 << 2;
    pub const THREATENED: u16 = 1 << 3;
    pub const IMPRESSED: u16 = 1 << 4;
    pub const BEREAVED: u16 = 1 << 5;
    /// The intent differs from the last that the game was given.
    pub const CHANGED: u16 = 1 << 6;
    pub const WOKEN: u16 = 1 << 7;
    /// The last decision left room for a conversation.
    pub const SOCIABLE: u16 = 1 << 8;
    pub const QUARRY: u16 = 1 << 9;
    /// The way is barred, or the marker is gone.
    pub const THWARTED: u16 = 1 << 10;
    pub const ARRIVED: u16 = 1 << 11;
}

/// How many conversations that it began a citizen remembers. With no room, it begins no more.
pub(super) const TALKS: usize = 3;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CitizenRecord {
    pub(super) link: Link,
    pub(super) next_woken: u32,
    pub(super) district: u32,
    pub(super) home: u32,
    pub(super) bed: u32,
    pub(super) work: u32,
    pub(super) partner: u32,
    pub(super) errands: u32,
    pub(super) place: u32,
    pub(super) marker: u32,
    /// When the present activity ends: game seconds or real milliseconds, as its node has it.
    pub(super) until: u32,
    /// These three are in game seconds.
    pub(super) decided_at: u32,
    pub(super) bereaved_at: u32,
    pub(super) alarmed_until: u32,
    pub(super) talking_with: u32,
    pub(super) talked_with: [u32; TALKS],
    /// Who made the gesture `seen`, or would see one made for the `cues`.
    pub(super) other: u32,
    pub(super) chooser: Chooser,
    pub(super) temperament: Temperament,
    pub(super) roles: [u16; MAX_ROLES],
    pub(super) mourners: Ring,
    /// These two are in game minutes, which wrap.
    pub(super) talk_again_at: [u16; TALKS],
    pub(super) talk_ends_at: u16,
    /// The action that set the present intent.
    pub(super) node: u16,
    pub(super) level: u16,
    pub(super) aggressor_level: u16,
    pub(super) slept_seconds: u16,
    pub(super) cues: u16,
    pub(super) traits: u16,
    pub(super) marks: u16,
    /// Four bits for each task.
    pub(super) tallies: [u8; 8],
    pub(super) role_count: u8,
    pub(super) mode: u8,
    pub(super) activity: u8,
    pub(super) health: u8,
    pub(super) mana: u8,
    pub(super) resistance: u8,
    pub(super) skill: u8,
    pub(super) seen: u8,
    pub(super) watcher_skill: u8,
    pub(super) watcher_view: u8,
    pub(super) reserved: [u8; 2],
}

impl CitizenRecord {
    pub(super) fn blank() -> Self {
        Self {
            bed: NONE,
            place: NONE,
            marker: NONE,
            talking_with: NONE,
            talked_with: [NONE; TALKS],
            other: NONE,
            slept_seconds: u16::MAX,
            ..Self::zeroed()
        }
    }

    #[inline]
    pub(super) fn is(&self, mark: u16) -> bool {
        self.marks & mark != 0
    }

    #[inline]
    pub(super) fn set(&mut self, mark: u16, on: bool) {
        self.marks = if on { self.marks | mark } else { self.marks & !mark };
    }

    #[inline]
    pub(super) fn roles(&self) -> &[u16] {
        self.roles.get(..usize::from(self.role_count)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn tally(&self, task: Task) -> u8 {
        self.tallies[usize::from(task.0 / 2 % 8)] >> (task.0 % 2 * 4) & 15
    }

    pub(super) fn count(&mut self, task: Task) {
        if self.tally(task) < 15 {
            self.tallies[usize::from(task.0 / 2 % 8)] += 1 << (task.0 % 2 * 4);
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PlaceRecord {
    pub(super) link: Link,
    pub(super) district: u32,
    pub(super) position: [i32; 2],
    /// The last citizen here who wished for company.
    pub(super) waiting: u32,
    pub(super) markers: Ring,
    pub(super) kind: u8,
    pub(super) features: u8,
}

/// The bits of [`PlaceRecord::features`].
pub(super) mod feature {
    pub const ROOF: u8 = 1;
    /// It has, or once had, a marker that any visitor may take. Most places are homes with only
    /// beds, which need not be searched.
    pub const PUBLIC_MARKER: u8 = 1 << 1;
}

impl PlaceRecord {
    #[inline]
    pub(super) fn is(&self, feature: u8) -> bool {
        self.features & feature != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MarkerRecord {
    pub(super) link: Link,
    /// The index of its place, which outlives it, under eight bits of activity.
    place_and_activity: u32,
    /// Its holder, under a bit that says whether it is their bed and stays held while they are away.
    holding: u32,
    pub(super) offset: [i16; 2],
}

impl MarkerRecord {
    const OWNED: u32 = 1 << 31;

    pub(super) fn new(place: u32, offset: [i16; 2], activity: u8) -> Self {
        let place_and_activity = index_of(place) | u32::from(activity) << 24;
        Self { link: Link::default(), place_and_activity, holding: NONE, offset }
    }

    pub(super) fn set_spot(&mut self, place: u32, offset: [i16; 2], activity: u8) {
        *self =
            Self { link: self.link, holding: self.holding, ..Self::new(place, offset, activity) };
    }

    pub(super) fn place_index(&self) -> u32 {
        self.place_and_activity & INDEX_BITS
    }

    pub(super) fn activity(&self) -> u8 {
        (self.place_and_activity >> 24) as u8
    }

    pub(super) fn holder(&self) -> u32 {
        if self.holding == NONE { NONE } else { self.holding & !Self::OWNED }
    }

    pub(super) fn is_owned(&self) -> bool {
        self.holding != NONE && self.holding & Self::OWNED != 0
    }

    pub(super) fn hold(&mut self, holder: u32, owned: bool) {
        self.holding = if owned { holder | Self::OWNED } else { holder };
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TieRecord {
    pub(super) link: Link,
    pub(super) mourner: u32,
}

pub(super) const PLACE_KINDS: usize = 32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DistrictRecord {
    pub(super) link: Link,
    pub(super) neighbours: [u32; MAX_NEIGHBOURS],
    places: [Ring; PLACE_KINDS],
}

impl DistrictRecord {
    pub(super) fn blank() -> Self {
        Self { neighbours: [NONE; MAX_NEIGHBOURS], ..Self::zeroed() }
    }

    /// Its places of one kind. Homes and workplaces are reached through their citizens instead.
    pub(super) fn places(&mut self, kind: PlaceKind) -> Option<&mut Ring> {
        self.places.get_mut(usize::from(kind.0)).filter(|_| kind > PlaceKind::WORK)
    }
}

macro_rules! records {
    ($($record:ty, $len:literal, $missing:ident;)*) => {$(
        const _: () = assert!(size_of::<$record>() == $len, "the stored format has changed");

        impl Record for $record {
            const MISSING: Error = Error::$missing;

            #[inline]
            fn link(&self) -> Link {
                self.link
            }

            #[inline]
            fn link_mut(&mut self) -> &mut Link {
                &mut self.link
            }
        }
    )*};
}

records! {
    CitizenRecord, 156, NoSuchCitizen;
    PlaceRecord, 28, NoSuchPlace;
    MarkerRecord, 16, NoSuchMarker;
    TieRecord, 8, Malformed;
    DistrictRecord, 212, NoSuchDistrict;
}
