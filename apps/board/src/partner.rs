//! The board as a person's partner. Its own thread waits on the line, so that the page need not.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use anyhow::Context;
use rand::Rng;
use tacit_core::gaze::{Rect, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Trust};
use tacit_core::hanabi::{Agent, Decision, Event, Move, Odds, Partner, Reason, View, Weights};
use tacit_core::link::{Request, SAMPLES_AT_ONCE};

use super::{Board, BoardError};
use tacit_hanabi::play::{self, PartnerAgent};

/// Past this backlog the tracker is faster than the line, and samples are left out.
const MOST_WAITING_SAMPLES: usize = 256;

/// The agent with this name, which for `board:PORT` is the board on that port.
pub fn connect(name: &str) -> anyhow::Result<Box<dyn PartnerAgent>> {
    let Some(port) = play::board_port(name) else { return Ok(play::new_partner(name)?) };
    let partner = Board::open(port).and_then(BoardPartner::new);
    Ok(Box::new(partner.with_context(|| port.to_owned())?))
}

enum Errand {
    Tell(Request),
    Look(Sample),
    Act(Sender<Move>),
}

#[derive(Default)]
struct Shared {
    waiting_samples: AtomicUsize,
    fault: OnceLock<BoardError>,
}

pub struct BoardPartner {
    courier: Option<(Sender<Errand>, JoinHandle<()>)>,
    shared: Arc<Shared>,
    /// The same agent on the PC. It gives the reasons and odds, and plays on if the board is lost.
    twin: Partner,
    samples_left_out: u64,
}

impl BoardPartner {
    /// Fails unless the board answers.
    pub fn new(mut board: Board) -> Result<Self, BoardError> {
        board.status()?;
        board.repeats_gaze = false;
        let ((errands, inbox), shared) = (mpsc::channel(), Arc::new(Shared::default()));
        let theirs = shared.clone();
        let thread = thread::spawn(move || {
            if let Err(fault) = run_errands(board, &inbox, &theirs) {
                theirs.fault.get_or_init(|| fault);
            }
        });
        Ok(Self {
            courier: Some((errands, thread)),
            shared,
            twin: Partner::tacit(),
            samples_left_out: 0,
        })
    }

    fn send(&self, errand: Errand) {
        // If the thread has ended, it has left its fault.
        if let Some((errands, _)) = &self.courier {
            let _ = errands.send(errand);
        }
    }
}

fn run_errands(
    mut board: Board,
    inbox: &Receiver<Errand>,
    shared: &Shared,
) -> Result<(), BoardError> {
    let mut next = inbox.recv().ok();
    while let Some(errand) = next.take().or_else(|| inbox.recv().ok()) {
        match errand {
            Errand::Tell(request) => drop(board.ask(&request)?),
            Errand::Act(answer) => drop(answer.send(board.act()?.0)),
            Errand::Look(first) => {
                let mut samples = vec![first];
                for errand in inbox.try_iter().take(SAMPLES_AT_ONCE - 1) {
                    let Errand::Look(sample) = errand else {
                        next = Some(errand);
                        break;
                    };
                    samples.push(sample);
                }
                shared.waiting_samples.fetch_sub(samples.len(), Relaxed);
                board.ask(&Request::Gaze(samples.into_iter().collect()))?;
            }
        }
    }
    Ok(())
}

impl Agent for BoardPartner {
    fn start(&mut self, view: &View) {
        self.twin.start(view);
        self.send(Errand::Tell(super::hanabi::deal(view)));
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.twin.observe(view, event);
        self.send(Errand::Tell(Request::Moved(*event, view.drawn())));
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        self.twin.weigh(view, weights);
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision {
        let (answer, answered) = mpsc::channel();
        self.send(Errand::Act(answer));
        let ours = self.twin.act(view, rng);
        match answered.recv() {
            Ok(action) if action != ours.action && view.allows(action) => Decision::new(
                action,
                Reason::Stated("The board chose this; its copy on the PC would not have."),
            ),
            _ => ours,
        }
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        self.twin.odds(view, slot)
    }
}

impl PartnerAgent for BoardPartner {
    fn reset(&mut self, screen: Screen, trust: Trust) {
        self.twin = Partner::tacit();
        self.send(Errand::Tell(Request::Sit(screen, trust)));
    }

    fn put(&mut self, place: Place, rect: Rect) {
        self.send(Errand::Tell(Request::Put(place, rect)));
    }

    fn push(&mut self, sample: Sample) {
        if self.shared.waiting_samples.load(Relaxed) >= MOST_WAITING_SAMPLES {
            self.samples_left_out += 1;
        } else {
            self.shared.waiting_samples.fetch_add(1, Relaxed);
            self.send(Errand::Look(sample));
        }
    }

    fn trouble(&self) -> Option<String> {
        match (self.shared.fault.get(), self.samples_left_out) {
            (Some(fault), _) => {
                Some(format!("Board: {fault}. The same agent plays on from the PC."))
            }
            (None, 0) => None,
            (None, count) => {
                Some(format!("The board could not keep up with {count} gaze samples."))
            }
        }
    }
}

impl Drop for BoardPartner {
    /// Waits for the port to close, so that it can be opened again at once.
    fn drop(&mut self) {
        if let Some((errands, thread)) = self.courier.take() {
            drop(errands);
            let _ = thread.join();
        }
    }
}
