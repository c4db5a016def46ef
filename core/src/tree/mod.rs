//! Behaviour trees as flat, shared, read-only data, with a few bytes of state for each agent.
//!
//! `tacit tree compile` turns BehaviorTree.CPP's XML into bytes, which [`Tree::open`] checks and
//! then reads in place. Each agent owns [`Tree::state_len`] bytes, all zero at first, and the game
//! answers the tree's conditions and actions by implementing [`Agent`].
//!
//! A *layer* lays branches over the tree at its named points. An agent's layers are a list of
//! numbers, most important first, so that one tree serves every role without a copy.
//!
//! ```
//! use tacit_core::rand_core::SeedableRng;
//! use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
//! use tacit_core::tree::{Agent, Error, Leaf, Status, Tree};
//!
//! struct Guard { sees_enemy: bool, doing: Option<u16> }
//!
//! impl Agent for Guard {
//!     fn condition(&mut self, _: Leaf<'_>) -> bool {
//!         self.sees_enemy
//!     }
//!     fn action(&mut self, leaf: Leaf<'_>, _starting: bool) -> Status {
//!         self.doing = Some(leaf.id());
//!         Status::Running
//!     }
//! }
//!
//! fn think(compiled: &[u8], guard: &mut Guard, state: &mut [u8]) -> Result<Status, Error> {
//!     let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
//!     Tree::open(compiled)?.tick(state, &[], 0, &mut rng, guard)
//! }
//! ```

mod agent;
mod check;
mod compiled;
mod composites;
mod decorators;
mod error;
mod halt;
mod node;
mod tick;

pub use agent::{Agent, Leaf, Status};
pub use compiled::{KIND, Tree};
pub use error::Error;
pub use node::{Node, Op};

/// The deepest that nodes may nest, layers included. It bounds the stack that a tick needs.
pub const MAX_DEPTH: u8 = 64;

/// The most layers that one agent may have.
pub const MAX_LAYERS: usize = 32;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/trees.md")]
struct Manual;
