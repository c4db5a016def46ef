//! What a town keeps of each thing in it. These layouts are the stored format: see `docs/town.md`.
//! Any bytes are safe in them, and every handle is checked when it is followed.

use bytemuck::{Pod, Zeroable};

use super::life::NEEDS;
use super::pool::{Link, Record, Ring};
use crate::gesture::{self, Chooser, Temperament};
use crate::town::clock::Clock;
use crate::town::ids::{INDEX_BITS, NONE, index_of};
use crate::town::{Error, MAX_NEIGHBOURS, MAX_ROLES, PlaceKind, Task};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    pub(crate) magic: [u8; 8],
    pub(crate) seed: u64,
    pub(crate) decisions: u64,
    /// Elapsed microseconds times the number of citizens, left over after the turns that are due.
    pub(crate) credit: u64,
    pub(crate) clock: Clock,
    pub(crate) gestures: gesture::Settings,
    pub(crate) clock_rate: u32,
    pub(crate) reconsider_ms: u32,
    pub(crate) tree_len: u32,
    /// The bytes of tree state for each citizen.
    pub(crate) state_len: u32,
    /// The index of the citizen whose turn is next, and how many turns are due.
    pub(crate) cursor: u32,
    pub(crate) due: u32,
    /// The head of the list of citizens who decide out of turn, as an index plus one.
    pub(crate) first_woken: u32,
    /// How many more of them may decide before the clock next advances.
    pub(crate) wake_budget: u32,
    pub(crate) weather: u32,
    /// The seconds of sleep after which no `Tired` in the tree holds.
    pub(crate) rested_seconds: u32,
}

/// The values of [`CitizenRecord::mode`], which decides its order.
pub(crate) mod mode {
    pub const FREE: u8 = 0;
    pub const GOING: u8 = 1;
    pub const FLEEING: u8 = 2;
    pub const STAYING: u8 = 3;
    pub const BREAKING_AWAY: u8 = 4;
}

/// The bits of [`CitizenRecord::flags`].
pub(crate) mod flag {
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
    pub const BLOCKED: u16 = 1 << 10;
    pub const ARRIVED: u16 = 1 << 11;
}

/// The bits of [`CitizenRecord::marks`].
pub(crate) mod mark {
    /// It has just seen or heard a danger.
    pub const SENSED: u8 = 1;
    /// It knows where that danger is.
    pub const LOCATED: u8 = 1 << 1;
    /// The roof of its place has been struck.
    pub const STRUCK: u8 = 1 << 2;
    /// A friend has just set out to call on it, or has come.
    pub const GUEST: u8 = 1 << 3;
    /// It has had its say in this conversation.
    pub const GOSSIPED: u8 = 1 << 4;
    /// Its needs rise as a sleeper's do.
    pub const ASLEEP: u8 = 1 << 5;
    /// It has set out on something that lasts a set time, and has not finished.
    pub const OCCUPIED: u8 = 1 << 6;
}

/// How many things a citizen remembers.
pub(crate) const MEMORIES: usize = 4;

/// How many conversations that it began a citizen remembers. With no room, it begins no more.
pub(crate) const TALKS: usize = 3;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CitizenRecord {
    pub(crate) link: Link,
    pub(crate) next_woken: u32,
    pub(crate) district: u32,
    pub(crate) home: u32,
    pub(crate) bed: u32,
    pub(crate) work: u32,
    pub(crate) partner: u32,
    pub(crate) errands: u32,
    pub(crate) place: u32,
    pub(crate) marker: u32,
    /// When the present activity ends: game seconds or real milliseconds, as its node has it.
    /// For the dead, the game second of their death.
    pub(crate) until: u32,
    /// These three are in game seconds.
    pub(crate) decided_at: u32,
    pub(crate) bereaved_at: u32,
    pub(crate) alarmed_until: u32,
    pub(crate) talking_with: u32,
    /// Each is a [`Self::short_handle`].
    pub(crate) talked_with: [u16; TALKS],
    /// Where it stood when it last sensed a danger, and the metres from there to that danger.
    pub(crate) own_metres: [i16; 2],
    pub(crate) danger_way: [i8; 2],
    /// Who made the gesture `seen`, or would see one made for the `cues`. For the dead, their grave.
    pub(crate) other: u32,
    pub(crate) chooser: Chooser,
    pub(crate) temperament: Temperament,
    pub(crate) roles: [u16; MAX_ROLES],
    pub(crate) mourners: Ring,
    /// These two are in game minutes, which wrap.
    pub(crate) talk_again_at: [u16; TALKS],
    pub(crate) talk_ends_at: u16,
    /// The action that set the present intent.
    pub(crate) node: u16,
    pub(crate) level: u16,
    pub(crate) aggressor_level: u16,
    pub(crate) slept_seconds: u16,
    pub(crate) cues: u16,
    pub(crate) traits: u16,
    pub(crate) flags: u16,
    /// Four bits for each task.
    pub(crate) tallies: [u8; 8],
    pub(crate) role_count: u8,
    pub(crate) mode: u8,
    pub(crate) activity: u8,
    pub(crate) health: u8,
    pub(crate) mana: u8,
    pub(crate) resistance: u8,
    pub(crate) skill: u8,
    pub(crate) seen: u8,
    pub(crate) watcher_skill: u8,
    pub(crate) watcher_view: u8,
    pub(crate) opinion: i8,
    /// The slot of a player whom it has just seen to look at something, plus one.
    pub(crate) saw_look: u8,
    /// For each memory: whom it is about, its wrapping game minute, and five bits of news (or 0)
    /// under three of retellings.
    pub(crate) memory_subjects: [u32; MEMORIES],
    pub(crate) memory_minutes: [u16; MEMORIES],
    pub(crate) memory_kinds: [u8; MEMORIES],
    /// The levels of its needs at a wrapping game minute, and a bit for each that has fallen since.
    pub(crate) needs: [u8; NEEDS],
    pub(crate) needs_since: u16,
    pub(crate) needs_met: u8,
    pub(crate) marks: u8,
}

impl CitizenRecord {
    pub(crate) fn blank() -> Self {
        Self {
            bed: NONE,
            place: NONE,
            marker: NONE,
            talking_with: NONE,
            talked_with: [Self::short_handle(NONE); TALKS],
            other: NONE,
            slept_seconds: u16::MAX,
            ..Self::zeroed()
        }
    }

    #[inline]
    pub(crate) fn is(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flag: u16, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }

    #[inline]
    pub(crate) fn has(&self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    #[inline]
    pub(crate) fn mark(&mut self, mark: u8, on: bool) {
        self.marks = if on { self.marks | mark } else { self.marks & !mark };
    }

    /// Enough of a citizen's handle to know them again. Taking one for another only puts off a talk.
    pub(crate) fn short_handle(handle: u32) -> u16 {
        if handle == NONE { u16::MAX } else { (handle % u32::from(u16::MAX)) as u16 }
    }

    #[inline]
    pub(crate) fn roles(&self) -> &[u16] {
        self.roles.get(..usize::from(self.role_count)).unwrap_or_default()
    }

    /// Keeps the first [`MAX_ROLES`].
    pub(crate) fn set_roles(&mut self, roles: impl Iterator<Item = u16>) {
        (self.roles, self.role_count) = ([0; MAX_ROLES], 0);
        for (slot, role) in self.roles.iter_mut().zip(roles) {
            (*slot, self.role_count) = (role, self.role_count + 1);
        }
    }

    #[inline]
    pub(crate) fn tally(&self, task: Task) -> u8 {
        self.tallies[usize::from(task.0 / 2 % 8)] >> (task.0 % 2 * 4) & 15
    }

    pub(crate) fn count(&mut self, task: Task) {
        if self.tally(task) < 15 {
            self.tallies[usize::from(task.0 / 2 % 8)] += 1 << (task.0 % 2 * 4);
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PlaceRecord {
    pub(crate) link: Link,
    pub(crate) district: u32,
    pub(crate) position: [i32; 2],
    /// The last citizen here who wished for company.
    pub(crate) waiting: u32,
    pub(crate) markers: Ring,
    pub(crate) kind: u8,
    pub(crate) features: u8,
}

/// The bits of [`PlaceRecord::features`].
pub(crate) mod feature {
    pub const ROOF: u8 = 1;
    /// It has, or once had, a marker that any visitor may take. Most places are homes with only
    /// beds, which need not be searched.
    pub const PUBLIC_MARKER: u8 = 1 << 1;
}

impl PlaceRecord {
    #[inline]
    pub(crate) fn is(&self, feature: u8) -> bool {
        self.features & feature != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MarkerRecord {
    pub(crate) link: Link,
    /// The index of its place, which outlives it, under eight bits of activity.
    place_and_activity: u32,
    /// Its holder, under a bit that says whether it is their bed and stays held while they are away.
    holding: u32,
    pub(crate) offset: [i16; 2],
}

impl MarkerRecord {
    const OWNED: u32 = 1 << 31;

    pub(crate) fn new(place: u32, offset: [i16; 2], activity: u8) -> Self {
        let place_and_activity = index_of(place) | u32::from(activity) << 24;
        Self { link: Link::default(), place_and_activity, holding: NONE, offset }
    }

    pub(crate) fn set_spot(&mut self, place: u32, offset: [i16; 2], activity: u8) {
        *self =
            Self { link: self.link, holding: self.holding, ..Self::new(place, offset, activity) };
    }

    pub(crate) fn place_index(&self) -> u32 {
        self.place_and_activity & INDEX_BITS
    }

    pub(crate) fn activity(&self) -> u8 {
        (self.place_and_activity >> 24) as u8
    }

    pub(crate) fn holder(&self) -> u32 {
        if self.holding == NONE { NONE } else { self.holding & !Self::OWNED }
    }

    pub(crate) fn is_owned(&self) -> bool {
        self.holding != NONE && self.holding & Self::OWNED != 0
    }

    pub(crate) fn hold(&mut self, holder: u32, owned: bool) {
        self.holding = if owned { holder | Self::OWNED } else { holder };
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TieRecord {
    pub(crate) link: Link,
    /// The mourner, under a bit that says whether they are family.
    to: u32,
}

impl TieRecord {
    const FAMILY: u32 = 1 << 31;

    pub(crate) fn mourner(&self) -> u32 {
        self.to & !Self::FAMILY
    }

    pub(crate) fn is_family(&self) -> bool {
        self.to & Self::FAMILY != 0
    }

    pub(crate) fn set(&mut self, mourner: u32, family: bool) {
        self.to = if family { mourner | Self::FAMILY } else { mourner };
    }
}

pub(crate) const PLACE_KINDS: usize = 32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DistrictRecord {
    pub(crate) link: Link,
    pub(crate) neighbours: [u32; MAX_NEIGHBOURS],
    pub(crate) places: [Ring; PLACE_KINDS],
}

impl DistrictRecord {
    pub(crate) fn blank() -> Self {
        Self { neighbours: [NONE; MAX_NEIGHBOURS], ..Self::zeroed() }
    }

    /// Its places of one kind. Homes and workplaces are reached through their citizens instead.
    pub(crate) fn places(&mut self, kind: PlaceKind) -> Option<&mut Ring> {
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
    CitizenRecord, 196, NoSuchCitizen;
    PlaceRecord, 28, NoSuchPlace;
    MarkerRecord, 16, NoSuchMarker;
    TieRecord, 8, Malformed;
    DistrictRecord, 212, NoSuchDistrict;
}
