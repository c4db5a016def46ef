//! `tacit gaze`, end to end.

mod exports;
mod recordings;
mod trackers;
