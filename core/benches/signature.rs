//! Benchmark: signature.

fn main() {}
