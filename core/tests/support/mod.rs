//! What the tests of every crate share.

// Each test program uses its own part of this module.
#![allow(dead_code)]

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that draws the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x7ac17),
        failure_persistence: None,
        ..Config::default()
    }
}
