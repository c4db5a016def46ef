//! Benchmark: study_load.

fn main() {}
