//! Any agent, by name.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use tacit_core::hanabi::{Agent, AgentKind, BuiltIn, Decision, Event, Odds, View, Weights};

use super::search::{Budget, Search};

const SEARCH_PREFIX: &str = "search:";

/// An agent as the command line names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AgentName {
    pub kind: AgentKind,
    /// Whether it searches on top of `kind`.
    pub searches: bool,
}

impl From<AgentKind> for AgentName {
    fn from(kind: AgentKind) -> Self {
        Self { kind, searches: false }
    }
}

/// No agent has that name.
#[derive(Debug, thiserror::Error)]
#[error("there is no agent `{0}`; choose from {names}, or search:AGENT", names = names())]
pub struct UnknownName(String);

fn names() -> String {
    AgentKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for AgentName {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let searched = name.strip_prefix(SEARCH_PREFIX);
        let kind = searched.unwrap_or(&name).parse().map_err(|_| UnknownName(text.into()))?;
        Ok(Self { kind, searches: searched.is_some() })
    }
}

impl fmt::Display for AgentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.searches { SEARCH_PREFIX } else { "" }, self.kind)
    }
}

impl serde::Serialize for AgentName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A seated agent.
#[derive(Clone)]
pub struct Player(Seated);

#[derive(Clone)]
enum Seated {
    Plain(Box<BuiltIn>),
    Searching(Box<Search>),
}

impl Player {
    /// An agent that has met nobody yet. A search draws on `seed`, and has the default budget.
    pub fn new(name: AgentName, seed: u64) -> Self {
        Self::with_budget(name, seed, Budget::default())
    }

    pub fn with_budget(name: AgentName, seed: u64, budget: Budget) -> Self {
        let agent = BuiltIn::new(name.kind);
        Self(if name.searches {
            Seated::Searching(Box::new(Search::new(agent, budget, seed)))
        } else {
            Seated::Plain(Box::new(agent))
        })
    }

    pub fn name(&self) -> AgentName {
        match &self.0 {
            Seated::Plain(agent) => agent.kind().into(),
            Seated::Searching(search) => AgentName { kind: search.kind(), searches: true },
        }
    }

    fn agent(&self) -> &dyn Agent {
        match &self.0 {
            Seated::Plain(agent) => agent.as_ref(),
            Seated::Searching(search) => search.as_ref(),
        }
    }

    fn agent_mut(&mut self) -> &mut dyn Agent {
        match &mut self.0 {
            Seated::Plain(agent) => agent.as_mut(),
            Seated::Searching(search) => search.as_mut(),
        }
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
