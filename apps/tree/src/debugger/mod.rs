//! `tacit tree debug`: a `source` of bytes goes through a `reader` into a `history` of ticks, of
//! which the `web` page asks for a `view`.

mod history;
mod reader;
pub(crate) mod source;
#[cfg(test)]
mod tests;
mod view;
pub(crate) mod web;

pub use history::History;
pub use reader::Reader;
pub use view::{Query, View};
