//! Benchmark: exports.

fn main() {}
