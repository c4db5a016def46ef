//! Reads any format that is a table, once a [`Layout`] says which column holds what.

mod clock;
mod columns;
mod eyes;
mod inference;
mod labels;
mod layout;
mod pupils;
mod rows;
mod setup;

pub use columns::{find_all, find_named, find_with_unit, unit_after};
pub use eyes::{Eye, Eyes, MIN_CONFIDENCE, Validity};
pub use inference::Steps;
pub use layout::{Layout, Resolution, SampleRows, TimeColumn};
pub use rows::Rows;
