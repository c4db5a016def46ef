//! What the two ends can say. Any change to these types needs a new [`VERSION`](super::VERSION).

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use crate::gaze::{Point, Rect, Sample, Screen};
use crate::hanabi::gaze::{Place, Trust};
use crate::hanabi::{Card, Event, MAX_HAND, Move};
use crate::hunt::{Game, Hunter, Tally};

/// The most samples in one [`Request::Gaze`].
pub const SAMPLES_AT_ONCE: usize = 6;

/// A sentence from the board.
pub type Text = String<120>;

/// What a board is doing. It does one thing at a time, in the same RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Hunting by the policy in its flash.
    Hunt,
    /// Learning the small hunt.
    Learn,
    /// Playing Hanabi and reading gaze.
    Hanabi,
}

/// From the PC.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Asks for [`Reply::Status`], and changes nothing.
    Status,
    /// Starts a mode, as the buttons do.
    Show(Mode),
    /// Plays numbered episodes by the policy in flash, exploring a tenth of the time.
    Hunt {
        /// For [`episode_rng`](crate::hunt::episode_rng).
        seed: u64,
        /// The number of the first.
        first: u32,
        /// How many.
        episodes: u8,
    },
    /// Starts to learn [`Rules::SMALL`](crate::hunt::Rules::SMALL) from nothing.
    Learn {
        /// For the [`Trainer`](crate::hunt::Trainer).
        seed: u64,
    },
    /// Learns for this many more episodes.
    Train(u8),
    /// Asks for the Q-table's values from this index on.
    Table(u32),
    /// Starts Hanabi with a new person, a new agent and no layout.
    Sit(Screen, Trust),
    /// Says where a place is drawn.
    Put(Place, Rect),
    /// Starts a two-player game.
    Deal {
        /// The board's seat.
        seat: u8,
        /// Who moves first.
        first: u8,
        /// The person's hand. The board is never told its own.
        theirs: [Card; MAX_HAND],
    },
    /// Raw samples.
    Gaze(Vec<Sample, SAMPLES_AT_ONCE>),
    /// Anyone's move, with the card that the person then drew.
    Moved(Event, Option<Card>),
    /// Asks for the board's move.
    Act,
}

/// From the board. `ticks` is the time that the work itself took, in sixteenths of a microsecond.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Reply {
    /// `policy` is the checksum of the one in flash, or why it cannot be used.
    Status { board: String<24>, mode: Mode, policy: Result<u32, Text>, health: Health },
    /// The request has been carried out.
    Done { ticks: u32 },
    /// Episodes have been played, and every position in them has gone into a [`digest`].
    /// `ticks` is the hunters' choosing, and `world_ticks` the rules carrying their moves out.
    Hunted { tally: Tally, digest: u32, ticks: u32, world_ticks: u32 },
    /// Episodes have been learned from.
    Trained { tally: Tally, ticks: u32 },
    /// Values of the Q-table: none past its end.
    Values(Vec<i32, 32>),
    /// The start, end and centre of each fixation that the samples ended.
    Fixations { ended: Vec<(i64, i64, Point), SAMPLES_AT_ONCE>, ticks: u32 },
    /// The board's move. It takes effect when it comes back as [`Request::Moved`].
    Decided { action: Move, ticks: u32 },
    /// The request belongs to work that was never begun, or that a reset or a button has ended.
    NotBegun,
    /// The request cannot be carried out, and has changed nothing.
    Refused(Text),
}

/// A board's memory, in bytes, and what its end of the line has lost since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Health {
    /// The whole image, with its policy.
    pub flash_bytes: u32,
    /// Static data in RAM.
    pub static_bytes: u32,
    /// The deepest that the stack has been.
    pub stack_bytes: u32,
    /// Frames thrown away.
    pub damaged_frames: u32,
    /// Bytes that came faster than they could be read.
    pub dropped_bytes: u32,
}

/// Folds a position of the hunt into a running digest, by which two ends can compare every turn.
pub fn digest(so_far: u32, game: &Game) -> u32 {
    let cells = [game.hunter(Hunter::First), game.hunter(Hunter::Second), game.target()];
    // The step of the FNV-1a hash.
    let fold = |digest: u32, byte: u8| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    cells.iter().fold(so_far, |digest, cell| fold(fold(digest, cell.x), cell.y))
}
