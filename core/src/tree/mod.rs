//! Behaviour trees as flat, shared, read-only data, with a few bytes of state for each agent.
//!
//! `tacit tree compile` turns BehaviorTree.CPP's XML into bytes, which [`Tree::open`] checks and
//! then reads in place. Each agent owns [`Tree::state_len`] bytes, all zero at first, and the game
//! answers the tree's conditions and actions by implementing [`Agent`].
//!
//! Nodes pass data through a [`Blackboard`], whose entries are part of that state. [`Tree::bind`]
//! gives the game an [`Instance`], with which it reads and writes them, [`trace`]s a tick, or carries
//! the state over to an edited tree.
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

/// An enum that is stored as one byte.
macro_rules! coded {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $code:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(u8)]
        pub enum $name {
            $($(#[$doc])* $variant = $code,)*
        }

        impl $name {
            #[inline]
            pub(crate) fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

mod agent;
mod blackboard;
mod branching;
mod cells;
mod check;
mod compiled;
mod composites;
mod control;
mod decorators;
#[doc(hidden)]
pub mod encoding;
mod error;
mod halt;
mod instance;
mod layers;
mod leaves;
mod loops;
mod node;
mod parallel;
mod patch;
mod ports;
mod priorities;
mod running;
mod script;
mod selectors;
mod snapshot;
mod stamp;
mod tick;
mod timers;
pub mod trace;
mod turns;
mod value;

pub(crate) use agent::Shortcuts;
pub use agent::{Agent, Event, Status};
pub use blackboard::{Blackboard, Key, KeyInfo};
pub use compiled::{KIND, Tree};
pub use control::{Control, Step};
pub use error::Error;
pub use instance::Instance;
pub use node::{LeafType, Node, Op};
pub use patch::Patched;
pub use ports::Leaf;
pub(crate) use snapshot::Snapshot;
pub use value::{Fault, Name, Value, ValueType};

/// The deepest that nodes may nest, layers included. It bounds the stack that a tick needs.
pub const MAX_DEPTH: u8 = 64;

/// The most layers that one agent may have.
const MAX_LAYERS: usize = 32;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/trees.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/blackboard.md")]
struct BlackboardManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tree-debugging.md")]
struct DebuggingManual;
