//! Benchmark: gaze_latency.

fn main() {}
