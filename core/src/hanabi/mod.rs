//! Hanabi: the rules, a player's view, and agents.
//!
//! A [`Game`] knows every card. An [`Agent`] is only ever handed a [`View`], from which its own
//! cards and the deck are absent. Both hold a [`Table`]: all that every player knows.
//!
//! Seats count from 0. Slots count from 0 too, oldest card first: when a card leaves, the newer
//! ones move down, and the drawn card takes the last slot.
//!
//! ```
//! use tacit_core::hanabi::{Agent, Deck, Game, Partner, Scoring, play_turn, start_all};
//! use tacit_core::{rand_core::SeedableRng, rand_xoshiro::Xoshiro128PlusPlus};
//!
//! let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
//! let mut game = Game::new(2, 0, Deck::shuffled(&mut rng))?;
//! let mut agents = [Partner::tacit(); 2];
//! start_all(&game, &mut agents);
//! while !game.table().is_over() {
//!     let seat = game.table().current();
//!     let decision = agents[usize::from(seat)].act(&game.view(seat), &mut rng);
//!     play_turn(&mut game, &mut agents, decision.action)?;
//! }
//! assert!(game.table().score(Scoring::Keep) > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod built_in;
mod evidence;
pub mod gaze;
mod odds;
mod partner;
mod published;
mod reason;
mod rules;
mod weights;

pub use agent::{Agent, Decision, play_out, play_turn, start_all};
pub use built_in::{AgentKind, BuiltIn, UnknownAgent};
pub use evidence::Evidence;
pub use odds::Odds;
pub use partner::Partner;
pub use reason::Reason;
pub use rules::{
    Card, CardSet, Clue, Counts, DECK_SIZE, Deck, Ending, Event, Facts, Game, IllegalMove,
    MAX_HAND, MAX_MOVES, MAX_PLAYERS, MAX_STRIKES, MAX_TOKENS, Move, Outcome, Scoring, SetupError,
    Slots, Suit, Table, View,
};
pub use weights::{Meaning, Weight, Weights};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/hanabi-agents.md")]
struct AgentsManual;
