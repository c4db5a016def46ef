//! Saves after each move, tries again while that fails, and tells the person how it stands.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tacit_command::terminal;

use crate::play::Recorder;
use crate::web::{OnMove, Table};

const RETRY_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Saving(Arc<Mutex<State>>);

struct State {
    recorder: Recorder,
    /// Why the last attempt failed.
    failure: Option<String>,
}

impl Saving {
    pub fn new(recorder: Recorder) -> Self {
        Self(Arc::new(Mutex::new(State { recorder, failure: None })))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn on_move(&self) -> OnMove {
        let saving = self.clone();
        Box::new(move |session| {
            let mut state = saving.lock();
            state.recorder.update(session);
            state.save()
        })
    }

    /// Room may be made after the last move, so retrying cannot wait for the next.
    pub async fn keep_retrying(self, table: Table) {
        loop {
            tokio::time::sleep(RETRY_EVERY).await;
            let saving = self.clone();
            table.announce(move || saving.lock().save()).await;
        }
    }

    /// Makes a last attempt, and fails if anything is still not on disk.
    pub fn finish(self) -> anyhow::Result<()> {
        let mut state = self.lock();
        state.save();
        match &state.failure {
            Some(failure) => anyhow::bail!("the latest moves were not saved: {failure}"),
            None => Ok(()),
        }
    }
}

impl State {
    /// Returns the notice for the page.
    fn save(&mut self) -> Option<String> {
        let begun = |path: &std::path::Path| {
            terminal::tell(format_args!("recording to {}", path.display()));
        };
        let errors: Vec<_> = self.recorder.save(begun).iter().map(ToString::to_string).collect();
        let failure = (!errors.is_empty()).then(|| errors.join(". "));
        let notice = failure.as_ref().map(|failure| {
            format!("Saving has failed: {failure}. Leave Tacit running, and it will catch up.")
        });
        if failure != self.failure {
            terminal::note(notice.as_deref().unwrap_or("saving works again, and nothing was lost"));
        }
        self.failure = failure;
        notice
    }
}
