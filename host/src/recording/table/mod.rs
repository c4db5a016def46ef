//! Reads any format that is a table, once a [`layout::Layout`] says which column holds what.

mod clock;
pub mod columns;
pub mod eyes;
pub mod inference;
mod labels;
pub mod layout;
pub mod rows;
mod setup;
