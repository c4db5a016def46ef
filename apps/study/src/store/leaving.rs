//! Withdrawing and erasing participants, so that it holds even if the disk is full.
//!
//! Each request first leaves a reminder beside the study: an empty file, which needs no room. That
//! is removed once the study's file has been changed and cleaned, by this process or a later one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};
use tacit_files::{FileError, folder_of};

use super::write::{json, run};
use super::{Fallible, Store, read};
use crate::StudyError;
use crate::record::{Standing, is_code};

/// A participant who withdraws, or is to be erased.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    pub code: String,
    pub standing: Standing,
}

impl Departure {
    pub fn withdrawal(code: &str) -> Self {
        Self { code: code.into(), standing: Standing::Withdrawn }
    }

    pub fn erasure(code: &str) -> Self {
        Self { code: code.into(), standing: Standing::Erased }
    }

    fn is_erasure(&self) -> bool {
        self.standing == Standing::Erased
    }

    /// Its line in the log.
    pub fn event(&self) -> String {
        format!("{} {}.", self.code, if self.is_erasure() { "was erased" } else { "withdrew" })
    }

    /// Such as `study.db.P007.to-erase`.
    fn reminder(&self, study: &Path) -> PathBuf {
        let verb = if self.is_erasure() { "erase" } else { "withdraw" };
        let study = study.canonicalize().unwrap_or(study.into());
        study.with_added_extension(format!("{}.to-{verb}", self.code))
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The departures that are waiting beside a study, each with its reminder.
pub(super) fn reminders(study: &Path) -> impl Iterator<Item = (Departure, PathBuf)> {
    entries(&folder_of(study)).filter_map(move |path| {
        let name = path.file_name()?;
        let code = name.to_str()?.rsplit('.').nth(1).filter(|code| is_code(code))?;
        let is_named = |one: &Departure| one.reminder(study).file_name() == Some(name);
        let found =
            [Departure::withdrawal(code), Departure::erasure(code)].into_iter().find(is_named)?;
        (fs::metadata(&path).ok()?.len() == 0).then_some((found, path))
    })
}

pub(super) fn remove_reminders(study: &Path) -> io::Result<()> {
    reminders(study).try_for_each(|(_, path)| fs::remove_file(path))
}

impl Store {
    pub(super) fn remember(&mut self, departure: &Departure) {
        if !self.departures.contains(departure) {
            // Where even this fails, the request lasts as long as the process.
            drop(File::create_new(departure.reminder(&self.path)));
            self.departures.push(departure.clone());
        }
    }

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
        remove_reminders(&self.path).map_err(|cause| self.unsaved(&cause))?;
        self.departures.clear();
        Ok(())
    }

    /// Erases again whoever's data an earlier version of Tacit left on the other seats of a match.
    pub fn finish_old_erasures(&mut self) -> Result<(), StudyError> {
        let find = || -> Fallible<Vec<String>> {
            let sql = "SELECT code FROM participants WHERE standing = 'erased'";
            let mut query = self.connection.prepare(sql)?;
            let erased: Vec<String> =
                query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
            // A trial, which is rolled back.
            let is_left = !erased.is_empty()
                && overwrite_seats(&*self.connection.unchecked_transaction()?)? > 0;
            Ok(if is_left { erased } else { Vec::new() })
        };
        for code in find().map_err(|cause| self.unsaved(&*cause))? {
            self.remember(&Departure::erasure(&code));
        }
        self.finish_departures()
    }
}

/// Storing a departure again changes nothing.
pub(super) fn store(db: &Connection, departure: &Departure) -> Fallible<()> {
    let sql = match departure.is_erasure() {
        true => {
            "UPDATE participants SET standing = 'erased', token = '' WHERE code = ? AND standing != 'erased'"
        }
        false => {
            "UPDATE participants SET standing = 'withdrawn' WHERE code = ? AND standing = 'active'"
        }
    };
    if run(db, sql, [&departure.code])? > 0 {
        run(db, "INSERT INTO events (text) VALUES (?)", [departure.event()])?;
    }
    if departure.is_erasure() {
        run(db, "DELETE FROM forms WHERE participant = ?", [&departure.code])?;
        overwrite_seats(db)?;
    }
    Ok(())
}

/// Makes the seats of erased people's matches what loading shows of them. Returns how many changed.
pub(super) fn overwrite_seats(db: &Connection) -> Fallible<usize> {
    let record = read::load(db, &[])?;
    let (erased, mut changed) = (record.erased_codes(), 0);
    let sql = "UPDATE seats SET tally = ?1, recording = ?2
               WHERE match = ?3 AND seat = ?4 AND (tally != ?1 OR recording != ?2)";
    for played in record.played.values().filter(|played| played.has_any(&erased)) {
        for (at, seat) in (0..).zip(&played.seats) {
            let values = params![json(&seat.tally)?, json(&seat.recording)?, played.id as i64, at];
            changed += run(db, sql, values)?;
        }
    }
    Ok(changed)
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
