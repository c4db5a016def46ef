//! Benchmark: town.

fn main() {}
