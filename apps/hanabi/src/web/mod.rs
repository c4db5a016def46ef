//! Hanabi in the browser. A [`Table`] is one game with its seats; [`router`] is the page of
//! `tacit play` around one. A study opens tables of its own.

mod advice;
mod check;
mod gaze_source;
mod lobby;
mod log;
mod messages;
mod notes;
pub mod position;
mod review;
mod socket;
mod table;
#[cfg(test)]
mod tests;
mod tracker;
mod worker;

use axum::Router;

pub use check::Calibration;
pub use gaze_source::GazeSource;
pub use lobby::{Lobby, router};
pub use table::Table;
pub use tracker::Tracker;
pub use worker::{OnMove, TableOptions};

use tacit_server::embed;

/// What a page needs to seat a person: `seat.js`, its imports and `table.css`.
pub fn seat_assets() -> Router {
    tacit_server::assets(&[
        embed!("play", "board.js"),
        embed!("play", "cards.css"),
        embed!("play", "cards.js"),
        embed!("play", "check.js"),
        embed!("play", "connection.js"),
        embed!("play", "controls.js"),
        embed!("play", "finale.js"),
        embed!("play", "hand.js"),
        embed!("play", "motion.js"),
        embed!("play", "notes.js"),
        embed!("play", "overlay.js"),
        embed!("play", "piles.js"),
        embed!("play", "seat.js"),
        embed!("play", "table.css"),
    ])
}
