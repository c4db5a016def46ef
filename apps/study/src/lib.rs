//! Studies with human judges: plan → schedule → record, kept in a store → analysis → report.

#![forbid(unsafe_code)]

pub mod analysis;
pub mod blinding;
pub mod clips;
pub mod command;
pub mod outside;
pub mod plan;
pub mod record;
pub mod report;
pub mod schedule;
pub mod store;
mod templates;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
pub mod web;

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use templates::Starter;

/// Why a study's file could not be used. The message names the file.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    File(#[from] tacit_files::FileError),
    #[error("{}{} {cause}", path.display(), if cause.field.starts_with("line ") { "," } else { ":" })]
    Plan { path: PathBuf, cause: plan::PlanError },
    #[error("{}: {problem}", path.display())]
    Store { path: PathBuf, problem: String },
}

impl StudyError {
    fn store(path: &Path, problem: impl Display) -> Self {
        Self::Store { path: path.into(), problem: problem.to_string() }
    }
}
