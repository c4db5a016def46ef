//! Studies with human judges.
//!
//! A `plan`, with its `questions`, is drawn up into a `schedule`. `web` serves that to participants,
//! and keeps a `record` of what happens in the `store`. The `analysis` of a record makes a `report`.

#![forbid(unsafe_code)]

pub mod analysis;
mod arena;
pub mod blinding;
pub mod client;
pub mod clips;
pub mod command;
pub mod game_result;
mod pair;
pub mod plan;
pub mod questions;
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
use std::sync::{Mutex, MutexGuard, PoisonError};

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

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
