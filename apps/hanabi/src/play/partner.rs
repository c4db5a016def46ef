//! Whatever thinks for a person's partner: an agent here, or one on a board.

use tacit_core::gaze::{Rect, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Trust};
use tacit_core::hanabi::{Agent, AgentKind};

use crate::{Player, UnknownName};

const BOARD_PREFIX: &str = "board:";

/// An agent that may read gaze for itself. One that does not is given weights through
/// [`Agent::weigh`], and needs none of these methods.
pub trait PartnerAgent: Agent + Send {
    /// Comes before [`Agent::start`], and forgets the layout and all that was learned.
    fn reset(&mut self, screen: Screen, trust: Trust);

    fn put(&mut self, _place: Place, _rect: Rect) {}

    fn push(&mut self, _sample: Sample) {}

    /// What the person should be told has gone wrong.
    fn trouble(&self) -> Option<String> {
        None
    }
}

impl PartnerAgent for Player {
    fn reset(&mut self, _screen: Screen, _trust: Trust) {
        *self = Self::new(self.name(), 0);
    }
}

/// As [`new_partner`], but a board is really connected to. The board's app supplies it.
pub type Connect = fn(&str) -> anyhow::Result<Box<dyn PartnerAgent>>;

/// The serial port in an agent's name of the form `board:PORT`.
pub fn board_port(name: &str) -> Option<&str> {
    name.strip_prefix(BOARD_PREFIX)
}

/// The agent with this name, new to its partner. For a board it is the agent that boards run, so
/// a name from a file never opens a port.
pub fn new_partner(name: &str) -> Result<Box<dyn PartnerAgent>, UnknownName> {
    let name = if board_port(name).is_some() { AgentKind::Tacit.into() } else { name.parse()? };
    Ok(Box::new(Player::new(name, 0)))
}
