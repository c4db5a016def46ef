//! `tacit gaze`, end to end.

mod cases;
mod exports;
mod recordings;
mod trackers;
