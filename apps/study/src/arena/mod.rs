//! The example of an outside game: a small shooter for two to four players.
//!
//! A study knows nothing of it. It is started from a plan's command templates, listens on the port
//! that it is given, and prints its result as JSON, as any other game would.

mod bot;
mod maps;
mod options;
mod rules;
mod server;

pub use bot::{STYLES, Style, play};
pub use options::Options;
pub use server::serve;
