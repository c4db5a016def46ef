//! A town's TOML file: reading, checking, compiling and writing it.

mod advice;
pub mod check;
pub mod compile;
pub mod description;
pub mod index;
mod packed;
mod parts;
mod read;
mod rules;
pub mod trees;
pub mod vocabulary;
pub mod write;
