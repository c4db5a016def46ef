//! Showing a spectator one recording. Its name and its file's name never reach the page.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::{ACCEPT_RANGES, CONTENT_RANGE, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tacit_core::hanabi::{Event, Game};
use tacit_hanabi::record::Record;
use tacit_hanabi::web::position::Position;
use tokio::sync::Notify;

use crate::clips::Media;
use crate::lock;
use crate::record::hanabi;
use crate::web::Refusal;

/// The most of a video in one reply. Browsers ask for the rest.
const MAX_PIECE_BYTES: u64 = 4 << 20;

pub struct LiveClip {
    pub match_id: usize,
    pub round: usize,
    media: Arc<Media>,
    /// The seconds that were seen before the server was restarted.
    from: f64,
    seconds: f64,
    move_seconds: f64,
    /// The seconds that have been seen. A page that is loaded again goes on from there.
    position: Mutex<f64>,
    pub watched: Notify,
}

impl LiveClip {
    pub fn new(
        (match_id, round): (usize, usize),
        media: Arc<Media>,
        to_show: Range<f64>,
        move_seconds: f64,
    ) -> Self {
        let Range { start: from, end: seconds } = to_show;
        let (position, watched) = (from.into(), Notify::new());
        Self { match_id, round, media, from, seconds, move_seconds, position, watched }
    }

    /// What the page is to draw. A trace is scaled so that every one of the study fits a square
    /// from −1 to 1.
    pub fn describe(&self) -> Value {
        let mut clip = match &*self.media {
            Media::Video { .. } => json!({ "kind": "video" }),
            Media::Replay { trace, centre, reach } => {
                let shown = trace.iter().take_while(|point| point.0 <= self.seconds);
                let scaled = shown.map(|&(t, x, y, yaw)| {
                    (t, (x - centre[0]) / reach, (y - centre[1]) / reach, yaw)
                });
                json!({ "kind": "trace", "points": Vec::from_iter(scaled) })
            }
            Media::Hanabi { game, seat } => {
                let frames = Vec::from_iter(frames(game, *seat).take(self.frame_count(game)));
                json!({ "kind": "hanabi", "frames": frames, "seconds": self.move_seconds })
            }
        };
        clip["from"] = json!(*lock(&self.position));
        clip
    }

    /// Returns whether this is further than it had come.
    pub fn advance(&self, seconds: f64) -> bool {
        let mut position = lock(&self.position);
        let is_further = seconds > *position;
        *position = position.max(seconds);
        is_further
    }

    /// The deal, and each move that fits the time limit.
    fn frame_count(&self, game: &Record) -> usize {
        1 + game.moves().len().min((self.seconds / self.move_seconds) as usize)
    }

    /// Ends the clip, unless a replay cannot yet have been seen to its end.
    pub fn finish(&self, shown_for: Duration) -> Result<(), Refusal> {
        let length = match &*self.media {
            Media::Video { .. } => 0.0,
            Media::Replay { trace, .. } => trace.last().map_or(0.0, |point| point.0),
            Media::Hanabi { game, .. } => self.frame_count(game) as f64 * self.move_seconds,
        };
        if self.from + shown_for.as_secs_f64() < 0.9 * length.min(self.seconds) {
            return Err((StatusCode::TOO_EARLY, "The recording is not over yet.".into()));
        }
        self.watched.notify_one();
        Ok(())
    }

    pub async fn video(&self, range: Option<&str>) -> Result<Response, Refusal> {
        let Media::Video { path, mime, length } = &*self.media else {
            return Err((StatusCode::NOT_FOUND, "This recording is not a video.".into()));
        };
        let unsatisfiable =
            (StatusCode::RANGE_NOT_SATISFIABLE, "The video has no such part.".into());
        let part = piece(range.unwrap_or("bytes=0-"), *length).ok_or(unsatisfiable)?;
        let described = format!("bytes {}-{}/{length}", part.start, part.end - 1);
        let path = path.clone();
        let read = tokio::task::spawn_blocking(move || {
            let (mut file, mut bytes) =
                (File::open(path)?, vec![0; (part.end - part.start) as usize]);
            file.seek(SeekFrom::Start(part.start))?;
            file.read_exact(&mut bytes).map(|()| bytes)
        });
        let bytes = read.await.map_err(io::Error::other).flatten();
        let bytes = bytes
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "The video cannot be read.".into()))?;
        let headers =
            [(CONTENT_TYPE, *mime), (ACCEPT_RANGES, "bytes"), (CONTENT_RANGE, &described)];
        Ok((StatusCode::PARTIAL_CONTENT, headers, bytes).into_response())
    }
}

/// The deal and the position after each move, with both hands face up and `judged` across the
/// table. The players' names are left behind.
fn frames(record: &Record, judged: u8) -> impl Iterator<Item = Value> {
    let frame = move |game: &Game, event: Option<Event>| {
        let position = Position::new(&game.view(1 - judged), event.as_slice())
            .revealing(game.hand(1 - judged), game.table());
        let text = event.map(|event| {
            let who = if event.seat == judged { "The player" } else { "Their partner" };
            let (kind, what) = hanabi::describe(event.outcome);
            format!("{who} {kind}s {what}.")
        });
        json!({ "position": position, "text": text })
    };
    let later = record.steps().map(move |step| frame(&step.after, Some(step.event)));
    [frame(record.opening(), None)].into_iter().chain(later)
}

/// The bytes to send for a `Range` header.
fn piece(range: &str, length: u64) -> Option<Range<u64>> {
    let (start, end) = match range.strip_prefix("bytes=")?.split_once('-')? {
        ("", last) => (length.saturating_sub(last.parse().ok()?), length),
        (first, "") => (first.parse().ok()?, length),
        (first, last) => {
            (first.parse().ok()?, last.parse::<u64>().ok()?.saturating_add(1).min(length))
        }
    };
    (start < end).then(|| start..end.min(start + MAX_PIECE_BYTES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_cut_to_the_file_and_to_one_piece() {
        assert_eq!(piece("bytes=0-1", 10), Some(0..2));
        assert_eq!(piece("bytes=4-18446744073709551615", 10), Some(4..10));
        assert_eq!(piece("bytes=-3", 10), Some(7..10));
        assert_eq!(piece("bytes=1-", 1 << 30), Some(1..1 + MAX_PIECE_BYTES));
        for wrong in ["bytes=10-", "bytes=5-2", "bytes=-", "lines=1-2", "bytes=0-1,3-4"] {
            assert_eq!(piece(wrong, 10), None);
        }
    }
}
