//! Gaze recordings and trackers' exports.
