//! Starting, setting, listing and saving a town.

use core::ffi::{c_char, c_void};

use tacit_core::town::{Capacity, NameList, Stored, Town};
use tacit_core::tree;

use super::{TacitTown, attach};
use crate::basics::TacitLayout;
use crate::call::{Call, Config};
use crate::convert::{nth, terminated};
use crate::gesture::TacitGestureRules;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

/// A number of each thing in a town.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitTownCounts {
    /// Citizens, the dead included.
    pub citizens: u32,
    /// Places.
    pub places: u32,
    /// Markers, beds included.
    pub markers: u32,
    /// Calls of `tacit_town_add_mourner`.
    pub ties: u32,
    /// Districts.
    pub districts: u32,
}

impl From<Capacity> for TacitTownCounts {
    fn from(Capacity { citizens, places, markers, ties, districts, .. }: Capacity) -> Self {
        Self { citizens, places, markers, ties, districts }
    }
}

/// How a town is loaded.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitTownConfig {
    /// Set by `tacit_town_defaults`.
    pub size: u32,
    /// Room for this many more of each thing than the file has. None.
    pub spare: TacitTownCounts,
}

impl Config for TacitTownConfig {}

/// How a town runs. It comes from the town's file, and is saved with the town.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitTownSettings {
    /// Set by `tacit_town_settings`.
    pub size: u32,
    /// Game seconds in a real second, up to 3,600. With 0, only `TACIT_FACT_KIND_TIME` moves the clock.
    pub clock_rate: u32,
    /// Fixes every random choice.
    pub seed: u64,
    /// Real milliseconds between a citizen's decisions, from 1 to 60,000.
    pub reconsider_ms: u32,
    /// Unused.
    pub padding: u32,
    /// Which kinds of gesture citizens make, and how often.
    pub gestures: TacitGestureRules,
}

impl Config for TacitTownSettings {}

/// A town between two steps.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitTownInfo {
    /// How many decisions its citizens have made.
    pub decisions: u64,
    /// Game seconds since the midnight that began day 0.
    pub time: u32,
    /// The `TacitWeather` that it was last told.
    pub weather: u32,
    /// What it holds.
    pub counts: TacitTownCounts,
    /// What it has room for. Every index is below its number here.
    pub capacity: TacitTownCounts,
}

/// The things in a town that can be listed or named.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum TacitTownPart {
    /// Citizens.
    Citizens = 0,
    /// Places.
    Places = 1,
    /// Markers, which have no names.
    Markers = 2,
    /// Activities, which have only names.
    Activities = 3,
}

fn part(code: u32) -> Result<TacitTownPart> {
    use TacitTownPart::*;
    nth(&[Citizens, Places, Markers, Activities], code)
}

/// What a town starts from: a compiled or saved town, or else only a tree.
struct Source<'a> {
    bytes: &'a [u8],
    stored: Option<Stored<'a>>,
    spare: Capacity,
}

impl<'a> Source<'a> {
    fn open(
        call: &mut Call<'a>,
        bytes: *const c_void,
        length: usize,
        config: *const TacitTownConfig,
    ) -> Result<Self> {
        let bytes = call.bytes(bytes, length)?;
        let it = call.optional_config(config)?.map(|config| config.spare).unwrap_or_default();
        let mut spare = Capacity::default();
        (spare.citizens, spare.places, spare.markers) = (it.citizens, it.places, it.markers);
        (spare.ties, spare.districts) = (it.ties, it.districts);
        let stored = (!tree::KIND.matches(bytes)).then(|| Stored::open(bytes)).transpose()?;
        Ok(Self { bytes, stored, spare })
    }

    fn memory_len(&self) -> Result<u64> {
        Ok(match &self.stored {
            Some(stored) => stored.memory_len(self.spare)?,
            None => Town::memory_len(self.bytes, self.spare)?,
        } as u64)
    }
}

/// Fills in the defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_defaults(
    config: *mut TacitTownConfig,
    size: usize,
) -> TacitStatus {
    let defaults = TacitTownConfig { size: TacitTownConfig::SIZE, spare: Default::default() };
    enter!(|call| call.give_config(config, size, defaults))
}

/// The memory that `tacit_town_init` needs for the same arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_layout(
    bytes: *const c_void,
    length: usize,
    config: *const TacitTownConfig,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        let tail_len = Source::open(call, bytes, length, config)?.memory_len()?;
        call.give(out, layout::<TacitTown>(tail_len)?)
    })
}

/// Loads a file from `tacit town compile` or `tacit_town_save`, or starts an empty town from a tree
/// such as `citizen.tree`. The bytes are not needed afterwards. `config` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_init(
    town: *mut TacitTown,
    size: usize,
    bytes: *const c_void,
    length: usize,
    config: *const TacitTownConfig,
) -> TacitStatus {
    enter!(|call| {
        let source = Source::open(call, bytes, length, config)?;
        let (_, memory) = call.create(town, size, (), source.memory_len()?)?;
        match &source.stored {
            Some(stored) => stored.load(source.spare, memory)?,
            None => Town::create(source.bytes, source.spare, memory)?,
        };
        Ok(())
    })
}

/// Writes the whole town as a file that this and every later release can load. It has no names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_save(
    town: *mut TacitTown,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (town, names) = (attach(call, town)?, ());
        call.give_bytes(out, capacity, length, town.save_len(&names), |out| {
            Ok(town.save(&names, out).map(drop)?)
        })
    })
}

/// Reads how the town runs. `size` is `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_settings(
    town: *mut TacitTown,
    settings: *mut TacitTownSettings,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let it = attach(call, town)?.settings();
        let now = TacitTownSettings {
            size: TacitTownSettings::SIZE,
            clock_rate: it.clock_rate,
            seed: it.seed,
            reconsider_ms: it.reconsider_ms,
            padding: 0,
            gestures: TacitGestureRules::of(it.gestures),
        };
        call.give_config(settings, size, now)
    })
}

/// Changes how the town runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_settings(
    town: *mut TacitTown,
    settings: *const TacitTownSettings,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, it) = (attach(call, town)?, call.config(settings)?);
        let mut new = town.settings();
        (new.seed, new.clock_rate, new.reconsider_ms) = (it.seed, it.clock_rate, it.reconsider_ms);
        new.gestures = it.gestures.check()?;
        Ok(town.set_settings(&new)?)
    })
}

/// The town's time, weather and size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_info(
    town: *mut TacitTown,
    out: *mut TacitTownInfo,
) -> TacitStatus {
    enter!(|call| {
        let town = attach(call, town)?;
        let info = TacitTownInfo {
            decisions: town.decisions(),
            time: town.time(),
            weather: town.weather() as u32,
            counts: town.counts().into(),
            capacity: town.capacity().into(),
        };
        call.give(out, info)
    })
}

/// The ids of all its citizens, places or markers. `what` is a `TacitTownPart`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_list(
    town: *mut TacitTown,
    what: u32,
    out: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let town = attach(call, town)?;
        match part(what)? {
            TacitTownPart::Citizens => {
                call.give_all(out, capacity, length, || town.citizens().map(|id| id.0))
            }
            TacitTownPart::Places => {
                call.give_all(out, capacity, length, || town.places().map(|id| id.0))
            }
            TacitTownPart::Markers => {
                call.give_all(out, capacity, length, || town.markers().map(|id| id.0))
            }
            TacitTownPart::Activities => Err(TacitStatus::OutOfRange),
        }
    })
}

/// All the names of one `TacitTownPart` in a file from `tacit town compile`: UTF-8, in order of
/// index, each ending in a zero byte. There are 255 activities, and an unused one has an empty name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_names(
    bytes: *const c_void,
    bytes_length: usize,
    what: u32,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (stored, what) = (Stored::open(call.bytes(bytes, bytes_length)?)?, part(what)?);
        let name = |index: u32| match what {
            TacitTownPart::Citizens => stored.name_at(NameList::Citizens, index as usize),
            TacitTownPart::Places => stored.name_at(NameList::Places, index as usize),
            TacitTownPart::Markers => None,
            TacitTownPart::Activities => (index < 255)
                .then(|| stored.name_at(NameList::Activities, index as usize).unwrap_or("")),
        };
        let indices = 0..super::TACIT_INDEX_MASK;
        call.give_all(out, capacity, length, || {
            indices.clone().map_while(name).flat_map(terminated)
        })
    })
}

/// As `tacit_tree_find`, in the town's tree: for a role, or one of the game's own leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_find(
    town: *mut TacitTown,
    what: u32,
    name: *const c_char,
    out: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let number = crate::tree::find(&attach(call, town)?.tree(), what, call.name(name)?)?;
        call.give(out, number)
    })
}
