//! How a town lies in memory and in a save.

pub(super) mod life;
pub(super) mod memory;
mod migrate;
pub(super) mod names;
pub(super) mod pool;
pub(super) mod records;
pub(super) mod stored;
