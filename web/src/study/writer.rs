//! The one thread that writes. Changes that arrive together share one flush to the disk.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use axum::http::StatusCode;
use tacit_lab::study::store::{Change, Store};
use tokio::sync::oneshot;

use super::state::State;
use super::{Refusal, lock};

const NOT_STORED: &str = "That could not be saved. Please tell the experimenter, and try again.";

struct Job {
    changes: Vec<Change>,
    stored: oneshot::Sender<()>,
}

pub(super) struct Writer(Option<(mpsc::Sender<Job>, JoinHandle<()>)>);

impl Writer {
    pub fn start(mut store: Store, state: Arc<Mutex<State>>) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let batch: Vec<Job> = [first].into_iter().chain(inbox.try_iter()).collect();
                let outcome = store.commit(batch.iter().flat_map(|job| &job.changes));
                let mut state = lock(&state);
                state.trouble = outcome.as_ref().err().map(ToString::to_string);
                for job in batch.into_iter().filter(|_| outcome.is_ok()) {
                    job.changes.into_iter().for_each(|change| state.apply(change));
                    // Whoever asked may have hung up; the change stands all the same.
                    let _ = job.stored.send(());
                }
            }
        });
        Self(Some((jobs, thread)))
    }

    /// Returns once the changes are on the disk and in the state, or are in neither.
    pub async fn commit(&self, changes: Vec<Change>) -> Result<(), Refusal> {
        let (stored, receipt) = oneshot::channel();
        if let Some((jobs, _)) = &self.0 {
            // A job that is not taken, or not stored, drops its end of the receipt.
            let _ = jobs.send(Job { changes, stored });
        }
        receipt.await.map_err(|_| (StatusCode::INSUFFICIENT_STORAGE, NOT_STORED.into()))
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
