//! Gaze on a PC: live trackers in [`source`], and their files in [`recording`].
//!
//! Both yield the samples of [`tacit_core::gaze`], which turns them into fixations and dwell.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod recording;
pub mod source;
#[cfg(test)]
#[path = "../../core/tests/support/mod.rs"]
mod test_support;

pub use tacit_core;
