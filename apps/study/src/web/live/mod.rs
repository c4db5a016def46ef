//! Games in progress, as participants' pages see and move them. `games` starts and ends them.

mod clip;
mod hunt;

use std::sync::Arc;

use tacit_hanabi::web::Table;

pub use clip::LiveClip;
pub use hunt::{Choice, LiveHunt};

/// The game of a match that is under way.
#[derive(Clone)]
pub(super) enum LiveGame {
    /// `first` is the match's seat that has the table's first place.
    Hanabi {
        table: Table,
        first: usize,
    },
    Hunt(Arc<LiveHunt>),
    /// Each seat's page, if the game has one.
    Outside(Arc<[Option<String>]>),
    Clip(Arc<LiveClip>),
}

impl LiveGame {
    pub fn url(&self, seat: usize) -> Option<&str> {
        if let Self::Outside(urls) = self { urls[seat].as_deref() } else { None }
    }
}
