//! A handle to a table. Its dealer has a thread of its own, so that slow thought stalls no other.

use std::sync::Arc;
use std::thread;

use crate::play::Sitting;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::timeout_at;

use super::check::Calibration;
use super::dealer::{Dealer, Manner, Outlets};
use super::eyes::Eyes;

/// Jobs that wait for the dealer. Whoever has one more waits too.
const INBOX: usize = 64;
const MOST_SOCKETS: usize = 16;

pub(super) type Job = Box<dyn FnOnce(&mut Dealer) + Send>;

/// The table closes when the last clone is dropped, and the last page has left.
#[derive(Clone)]
pub struct Table {
    pub(super) inbox: mpsc::Sender<Job>,
    pub(super) outlets: Outlets,
    pub(super) sockets: [Arc<Semaphore>; 2],
}

impl Table {
    /// `eyes` are those of the person in seat [`PERSON`](crate::play::PERSON).
    pub fn open(sitting: Sitting, manner: Manner, eyes: Eyes) -> Self {
        let (inbox, jobs) = mpsc::channel(INBOX);
        let outlets = Outlets::new();
        if let Eyes::Tracker(tracker, _) = &eyes {
            tracker.feed(inbox.downgrade());
        }
        let dealer = Dealer::new(sitting, manner, eyes, outlets.clone());
        thread::spawn(move || {
            let timer = tokio::runtime::Builder::new_current_thread().enable_time().build();
            timer.map(|timer| timer.block_on(deal(dealer, jobs)))
        });
        Self { inbox, outlets, sockets: [(); 2].map(|()| Arc::new(Semaphore::new(MOST_SOCKETS))) }
    }

    /// Has the dealer do `job`. `None` means that the table has broken down.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Dealer) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.inbox.send(Box::new(|dealer| drop(reply.send(job(dealer))))).await.ok()?;
        answer.await.ok()
    }

    /// Looks at the game, and at the person's check of the tracker.
    pub async fn inspect<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Sitting, Option<Calibration>) -> T + Send + 'static,
    ) -> Option<T> {
        self.ask(|dealer| look(&dealer.sitting, dealer.eyes.calibration())).await
    }

    /// Runs `job` between moves, and shows what it returns in place of the last move's notice.
    pub async fn announce(&self, job: impl FnOnce() -> Option<String> + Send + 'static) {
        self.ask(|dealer| dealer.announce(job())).await;
    }

    /// Waits until the game is over.
    pub async fn finished(&self) {
        // This handle holds a sender, so the wait cannot fail.
        let _ = self.outlets.over.subscribe().wait_for(|&over| over).await;
    }
}

async fn deal(mut dealer: Dealer, mut jobs: mpsc::Receiver<Job>) {
    loop {
        let job = match dealer.agent_due {
            None => jobs.recv().await,
            Some(due) => {
                // Thinking first hides how long it took inside the agent's pause.
                dealer.sitting.think();
                match timeout_at(due.into(), jobs.recv()).await {
                    Ok(job) => job,
                    Err(_) => Some(Box::new(Dealer::move_agent) as Job),
                }
            }
        };
        let Some(job) = job else { return };
        job(&mut dealer);
    }
}
