//! A person's partner by name: an agent here, or one on a board.

use tacit_core::hanabi::AgentKind;

use crate::agents::{AgentName, PartnerAgent, UnknownName};
use crate::search::Budget;

/// As [`new_partner`], but a board is really connected to. The board's app supplies it.
pub type Connect = fn(&str) -> anyhow::Result<Box<dyn PartnerAgent>>;

/// The serial port in an agent's name of the form `board:PORT`.
pub fn board_port(name: &str) -> Option<&str> {
    name.strip_prefix("board:")
}

/// The agent with this name, new to its partner. For a board it is the agent that boards run, so
/// a name from a file never opens a port.
pub fn new_partner(name: &str) -> Result<Box<dyn PartnerAgent>, UnknownName> {
    let name = if board_port(name).is_some() { AgentKind::Tacit.into() } else { name.parse()? };
    Ok(AgentName::build(name, 0, Budget::default()))
}

/// That agent for each seat but the person's, at a table of `players`.
pub fn new_partners(name: &str, players: u8) -> Result<Vec<Box<dyn PartnerAgent>>, UnknownName> {
    (1..players).map(|_| new_partner(name)).collect()
}
