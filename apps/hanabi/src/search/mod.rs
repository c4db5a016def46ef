//! `search:AGENT`: single-agent rollout search on top of a built-in agent.
//!
//! On its turn the searcher lists the hands that it could hold (`hands`), weighted by how well
//! each explains its partners' moves (`history`). It then tries every legal move in games dealt
//! from that list, with the built-in agent playing on in every seat (`race`).

mod hands;
mod history;
mod race;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_core::hanabi::{Agent, BuiltIn, Decision, Event, Evidence, Odds, Reason, View, Weights};

use hands::Hands;
use history::History;
use race::Race;

/// How much work a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// At most this many games played out. A seed then fixes every move, on any number of threads.
    Rollouts(u32),
    /// About this long.
    Time(Duration),
}

impl Default for Budget {
    /// Under half a second of `expert` on two cores, since most races end early.
    fn default() -> Self {
        Self::Rollouts(30_000)
    }
}

impl Budget {
    /// How many hands to weigh, so that this takes a small part of the budget.
    fn hands(self) -> usize {
        let affordable = match self {
            Self::Rollouts(rollouts) => rollouts as usize / 2,
            Self::Time(time) => time.as_millis().min(10_000) as usize * 10,
        };
        affordable.clamp(100, 20_000)
    }
}

/// A built-in agent that looks ahead. It runs on the current rayon pool.
#[derive(Clone, Debug)]
pub struct Search {
    agent: BuiltIn,
    evidence: Evidence,
    history: History,
    budget: Budget,
    rng: Xoshiro256PlusPlus,
}

impl Search {
    /// Searches on top of `agent`, and expects its partners to play much as that agent does.
    pub fn new(agent: BuiltIn, budget: Budget, seed: u64) -> Self {
        Self {
            agent,
            evidence: Evidence::NONE,
            history: History::new(agent.kind()),
            budget,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Forgets all that it has learned of its partners.
    pub fn restart(&mut self) {
        *self = Self::new(BuiltIn::new(self.agent.kind()), self.budget, 0);
    }
}

impl Agent for Search {
    fn start(&mut self, view: &View) {
        self.agent.start(view);
        self.evidence = Evidence::NONE;
        self.history.start(view, &self.agent);
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.agent.observe(view, event);
        self.evidence.observe(view, event);
        self.history.observe(view, event, &self.agent, &mut self.rng);
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        self.agent.weigh(view, weights);
        self.evidence.absorb(view, weights);
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision {
        let started = Instant::now();
        let usual = self.agent.act(view, rng);
        if !view.is_my_turn() {
            return usual;
        }
        let beliefs = (&self.agent, &self.evidence);
        let hands = Hands::weigh(view, beliefs, &self.history, self.budget.hands(), &mut self.rng);
        let Some(hands) = hands else { return usual };
        let race = Race {
            view,
            hands: &hands,
            agents: self.history.seated(view.seat(), self.agent),
            doubt: self.history.doubt(),
            seed: self.rng.next_u64(),
        };
        match race.run(usual.action, self.budget, started) {
            Some((action, gain)) => {
                Decision::new(action, Reason::Search((gain * 100.0).ceil() as u16))
            }
            None => usual,
        }
    }

    fn willing_to_play(&self, view: &View) -> Option<u8> {
        self.agent.willing_to_play(view)
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        self.agent.odds(view, slot)
    }
}
