//! Benchmark: gaze.

fn main() {}
