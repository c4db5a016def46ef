//! Keeping a withdrawal or an erasure while the disk is full.
//!
//! Each request first leaves a reminder beside the study: an empty file, which needs no room. That
//! is removed once the study's file has been changed and cleaned, by this process or a later one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tacit_files::folder_of;

use super::{Store, entries};
use crate::plan::is_code;
use crate::record::Departure;

/// Such as `study.db.P007.to-erase`.
fn path_for(departure: &Departure, study: &Path) -> PathBuf {
    let verb = if departure.is_erasure() { "erase" } else { "withdraw" };
    let study = study.canonicalize().unwrap_or(study.into());
    study.with_added_extension(format!("{}.to-{verb}", departure.code))
}

/// The departures that are waiting beside a study.
pub(super) fn find(study: &Path) -> impl Iterator<Item = Departure> {
    entries(&folder_of(study)).filter_map(move |path| {
        let name = path.file_name()?;
        let code = name.to_str()?.rsplit('.').nth(1).filter(|code| is_code(code))?;
        let is_named = |one: &Departure| path_for(one, study).file_name() == Some(name);
        let both = [Departure::withdrawal(code), Departure::erasure(code)];
        both.into_iter().find(is_named).filter(|_| path.metadata().is_ok_and(|it| it.len() == 0))
    })
}

pub(super) fn remove_all(study: &Path) -> io::Result<()> {
    find(study).try_for_each(|departure| fs::remove_file(path_for(&departure, study)))
}

impl Store {
    pub(super) fn remember(&mut self, departure: &Departure) {
        if !self.departures.contains(departure) {
            // Where even this fails, the request lasts as long as the process.
            drop(File::create_new(path_for(departure, &self.path)));
            self.departures.push(departure.clone());
        }
    }
}
