//! All that is fixed when a game is dealt.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_core::gaze::Screen;
use tacit_core::hanabi::gaze::Trust;
use tacit_core::hanabi::{Deck, Game};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The agent's name, or `None` for a second person.
    pub agent: Option<String>,
    /// Fixes the agent's random choices.
    pub seed: u64,
    pub deck: Deck,
    pub partner_first: bool,
    pub screen: Screen,
    /// What the person's gaze had earned before this game.
    pub trust: Trust,
    pub uses_gaze: bool,
    /// Where the samples came from, for people to read.
    pub source: String,
}

impl Setup {
    /// A deal from `seed`, with a stranger who moves first and whose gaze is used.
    pub fn new(agent: Option<String>, seed: u64) -> Self {
        Self {
            agent,
            seed,
            deck: Deck::shuffled(&mut Xoshiro256PlusPlus::seed_from_u64(seed)),
            partner_first: false,
            screen: Screen::DESK,
            trust: Trust::FRESH,
            uses_gaze: true,
            source: String::new(),
        }
    }

    /// Each turn has its own generator, so that one can be thought over without the others.
    pub(super) fn rng(&self, game: &Game) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (u64::from(game.table().turn()) + 1) << 56)
    }
}
