//! `tacit gaze`, end to end.

mod cases;
mod exports;
mod measures;
mod recordings;
mod trackers;
