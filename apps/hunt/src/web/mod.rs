//! Hunting with a learned partner.
//!
//! [`Match`] and [`Trace`] know nothing of HTTP, and `assets/hunt/board.js` draws any [`View`], so
//! a study can seat people and agents in the same game.

mod guide;
mod matches;
mod routes;
mod trace;

pub use matches::{Match, MoveError, Seat, View};
pub use routes::{BOARD_ASSETS, router};
pub use trace::Trace;

/// The page with the partner that learned with people.
pub fn starter_page(seed: Option<u64>) -> axum::Router {
    router(crate::Frozen::partner(), seed)
}
