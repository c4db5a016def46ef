//! Benchmark: stream.

fn main() {}
