//! How a town lies in memory and in a save.

pub(super) mod memory;
pub(super) mod names;
pub(super) mod pool;
pub(super) mod records;
pub(super) mod stored;
