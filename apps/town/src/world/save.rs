//! A saved run: the length of a saved town as eight bytes, that town, and its world as JSON.

use tacit_core::format::{self, HEADER_LEN};
use tacit_core::town::{self, Capacity};

use super::{Simulation, World};
use crate::loaded::save;
use crate::{Loaded, RUN_KIND};

/// Far more real time than any run takes, and far less than would overflow.
const MAX_NOW_MS: u64 = 1 << 50;

/// Why a run could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Format(#[from] format::Error),
    #[error(transparent)]
    Town(#[from] town::Error),
    #[error("not a well-formed saved run: {0}")]
    World(#[from] serde_json::Error),
    #[error("not a well-formed saved run: its world does not fit its town")]
    Mismatch,
}

impl Simulation {
    /// Whether `bytes` claim to be a saved run.
    pub fn is_save(bytes: &[u8]) -> bool {
        RUN_KIND.matches(bytes)
    }

    pub fn save(&mut self) -> Result<Vec<u8>, SaveError> {
        let town = save(&self.loaded.memory.town(), &self.loaded.names);
        let mut bytes = [&[0; HEADER_LEN][..], &(town.len() as u64).to_le_bytes(), &town].concat();
        serde_json::to_writer(&mut bytes, &self.world)?;
        format::seal(RUN_KIND, &mut bytes)?;
        Ok(bytes)
    }

    pub fn load(bytes: &[u8]) -> Result<Self, SaveError> {
        let (len, rest) =
            format::open(RUN_KIND, bytes)?.1.split_first_chunk().ok_or(SaveError::Mismatch)?;
        let len = usize::try_from(u64::from_le_bytes(*len)).ok();
        let (town, world) =
            len.and_then(|len| rest.split_at_checked(len)).ok_or(SaveError::Mismatch)?;
        let mut loaded = Loaded::open(town, Capacity::default())?;
        let world: World = serde_json::from_slice(world)?;
        let mut town = loaded.memory.town();
        // The world has saved its walks, and would plan them again.
        town.skip_repeated_intents();
        let citizens = town.capacity().citizens as usize;
        let fits = [world.walkers.len(), world.record.lives.len()] == [citizens; 2]
            && world.raids.present.as_ref().is_none_or(|raid| raid.is_within(citizens))
            && world.now_ms < MAX_NOW_MS
            && (1..=3600).contains(&town.settings().clock_rate);
        if fits { Ok(Self::of(loaded, world)) } else { Err(SaveError::Mismatch) }
    }
}
