//! Benchmark: tree.

fn main() {}
