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
//! use tacit_core::tree::{Agent, Leaf, Status, Tree};
//!
//! struct Guard { enemy_distance: f32, post: String }
//!
//! impl Agent for Guard {
//!     fn condition(&mut self, sees_enemy: Leaf<'_>) -> bool {
//!         self.enemy_distance < sees_enemy.float(0)
//!     }
//!     fn action(&mut self, walk_to: Leaf<'_>, _starting: bool) -> Status {
//!         self.post = walk_to.text(0).into();
//!         Status::Running
//!     }
//! }
//!
//! # let compiled = include_bytes!("../../../tests/formats/tree-v1.tree");
//! let tree = Tree::open(compiled)?; // the bytes from `tacit tree compile`
//! let layers = [tree.layer_id("coward").unwrap()];
//! let mut state = vec![0; tree.state_len(&layers)?];
//! let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
//! let mut guard = Guard { enemy_distance: 100.0, post: String::new() };
//!
//! tree.tick(&mut state, &layers, 0, &mut rng, &mut guard)?;
//! assert_eq!(guard.post, "gate");
//! guard.enemy_distance = 20.0;
//! tree.tick(&mut state, &layers, 16, &mut rng, &mut guard)?;
//! assert_eq!(guard.post, "cellar");
//! # Ok::<(), tacit_core::tree::Error>(())
//! ```

mod agent;
mod branching;
mod check;
mod compiled;
mod composites;
mod decorators;
mod error;
mod halt;
mod layers;
mod node;
mod parallel;
mod ports;
mod tick;

pub(crate) use agent::Shortcuts;
pub use agent::{Agent, Leaf, Status};
pub use compiled::{KIND, Tree};
pub use error::Error;
pub use node::{LeafType, Node, Op};

/// The deepest that nodes may nest, layers included. It bounds the stack that a tick needs.
pub const MAX_DEPTH: u8 = 64;

/// The most layers that one agent may have.
const MAX_LAYERS: usize = 32;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/trees.md")]
struct Manual;
