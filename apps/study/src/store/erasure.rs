//! The last part of an erasure: removing the copies that deleting rows leaves behind.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use tacit_files::{FileError, folder_of};

use super::write::overwrite_seats;
use super::{Store, entries, reminders};
use crate::StudyError;
use crate::record::Departure;

impl Store {
    /// Stores the departures that are waiting, and removes the last copies of erased data.
    pub fn finish_departures(&mut self) -> Result<(), StudyError> {
        if self.departures.is_empty() {
            return Ok(());
        }
        self.commit([])?;
        let erased = self.departures.iter().filter(|one| one.is_erasure());
        let erased = Vec::from_iter(erased.map(|one| &one.code));
        if !erased.is_empty() {
            // SQLite zeroes what is deleted, but not the copies left where it once moved a row.
            self.connection.execute_batch("VACUUM").map_err(|cause| self.unsaved(&cause))?;
            for folder in [folder_of(&self.path), ".".into()] {
                // Reports are written there by default, with their tables one folder down.
                let below = entries(&folder).filter(|path| path.is_dir() && !path.is_symlink());
                below.chain([folder]).try_for_each(|folder| remove_drafts(&folder, &erased))?;
            }
        }
        reminders::remove_all(&self.path).map_err(|cause| self.unsaved(&cause))?;
        self.departures.clear();
        Ok(())
    }

    /// Erases again whoever's data an earlier version of Tacit left on the other seats of a match.
    pub fn finish_old_erasures(&mut self) -> Result<(), StudyError> {
        let erased = self.load()?.erased_codes();
        // A trial, which is rolled back.
        let count = || overwrite_seats(&*self.connection.unchecked_transaction()?);
        if !erased.is_empty() && count().map_err(|cause| self.unsaved(&*cause))? > 0 {
            erased.iter().for_each(|code| self.remember(&Departure::erasure(code)));
        }
        self.finish_departures()
    }
}

/// Removes the hidden files in `folder` that a killed write left, if they name one of the `codes`.
pub fn remove_drafts(folder: &Path, codes: &[impl AsRef<str>]) -> Result<(), FileError> {
    let is_draft = |path: &PathBuf| {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix(".tacit-"));
        name.is_some() && path.is_file()
    };
    let names_one = |path: &PathBuf| {
        let Ok(file) = File::open(path) else { return false };
        BufReader::new(file).split(b'\n').map_while(Result::ok).any(|line| {
            let line = String::from_utf8_lossy(&line);
            codes.iter().any(|code| line.contains(code.as_ref()))
        })
    };
    let mut drafts = entries(folder).filter(is_draft).filter(names_one);
    drafts.try_for_each(|path| {
        fs::remove_file(&path).map_err(|cause| FileError::Write { path, cause })
    })
}
