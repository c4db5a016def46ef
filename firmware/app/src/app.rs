//! What the jobs share: the line to the PC, the buttons, and the change from one to the next.

use core::fmt::{Display, Write};

use tacit_core::format;
use tacit_core::hunt::{self, Policy};
use tacit_core::link::{self, Deframer, Frame, Mode, Reply, Request, TICKS_PER_SECOND, Text};

use crate::port::Port;

const MODES: [Mode; 3] = [Mode::Hunt, Mode::Learn, Mode::Hanabi];
/// Buttons are read this seldom, so that a bounce is not a second press.
const BUTTON_TICKS: u32 = TICKS_PER_SECOND / 50;
const REDRAW_TICKS: u32 = TICKS_PER_SECOND / 3;

/// What a job is to do next.
pub(crate) enum Event {
    /// Answer this, with [`App::reply`].
    Request(Request),
    /// Show the next picture.
    Redraw,
    /// Nothing is waiting.
    Idle,
}

/// The application on one board. Call [`run_job`](Self::run_job) for ever.
pub struct App<'a, P> {
    pub(crate) port: P,
    pub(crate) policy: Result<Policy<'a>, hunt::Error>,
    checksum: u32,
    mode: Mode,
    deframer: Deframer,
    /// The sequence number of the latest request, whose reply is kept in case it is asked for again.
    sequence: Option<u32>,
    last_reply: Frame,
    /// A request that ended one job, for the next to answer.
    pub(crate) pending: Option<Request>,
    buttons: [bool; 2],
    buttons_read: u32,
    last_redraw: u32,
}

impl<'a, P: Port> App<'a, P> {
    /// `policy` is a file from `tacit hunt export`. If it is damaged, the other jobs still work.
    pub fn new(mut port: P, policy: &'a [u8]) -> Self {
        Self {
            policy: Policy::open(policy),
            checksum: format::fingerprint(policy).unwrap_or(0),
            mode: Mode::Hunt,
            deframer: Deframer::new(),
            sequence: None,
            last_reply: Frame::new(),
            pending: None,
            buttons: port.buttons(),
            buttons_read: 0,
            last_redraw: 0,
            port,
        }
    }

    /// The job that [`run_job`](Self::run_job) will do.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// `None` tells the job to end.
    #[inline(never)]
    pub(crate) fn next(&mut self) -> Option<Event> {
        // Ahead of the line, so that a flood cannot lock the buttons out.
        let now = self.port.ticks();
        if self.button_pressed(now) {
            return None;
        }
        for _ in 0..link::MAX_FRAME {
            let Some(byte) = self.port.receive() else { break };
            let Some((sequence, request)) = in_own_frame(|| self.deframer.push(byte)) else {
                continue;
            };
            if self.sequence.replace(sequence) == Some(sequence) {
                self.port.send(&self.last_reply);
                continue;
            }
            match request {
                Err(error) => self.reply_with(|| refusal(error)),
                Ok(Request::Status) => self.send_status(),
                Ok(request) => return self.route(request),
            }
        }
        let is_due = now.wrapping_sub(self.last_redraw) >= REDRAW_TICKS;
        if is_due {
            self.last_redraw = now;
        }
        Some(if is_due { Event::Redraw } else { Event::Idle })
    }

    fn route(&mut self, request: Request) -> Option<Event> {
        self.mode = match request {
            Request::Show(mode) => {
                self.acknowledge();
                self.mode = mode;
                return None;
            }
            Request::Hunt { .. } if self.mode != Mode::Hunt => Mode::Hunt,
            Request::Learn { .. } => Mode::Learn,
            Request::StartHanabi(..) => Mode::Hanabi,
            Request::StartEvents(_) => Mode::Events,
            _ => return Some(Event::Request(request)),
        };
        self.pending = Some(request);
        None
    }

    /// The left button goes to the job before, and the right to the next.
    fn button_pressed(&mut self, now: u32) -> bool {
        if now.wrapping_sub(self.buttons_read) < BUTTON_TICKS {
            return false;
        }
        self.buttons_read = now;
        let before = core::mem::replace(&mut self.buttons, self.port.buttons());
        let Some(button) = (0..2).find(|&at| self.buttons[at] && !before[at]) else { return false };
        let here = MODES.iter().position(|&mode| mode == self.mode).unwrap_or(0);
        let onwards = if button == 0 { MODES.len() - 1 } else { 1 };
        self.mode = MODES[(here + onwards) % MODES.len()];
        true
    }

    #[inline(never)]
    fn send_status(&mut self) {
        let mut health = self.port.health();
        health.damaged_frames = self.deframer.damaged();
        let policy = self.policy.map(|_| self.checksum).map_err(text);
        let board = P::NAME.try_into().unwrap_or_default();
        self.reply(&Reply::Status { board, mode: self.mode, policy, health });
    }

    #[inline(never)]
    pub(crate) fn reply(&mut self, reply: &Reply) {
        self.last_reply = link::frame(self.sequence.unwrap_or(0), reply).unwrap_or_default();
        self.port.send(&self.last_reply);
        self.port.replied(reply);
    }

    /// Makes the reply in a stack frame of its own, so that the caller keeps no room for it.
    #[inline(never)]
    pub(crate) fn reply_with(&mut self, make: impl FnOnce() -> Reply) {
        self.reply(&make());
    }

    /// Answers a request whose work was not timed.
    pub(crate) fn acknowledge(&mut self) {
        self.reply_with(|| Reply::Done { ticks: 0 });
    }

    /// Answers a request that belongs to another job.
    pub(crate) fn decline(&mut self) {
        self.reply_with(|| Reply::NotBegun);
    }

    /// Does `work`, and returns the ticks that it took too.
    #[inline(always)]
    pub(crate) fn timed<T>(&mut self, work: impl FnOnce() -> T) -> (T, u32) {
        let start = self.port.ticks();
        let result = core::hint::black_box(work());
        (result, self.port.ticks().wrapping_sub(start))
    }
}

/// Builds a large value in a stack frame of its own, so that the copies made on the way are freed.
#[inline(never)]
pub(crate) fn in_own_frame<T>(build: impl FnOnce() -> T) -> T {
    build()
}

pub(crate) fn refusal(reason: impl Display) -> Reply {
    Reply::Refused(text(reason))
}

fn text(words: impl Display) -> Text {
    let mut text = Text::new();
    // What does not fit is left off.
    let _ = write!(text, "{words}");
    text
}
