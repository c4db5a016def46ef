//! Benchmark: hunt.

fn main() {}
