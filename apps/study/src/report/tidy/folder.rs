//! Writing the tables into a folder that may hold other files with the same names.
//!
//! An earlier report's files are known by what they hold, so no list has to be kept beside them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tacit_files::{FileError, write_private_with};

use super::{REQUIRED, Report, Table, tables};
use crate::StudyError;
use crate::plan::is_code;
use crate::record::{Record, Seat};

/// A match's id, and the name of one of its players.
type Seats = HashSet<(usize, String)>;

impl Report<'_> {
    /// Refuses a `folder` in which [`write_csv`](Self::write_csv) would replace what no report
    /// wrote, or change one of the `clips`, each given with the study that shows it. Returns the
    /// files there that have a table's name, and will be left as they are.
    pub fn check_csv(
        &self,
        folder: &Path,
        clips: &[(PathBuf, PathBuf)],
    ) -> Result<Vec<PathBuf>, StudyError> {
        let (record, tables) = (self.study.record, tables(self));
        // Traces and games are copied from one folder to another, and then belong to no report.
        let has_report = tables[..REQUIRED].iter().any(|it| it.seats_in(folder).is_some());
        let mut left = Vec::new();
        for table in tables {
            let path = folder.join(table.file);
            let Ok(real_path) = path.canonicalize() else { continue };
            let seats = table.seats_in(folder);
            if seats.as_ref().is_some_and(|seats| is_out_of_date(record, seats)) {
                continue;
            }
            if !table.is_due {
                left.extend(seats.is_none_or(|seats| !seats.is_empty()).then_some(path));
                continue;
            }
            let shown_by =
                clips.iter().find(|(clip, _)| *clip == real_path).map(|(_, study)| study);
            let problem = match shown_by {
                Some(_) if table.matches_file(&path) => continue,
                Some(study) => format!("{} shows it as clips", study.display()),
                None if has_report && seats.is_some() => continue,
                None => "it is not a table of an earlier report".into(),
            };
            let problem =
                format!("{problem}, and would be lost; move it, or give --csv another folder");
            return Err(StudyError::store(&path, problem));
        }
        Ok(left)
    }

    /// Writes the tables into `folder`, and empties any that an erasure has left with no rows.
    pub fn write_csv(&self, folder: &Path) -> Result<(), StudyError> {
        fs::create_dir_all(folder)
            .map_err(|cause| FileError::Write { path: folder.into(), cause })?;
        for table in tables(self) {
            let is_stale = |seats: Seats| is_out_of_date(self.study.record, &seats);
            if table.is_due || table.seats_in(folder).is_some_and(is_stale) {
                let path = folder.join(table.file);
                write_private_with(&path, |out| (table.fill)(out))?;
            }
        }
        Ok(())
    }
}

/// Whether these are all this study's seats, and one is in a match that an erasure has changed.
fn is_out_of_date(record: &Record, seats: &Seats) -> bool {
    let erased = record.erased_codes();
    let seated = |id: usize| {
        let last = record.played.get(&id).into_iter().flat_map(|played| &played.seats);
        last.chain(record.attempts.seats_in(id))
    };
    let is_erased = |seat: &Seat| erased.contains(&seat.player);
    seats.iter().all(|(id, player)| seated(*id).any(|seat| seat.player == *player))
        && seats.iter().any(|(id, _)| seated(*id).any(is_erased))
}

impl Table<'_> {
    fn matches_file(self, path: &Path) -> bool {
        let mut new = Vec::new();
        (self.fill)(&mut new).is_ok() && fs::read(path).is_ok_and(|old| old == new)
    }

    /// The seats that this table's file in `folder` tells of, if it is as a report writes it.
    fn seats_in(&self, folder: &Path) -> Option<Seats> {
        let path = Some(folder.join(self.file)).filter(|path| path.is_file())?;
        let file = BufReader::new(File::open(path).ok()?);
        match self.header {
            Some(header) => seats_in_csv(file, header),
            None => seats_in_games(file),
        }
    }
}

fn seats_in_csv(file: impl BufRead, header: &str) -> Option<Seats> {
    let mut table = csv::Reader::from_reader(file);
    if !table.headers().ok()?.iter().eq(header.split(',')) {
        return None;
    }
    let column = |name| header.split(',').position(|column| column == name);
    let (id, player) = (column("match"), column("participant").or(column("player")));
    let (trace, is_traces) = (column("trace"), column("subject").is_some());
    let mut seats = Seats::new();
    for row in table.records() {
        let row = row.ok()?;
        let in_columns = || Some((row[id?].parse().ok()?, row[player?].to_owned()));
        match in_columns().or_else(|| Seat::in_trace_name(&row[trace?])) {
            Some(seat) => drop(seats.insert(seat)),
            // Anyone's traces may have this header, but only a study names them after its seats.
            None if is_traces => return None,
            None => {}
        }
    }
    Some(seats)
}

fn seats_in_games(file: impl BufRead) -> Option<Seats> {
    #[derive(Deserialize)]
    struct Game {
        id: usize,
        players: Vec<String>,
    }
    let mut seats = Seats::new();
    for line in file.lines() {
        let Game { id, players } = serde_json::from_str(&line.ok()?).ok()?;
        players.iter().find(|player| is_code(player))?;
        seats.extend(players.into_iter().map(|player| (id, player)));
    }
    Some(seats)
}
