//! Benchmark: hanabi.

fn main() {}
