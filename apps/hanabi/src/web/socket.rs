//! A page's socket: its requests go to the worker, and the table's updates come back.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::messages::{Request, Update};
use super::table::{Job, Table};
use crate::play::PERSON;

/// A layout, the longest message, is about 5 KiB.
const MAX_BYTES: usize = 32 * 1024;
/// A page sends about 60 messages a second.
const MAX_PER_SECOND: f64 = 250.0;
const MAX_AT_ONCE: f64 = 500.0;

static SOCKETS_OPENED: AtomicU64 = AtomicU64::new(0);

impl Table {
    /// Gives a page's socket this seat.
    pub fn seat(&self, upgrade: WebSocketUpgrade, seat: u8) -> Response {
        let places = self.sockets.get(usize::from(seat));
        let Some(place) = places.and_then(|places| places.clone().try_acquire_owned().ok()) else {
            return (StatusCode::TOO_MANY_REQUESTS, "too many pages have this game open")
                .into_response();
        };
        let table = self.clone();
        let upgrade = upgrade.max_message_size(MAX_BYTES).max_frame_size(MAX_BYTES);
        upgrade.read_buffer_size(4096).on_upgrade(move |socket| async move {
            let id = SOCKETS_OPENED.fetch_add(1, Ordering::Relaxed);
            table.converse(socket, seat, id).await;
            drop(place);
            let away = Request::Away { socket: id };
            table.ask(move |worker| worker.handle(seat, away, Instant::now())).await;
        })
    }

    async fn converse(&self, mut socket: WebSocket, seat: u8, id: u64) -> Option<()> {
        let mut states = self.channels.states[usize::from(seat)].subscribe();
        let mut gaze = self.channels.gaze.subscribe();
        let mut limit = RateLimit::new(Instant::now());
        states.mark_changed();
        loop {
            let reply = tokio::select! {
                // People see their own move before any message waits on the agent's thinking.
                biased;
                Ok(()) = states.changed() => Some(states.borrow_and_update().clone()),
                update = gaze.recv(), if seat == PERSON => update.ok(),
                message = socket.recv() => match message?.ok()? {
                    Message::Text(text) => {
                        let update = self.answer(seat, id, &text, &mut limit).await;
                        update.map(|update| update.to_json())
                    }
                    _ => None,
                },
            };
            if let Some(reply) = reply {
                socket.send(Message::text(reply)).await.ok()?;
            }
        }
    }

    async fn answer(&self, seat: u8, id: u64, text: &str, limit: &mut RateLimit) -> Option<Update> {
        let now = Instant::now();
        if !limit.spend(now) {
            return Some(Update::refused("Too many messages at once; that one was ignored."));
        }
        match serde_json::from_str(text).map(|request: Request| request.sent_by(id)) {
            Ok(request @ Request::Pointer { .. }) => {
                // Waiting out a long search would spoil the samples' times, and look like a flood.
                let job: Job = Box::new(move |worker| drop(worker.handle(seat, request, now)));
                drop(self.inbox.try_send(job));
                None
            }
            Ok(request) => self.ask(move |worker| worker.handle(seat, request, now)).await?,
            Err(error) => {
                Some(Update::refused(format!("That message is not understood: {error}.")))
            }
        }
    }
}

/// A token bucket.
struct RateLimit {
    left: f64,
    as_of: Instant,
}

impl RateLimit {
    fn new(now: Instant) -> Self {
        Self { left: MAX_AT_ONCE, as_of: now }
    }

    fn spend(&mut self, now: Instant) -> bool {
        let earned = now.duration_since(self.as_of).as_secs_f64() * MAX_PER_SECOND;
        let left = (self.left + earned).min(MAX_AT_ONCE);
        *self = Self { left: if left >= 1.0 { left - 1.0 } else { left }, as_of: now };
        left >= 1.0
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use crate::play::{GameSession, Setup};

    use super::*;
    use crate::web::{GazeSource, TableOptions};

    #[test]
    fn the_pointer_never_waits_for_a_busy_worker() {
        let options = TableOptions::default();
        let session = GameSession::new(Setup::new(None, 1), None, false);
        let table = Table::open(session, options, GazeSource::Pointer);
        let (_busy, until_dropped) = std::sync::mpsc::channel::<()>();
        assert!(table.inbox.try_send(Box::new(move |_| _ = until_dropped.recv())).is_ok());
        let mut limit = RateLimit::new(Instant::now());
        for _ in 0..200 {
            let text = r#"{"type":"pointer","at":[0.5,0.5]}"#;
            let answer = pin!(table.answer(PERSON, 0, text, &mut limit));
            assert_eq!(answer.poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(None));
        }
    }
}
