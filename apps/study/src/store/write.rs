//! Every way in which a stored study changes.

use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};
use serde::Serialize;

use super::Store;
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
    /// Removes what a participant answered and what was recorded of them, and closes their link.
    Erase(String),
    Paused(bool),
    Trackers(Vec<Tracker>),
    Event(String),
}

impl Store {
    /// Makes all of the changes or none. When this returns `Ok`, they are on the disk.
    pub fn commit<'a, I: IntoIterator<Item = &'a Change>>(
        &mut self,
        changes: I,
    ) -> Result<(), StudyError> {
        let mut commit = |changes: I| {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            changes.into_iter().try_for_each(|change| apply(&transaction, change))?;
            transaction.commit()
        };
        commit(changes).map_err(|cause| {
            let advice = match cause.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => "; free some space there",
                Some(ErrorCode::SystemIoFailure) => {
                    "; check the disk, its quota and any file-size limit"
                }
                _ => "",
            };
            StudyError::store(&self.path, format_args!("cannot save: {cause}{advice}"))
        })
    }
}

fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// The name of an enum's variant.
fn word(value: &impl Serialize) -> rusqlite::Result<String> {
    Ok(json(value)?.replace('"', ""))
}

fn run(db: &Connection, sql: &str, values: impl rusqlite::Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

pub(super) fn set(db: &Connection, name: &str, value: &impl Serialize) -> rusqlite::Result<usize> {
    run(db, "INSERT OR REPLACE INTO settings VALUES (?, ?)", params![name, json(value)?])
}

pub(super) fn apply(db: &Connection, change: &Change) -> rusqlite::Result<()> {
    match change {
        Change::Form(form) => add_form(db, form),
        Change::Attempt { id, attempt, seats } => add_attempt(db, *id, *attempt, seats),
        Change::Played(played) => add_match(db, played),
        Change::Join(Participant { code, place, token, standing }) => {
            let values = params![code, *place as i64, token, word(standing)?];
            run(db, "INSERT INTO participants VALUES (?, ?, ?, ?)", values)
        }
        Change::Standing(code, standing) => {
            let sql =
                "UPDATE participants SET standing = ? WHERE code = ? AND standing != 'erased'";
            run(db, sql, params![word(standing)?, code])
        }
        Change::Erase(code) => {
            run(db, "DELETE FROM forms WHERE participant = ?", [code])?;
            run(
                db,
                "UPDATE participants SET standing = 'erased', token = '' WHERE code = ?",
                [code],
            )?;
            blank_erased_seats(db, "player", &code)
        }
        Change::Paused(paused) => set(db, "paused", paused),
        Change::Trackers(trackers) => set(db, "trackers", trackers),
        Change::Event(text) => run(db, "INSERT INTO events (text) VALUES (?)", [text]),
    }
    .map(drop)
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

fn add_match(db: &Connection, played: &Played) -> rusqlite::Result<usize> {
    let sql = "INSERT INTO matches (id, ending, note, seconds) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
    let id = played.id as i64;
    let added = run(db, sql, params![id, word(&played.ending)?, played.note, played.seconds])?;
    for (at, seat) in (0..).zip(&played.seats).filter(|_| added > 0) {
        let (tally, recording) = (json(&seat.tally)?, json(&seat.recording)?);
        let values = params![id, at, word(&seat.role)?, seat.player, seat.alias, tally, recording];
        run(db, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    // Someone may have been erased while the match ran.
    blank_erased_seats(db, "match", &id)
}

fn blank_erased_seats(
    db: &Connection,
    column: &'static str,
    value: &dyn rusqlite::ToSql,
) -> rusqlite::Result<usize> {
    let sql = format!(
        "UPDATE seats SET tally = '{{}}', recording = '{{}}' WHERE {column} = ? AND role = 'person'
         AND (SELECT standing FROM participants WHERE code = player) = 'erased'"
    );
    run(db, &sql, [value])
}
