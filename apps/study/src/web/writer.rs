//! The one thread that writes. Changes that arrive together share one flush to the disk.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::store::{Change, Store};
use axum::http::StatusCode;
use tokio::sync::oneshot;

use super::state::State;
use super::{Refusal, lock};

const NOT_STORED: &str = "That could not be saved. Please tell the experimenter, and try again.";
const NOT_YET_STORED: &str =
    "That has taken effect, and will be saved as soon as the disk has room.";

/// After a failure, how long the disk is left alone before it is tried with nothing to store.
const BETWEEN_PROBES: Duration = Duration::from_secs(2);

struct Job {
    changes: Vec<Change>,
    stored: oneshot::Sender<()>,
}

pub(super) struct Writer(Option<(mpsc::Sender<Job>, JoinHandle<()>)>);

/// Stores a batch, and answers each of its jobs if that worked.
fn write(store: &mut Store, state: &Mutex<State>, batch: Vec<Job>) {
    let stored = store.commit(batch.iter().flat_map(|job| &job.changes));
    let is_stored = stored.is_ok();
    let outcome = stored.and_then(|()| store.finish_departures());
    let mut state = lock(state);
    state.trouble = outcome.err().map(|error| format!("{error}. Rounds wait until saving works."));
    if let Some(trouble) = state.trouble.clone().filter(|it| state.log.last() != Some(it)) {
        state.log.push(trouble);
    }
    for job in batch {
        // The store keeps a departure until it has room, so that takes effect at once.
        let holds = |change: &Change| is_stored || matches!(change, Change::Leave(_));
        job.changes.into_iter().filter(holds).for_each(|change| state.apply(change));
        if is_stored {
            // Whoever asked may have hung up; the change stands all the same.
            let _ = job.stored.send(());
        }
    }
}

/// A write that changes nothing, if the last one failed, to learn whether the trouble is over.
fn probe(state: &State) -> Option<Job> {
    let job = || Job { changes: vec![Change::Paused(state.paused)], stored: oneshot::channel().0 };
    state.trouble.is_some().then(job)
}

impl Writer {
    pub fn start(mut store: Store, state: Arc<Mutex<State>>) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            loop {
                let first = match inbox.recv_timeout(BETWEEN_PROBES) {
                    Ok(job) => Some(job),
                    Err(RecvTimeoutError::Timeout) => probe(&lock(&state)),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                if let Some(first) = first {
                    write(
                        &mut store,
                        &state,
                        [first].into_iter().chain(inbox.try_iter()).collect(),
                    );
                }
            }
        });
        Self(Some((jobs, thread)))
    }

    /// Returns once the changes are on the disk and in the state, or are in neither. Only a
    /// departure outlasts a refusal.
    pub async fn commit(&self, changes: Vec<Change>) -> Result<(), Refusal> {
        let (stored, receipt) = oneshot::channel();
        let refusal =
            if matches!(changes[..], [Change::Leave(_)]) { NOT_YET_STORED } else { NOT_STORED };
        if let Some((jobs, _)) = &self.0 {
            // A job that is not taken, or not stored, drops its end of the receipt.
            let _ = jobs.send(Job { changes, stored });
        }
        receipt.await.map_err(|_| (StatusCode::INSUFFICIENT_STORAGE, refusal.into()))
    }
}

impl Drop for Writer {
    /// Finishes what is queued, and closes the file.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
