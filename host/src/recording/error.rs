//! Why a file of gaze could not be read.

use std::fmt;
use std::path::Path;

use tacit_files::TextError;

/// Why a file of gaze could not be read. The message names the file, the line and the remedy,
/// which may be a flag of the `tacit` command: each has its field in [`Options`](super::Options).
#[derive(Debug)]
pub struct Error(pub(crate) TextError);

impl Error {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The line, from 1, if the fault is in one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
