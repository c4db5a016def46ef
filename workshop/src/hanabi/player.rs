//! Any agent, by name.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use tacit_core::hanabi::{Agent, AgentKind, BuiltIn, Decision, Event, Odds, View, Weights};

/// An agent as the command line names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AgentName {
    pub kind: AgentKind,
}

impl From<AgentKind> for AgentName {
    fn from(kind: AgentKind) -> Self {
        Self { kind }
    }
}

/// No agent has that name.
#[derive(Debug, thiserror::Error)]
#[error("there is no agent `{0}`; choose from {names}", names = names())]
pub struct UnknownName(String);

fn names() -> String {
    AgentKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for AgentName {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let kind = name.parse().map_err(|_| UnknownName(text.into()))?;
        Ok(Self { kind })
    }
}

impl fmt::Display for AgentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl serde::Serialize for AgentName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A seated agent.
#[derive(Clone)]
pub struct Player(BuiltIn);

impl Player {
    /// An agent that has met nobody yet.
    pub fn new(name: AgentName, _seed: u64) -> Self {
        Self(BuiltIn::new(name.kind))
    }

    fn agent(&self) -> &dyn Agent {
        &self.0
    }

    fn agent_mut(&mut self) -> &mut dyn Agent {
        &mut self.0
    }
}

impl Agent for Player {
    fn start(&mut self, view: &View) {
        self.agent_mut().start(view);
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.agent_mut().observe(view, event);
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        self.agent_mut().weigh(view, weights);
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision {
        self.agent_mut().act(view, rng)
    }

    fn willing_to_play(&self, view: &View) -> Option<u8> {
        self.agent().willing_to_play(view)
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        self.agent().odds(view, slot)
    }
}
