//! How large a town may grow, and how it runs.

use super::{Error, Town};
use crate::gesture;

/// Room for a number of each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Capacity {
    /// Citizens, the dead included.
    pub citizens: u32,
    /// Places.
    pub places: u32,
    /// Markers, beds included.
    pub markers: u32,
    /// Calls of [`Town::add_mourner`].
    pub ties: u32,
    /// Districts.
    pub districts: u32,
}

/// How a town runs. It is stored with the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Fixes every random choice.
    pub seed: u64,
    /// Game seconds in a real second: 20 by default, and at most 3,600. With 0, the game's time
    /// moves only by [`Fact::Time`](super::Fact::Time).
    pub clock_rate: u32,
    /// Real milliseconds between a citizen's decisions: 2,000 by default, from 1 to 60,000.
    pub reconsider_ms: u32,
    /// Which kinds of gesture citizens make, and how often.
    pub gestures: gesture::Settings,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, clock_rate: 20, reconsider_ms: 2000, gestures: gesture::Settings::DEFAULT }
    }
}

impl Town<'_> {
    /// How it runs.
    pub fn settings(&self) -> Settings {
        let header = &*self.parts.header;
        Settings {
            seed: header.seed,
            clock_rate: header.clock_rate,
            reconsider_ms: header.reconsider_ms,
            gestures: header.gestures,
        }
    }

    /// Changes how it runs.
    pub fn set_settings(&mut self, settings: &Settings) -> Result<(), Error> {
        if settings.clock_rate > 3600 || !(1..=60_000).contains(&settings.reconsider_ms) {
            return Err(Error::OutOfRange);
        }
        if *settings != self.settings() {
            self.parts.stir_all();
        }
        let header = &mut *self.parts.header;
        header.seed = settings.seed;
        header.clock_rate = settings.clock_rate;
        header.reconsider_ms = settings.reconsider_ms;
        header.gestures = settings.gestures;
        Ok(())
    }

    /// How many of each thing it has room for.
    pub fn capacity(&self) -> Capacity {
        Capacity::of(self.parts.heads().map(|head| head.capacity))
    }

    /// How many of each thing it holds.
    pub fn counts(&self) -> Capacity {
        Capacity::of(self.parts.heads().map(|head| head.live))
    }
}

impl Capacity {
    pub(super) fn of([citizens, places, markers, ties, districts]: [u32; 5]) -> Self {
        Self { citizens, places, markers, ties, districts }
    }

    pub(super) fn to_array(self) -> [u32; 5] {
        [self.citizens, self.places, self.markers, self.ties, self.districts]
    }
}
