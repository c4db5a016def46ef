//! The `tacit` and `expert` agents. So far they play on the facts alone.

use rand_core::Rng;

use super::{Agent, Decision, Event, Evidence, Move, Odds, Reason, View, Weights};

/// Tacit's own Hanabi agent.
#[derive(Clone, Copy, Debug)]
pub struct Partner {
    evidence: Evidence,
}

impl Partner {
    /// The agent for any partner.
    pub const fn tacit() -> Self {
        Self { evidence: Evidence::NONE }
    }

    /// The agent for a partner known to share its conventions.
    pub const fn expert() -> Self {
        Self::tacit()
    }
}

impl Agent for Partner {
    fn start(&mut self, _view: &View) {
        self.evidence = Evidence::NONE;
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.evidence.observe(view, event);
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        self.evidence.absorb(view, weights);
    }

    fn act(&mut self, view: &View, _rng: &mut dyn Rng) -> Decision {
        if let Some(slot) = self.willing_to_play(view) {
            return Decision::new(Move::Play(slot), Reason::KnownPlayable);
        }
        let moves = view.legal_moves();
        let clues = moves.iter().filter(|action| matches!(action, Move::Clue { .. }));
        match clues.cycle().nth(view.table().turn().into()) {
            Some(&clue) => Decision::new(clue, Reason::Inform),
            None => Decision::new(Move::Discard(0), Reason::LeastLoss),
        }
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        self.evidence.odds(view, slot)
    }
}
