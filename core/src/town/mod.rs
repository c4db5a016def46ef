//! Citizens who sleep, eat, work, gossip, flee, love and mourn, as conditions and actions for a
//! [`tree`](crate::tree).
//!
//! The game owns the world. It [tells](Town::tell) the town [`Fact`]s, [advances](Town::advance)
//! its clock, and [polls](Town::poll) it for the [`Intent`]s that have changed. What citizens do is
//! decided by the trees that `tacit town compile` puts in with them.
//!
//! A town lives wholly in one block of the caller's memory, its tree included, with no pointers in
//! it. The block can be copied or moved, and [`Town::attach`] takes it up again in constant time.
//!
//! ```
//! use tacit_core::bytemuck::cast_slice_mut;
//! use tacit_core::town::{Activity, Capacity, CitizenId, Fact, Order, Stored};
//!
//! # let compiled = include_bytes!("../../../tests/formats/town-v1.town");
//! let stored = Stored::open(compiled)?; // the bytes from `tacit town compile`
//! let spare = Capacity::default();
//! let mut memory = vec![0u64; stored.memory_len(spare)? / 8];
//! let mut town = stored.load(spare, cast_slice_mut(&mut memory))?;
//!
//! town.tell(Fact::Time(23 * 3600))?;
//! for _frame in 0..600 {
//!     town.advance(16_667);
//!     while let Some(intent) = town.poll() {
//!         if matches!(intent.order, Order::GoTo | Order::Flee) {
//!             // A game would walk the citizen to `intent.position` first.
//!             town.tell(Fact::Arrived { citizen: intent.citizen })?;
//!         }
//!     }
//! }
//! assert_eq!(town.intent(CitizenId(0))?.activity, Activity::SLEEP);
//!
//! let mut save = vec![0; town.save_len(&stored)];
//! town.save(&stored, &mut save)?; // with the names that it came with
//! # Ok::<(), tacit_core::town::Error>(())
//! ```

mod citizen;
mod clock;
mod danger;
mod decision;
mod error;
mod facts;
mod ids;
mod intent;
mod leaves;
mod looks;
mod needs;
mod news;
mod patch;
mod places;
mod population;
mod relations;
mod schedule;
mod settings;
mod step;
mod storage;
mod traced;
mod words;

pub use citizen::{Body, Citizen, Feelings};
pub use error::Error;
pub use facts::{Fact, Weather};
pub use ids::{CitizenId, DistrictId, MarkerId, PlaceId, Someone};
pub use intent::{Intent, Order};
pub use leaves::{FIRST_LEAF_ID, LEAF_NAMES};
pub use looks::{Response, Target};
pub use needs::{NeedRule, Temper};
pub use news::{Memory, NewsRule};
pub use patch::{Patch, Patched};
pub use places::{Marker, Place, Position};
pub use relations::{Death, Relation};
pub use settings::{Capacity, Settings};
pub use step::Game;
pub use storage::memory::{ALIGNMENT, Town};
pub use storage::names::{NameList, NameSource};
pub use storage::stored::{KIND, Stored};
pub use traced::Traced;
pub use words::{Activity, Need, News, PlaceKind, Task, Trait};

/// The most roles that one citizen may have.
const MAX_ROLES: usize = 8;

/// The most markers at one place, places of one kind in one district (homes and workplaces aside),
/// or mourners of one citizen.
const MAX_GROUP: u16 = 4096;

/// The most districts that one district may have as neighbours.
const MAX_NEIGHBOURS: usize = 4;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/town.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/large-towns.md")]
struct LargeTownsManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/citizens.md")]
struct CitizensManual;
