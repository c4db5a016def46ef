//! What reports are made of: statistics, charts and a self-contained page.

#![forbid(unsafe_code)]

pub mod chart;
pub mod page;
pub mod stats;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
