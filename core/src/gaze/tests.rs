//! Tests of the whole pipeline, on simulated gaze.
