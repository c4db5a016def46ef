//! Every way in which a stored study changes.

use std::error::Error;

use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};
use serde::Serialize;

use super::{Departure, Fallible, Store, leaving};
use crate::StudyError;
use crate::record::{Form, Participant, Played, Seat, Standing, Tracker};

/// Making the same change twice leaves the first in place, so a retry is always safe.
#[derive(Clone, Debug)]
pub enum Change {
    Form(Form),
    /// A match is about to begin. Its attempts count from 1.
    Attempt {
        id: usize,
        attempt: usize,
        seats: Vec<Seat>,
    },
    Played(Played),
    Join(Participant),
    Standing(String, Standing),
    /// The one change that is not dropped when it cannot be stored: each later commit tries it too.
    Leave(Departure),
    Paused(bool),
    Trackers(Vec<Tracker>),
    /// Where the study is being served.
    Url(String),
    Event(String),
}

impl Store {
    /// Makes all of the changes or none. When this returns `Ok`, they are on the disk.
    pub fn commit<'a, I: IntoIterator<Item = &'a Change>>(
        &mut self,
        changes: I,
    ) -> Result<(), StudyError> {
        let changes = Vec::from_iter(changes);
        for change in &changes {
            if let Change::Leave(departure) = change {
                self.remember(departure);
            }
        }
        let mut commit = || -> Fallible<()> {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            self.departures.iter().try_for_each(|one| leaving::store(&transaction, one))?;
            changes.iter().try_for_each(|change| apply(&transaction, change))?;
            Ok(transaction.commit()?)
        };
        commit().map_err(|cause| self.unsaved(&*cause))
    }

    pub(super) fn unsaved(&self, cause: &(dyn Error + 'static)) -> StudyError {
        let advice = match cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(ErrorCode::DiskFull) => "; free some space there",
            Some(ErrorCode::SystemIoFailure) => {
                "; check the disk, its quota and any file-size limit"
            }
            _ => "",
        };
        StudyError::store(&self.path, format_args!("cannot save: {cause}{advice}"))
    }
}

pub(super) fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// The name of an enum's variant.
fn word(value: &impl Serialize) -> rusqlite::Result<String> {
    Ok(json(value)?.replace('"', ""))
}

pub(super) fn run(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

pub(super) fn set(db: &Connection, name: &str, value: &impl Serialize) -> rusqlite::Result<usize> {
    run(db, "INSERT OR REPLACE INTO settings VALUES (?, ?)", params![name, json(value)?])
}

pub(super) fn apply(db: &Connection, change: &Change) -> Fallible<()> {
    match change {
        Change::Form(form) => add_form(db, form),
        Change::Attempt { id, attempt, seats } => add_attempt(db, *id, *attempt, seats),
        Change::Played(played) => return add_match(db, played),
        Change::Join(Participant { code, place, token, standing }) => {
            let values = params![code, *place as i64, token, word(standing)?];
            run(db, "INSERT INTO participants VALUES (?, ?, ?, ?)", values)
        }
        Change::Standing(code, standing) => {
            let sql =
                "UPDATE participants SET standing = ? WHERE code = ? AND standing != 'erased'";
            run(db, sql, params![word(standing)?, code])
        }
        Change::Leave(departure) => return leaving::store(db, departure),
        Change::Url(url) => set(db, "url", url),
        Change::Paused(paused) => set(db, "paused", paused),
        Change::Trackers(trackers) => set(db, "trackers", trackers),
        Change::Event(text) => run(db, "INSERT INTO events (text) VALUES (?)", [text]),
    }?;
    Ok(())
}

fn add_form(db: &Connection, form: &Form) -> rusqlite::Result<usize> {
    let sql = "INSERT INTO forms (participant, step)
               SELECT code, ? FROM participants WHERE code = ? AND standing != 'erased'
               ON CONFLICT DO NOTHING";
    let added = run(db, sql, params![form.step.to_string(), form.participant])?;
    let id = db.last_insert_rowid();
    for answer in form.answers.iter().filter(|_| added > 0) {
        let about = answer.about.map(|seat| seat as i64);
        let values = params![id, answer.question, about, json(&answer.value)?];
        run(db, "INSERT INTO answers VALUES (?, ?, ?, ?)", values)?;
    }
    Ok(added)
}

fn add_attempt(
    db: &Connection,
    id: usize,
    attempt: usize,
    seats: &[Seat],
) -> rusqlite::Result<usize> {
    let sql = "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
    let add = |(at, Seat { role, player, alias, .. }): (i64, &Seat)| {
        run(db, sql, params![id as i64, attempt as i64, at, word(role)?, player, alias])
    };
    (0..).zip(seats).map(add).sum()
}

fn add_match(db: &Connection, played: &Played) -> Fallible<()> {
    let sql = "INSERT INTO matches (id, ending, note, seconds) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
    let id = played.id as i64;
    let added = run(db, sql, params![id, word(&played.ending)?, played.note, played.seconds])?;
    for (at, seat) in (0..).zip(&played.seats).filter(|_| added > 0) {
        let (tally, recording) = (json(&seat.tally)?, json(&seat.recording)?);
        let values = params![id, at, word(&seat.role)?, seat.player, seat.alias, tally, recording];
        run(db, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    // Someone may have been erased while the match ran.
    let sql = "SELECT 1 FROM seats JOIN participants ON code = player
               WHERE match = ? AND standing = 'erased'";
    if db.prepare_cached(sql)?.exists([id])? {
        leaving::overwrite_seats(db)?;
    }
    Ok(())
}
