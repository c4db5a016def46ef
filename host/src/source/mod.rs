//! Live gaze from a tracker.
