//! A handle to a table. Its worker has its own thread, so that a slow agent stalls no other table.

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::timeout_at;

use super::check::Calibration;
use super::gaze_source::GazeSource;
use super::worker::{Channels, TableOptions, Worker};
use crate::play::GameSession;

/// Jobs that wait for the worker. Whoever has one more waits too.
const MAX_WAITING_JOBS: usize = 64;
const MAX_SOCKETS: usize = 16;

pub(super) type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// The table closes when the last clone is dropped, and the last page has left.
#[derive(Clone)]
pub struct Table {
    pub(super) inbox: mpsc::Sender<Job>,
    pub(super) channels: Channels,
    pub(super) sockets: [Arc<Semaphore>; 2],
}

impl Table {
    /// `eyes` are those of the person in seat [`PERSON`](crate::play::PERSON).
    pub fn open(session: GameSession, options: TableOptions, eyes: GazeSource) -> Self {
        let (inbox, jobs) = mpsc::channel(MAX_WAITING_JOBS);
        let channels = Channels::new();
        if let GazeSource::Tracker(tracker, _) = &eyes {
            let inbox = inbox.downgrade();
            tracker.feed(Arc::new(move |sample| {
                let now = Instant::now();
                let job: Job = Box::new(move |worker| match sample {
                    Some(sample) => worker.see(sample, now),
                    None => worker.tracker_changed(),
                });
                inbox.upgrade().map(|inbox| inbox.blocking_send(job));
            }));
        }
        let worker = Worker::new(session, options, eyes, channels.clone());
        thread::spawn(move || {
            let timer = tokio::runtime::Builder::new_current_thread().enable_time().build();
            timer.map(|timer| timer.block_on(run(worker, jobs)))
        });
        Self { inbox, channels, sockets: [(); 2].map(|()| Arc::new(Semaphore::new(MAX_SOCKETS))) }
    }

    /// Has the worker do `job`. `None` means that the table has broken down.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.inbox.send(Box::new(|worker| drop(reply.send(job(worker))))).await.ok()?;
        answer.await.ok()
    }

    /// Looks at the game, and at the person's check of the tracker.
    pub async fn inspect<T: Send + 'static>(
        &self,
        look: impl FnOnce(&GameSession, Option<Calibration>) -> T + Send + 'static,
    ) -> Option<T> {
        self.ask(|worker| look(&worker.session, worker.eyes.calibration())).await
    }

    /// Runs `job` between moves, and shows what it returns in place of the last move's notice.
    pub async fn announce(&self, job: impl FnOnce() -> Option<String> + Send + 'static) {
        self.ask(|worker| worker.announce(job())).await;
    }

    /// Waits until the game is over.
    pub async fn finished(&self) {
        // This handle holds a sender, so the wait cannot fail.
        let _ = self.channels.over.subscribe().wait_for(|&over| over).await;
    }
}

async fn run(mut worker: Worker, mut jobs: mpsc::Receiver<Job>) {
    loop {
        let job = match worker.agent_due {
            None => jobs.recv().await,
            Some(due) => {
                // Thinking first hides how long it took inside the agent's pause.
                worker.session.think();
                match timeout_at(due.into(), jobs.recv()).await {
                    Ok(job) => job,
                    Err(_) => Some(Box::new(Worker::move_agent) as Job),
                }
            }
        };
        let Some(job) = job else { return };
        job(&mut worker);
    }
}
