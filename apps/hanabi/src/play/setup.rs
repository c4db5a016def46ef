//! All that is fixed when a game is dealt.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_core::gaze::Screen;
use tacit_core::hanabi::gaze::Trust;
use tacit_core::hanabi::{Deck, Game};

use super::{Connect, PartnerAgent, board_port};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The agent in every seat but the person's, or `None` for a second person.
    pub agent: Option<String>,
    /// From 2 to 5, the person included.
    pub players: u8,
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
    /// A deal from `seed`, for two, with a stranger who moves first and whose gaze is used.
    pub fn new(agent: Option<String>, seed: u64) -> Self {
        Self {
            agent,
            players: 2,
            seed,
            deck: Deck::shuffled(&mut Xoshiro256PlusPlus::seed_from_u64(seed)),
            partner_first: false,
            screen: Screen::DESK,
            trust: Trust::FRESH,
            uses_gaze: true,
            source: String::new(),
        }
    }

    /// The agent for each of its seats, from `connect`.
    pub fn partners(&self, connect: Connect) -> anyhow::Result<Vec<Box<dyn PartnerAgent>>> {
        let Some(name) = &self.agent else { return Ok(Vec::new()) };
        let fits = self.players == 2 || board_port(name).is_none();
        anyhow::ensure!(fits, "a board plays only at a table of two");
        (1..self.players).map(|_| connect(name)).collect()
    }

    /// What to call the players after the person. Several of one agent are told apart by letters,
    /// since a number would read as a rank.
    pub fn partner_names(&self, called: &str) -> Vec<String> {
        if self.players == 2 {
            return vec![called.into()];
        }
        (1..self.players).zip('A'..).map(|(_, letter)| format!("{called} {letter}")).collect()
    }

    /// Each turn has its own generator, so that one can be thought over without the others.
    pub(crate) fn rng(&self, game: &Game) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (u64::from(game.table().turn()) + 1) << 56)
    }
}
