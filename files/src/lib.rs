//! Reading text files as people save them, and writing files whole or not at all.
//!
//! This crate is one of the command's insides: its API may change in any release.

#![forbid(unsafe_code)]

mod whole;

pub use whole::{FileError, read_bytes, read_text, write_whole, write_whole_with};
