//! Gestures made of ordinary game actions: three crouches for hello, three pings for danger.
//!
//! | Job | Type | Bytes | Who needs one |
//! |---|---|---|---|
//! | decide whether to gesture, or to answer | [`Chooser`], [`Temperament`] | 12 + 4 | each character |
//! | turn a [`Meaning`] into timed [`Action`]s | [`Performer`] | 8 | each character |
//! | turn a player's actions into a [`Meaning`] | [`Reader`] | 44 | each human player |
//!
//! All four are plain data ([`bytemuck::Pod`]) for which any bytes are safe, and whose layout may
//! change between releases. Times are milliseconds of real time, and may wrap.
//!
//! ```
//! use tacit_core::gesture::{Action, Meaning, Moment, Reader};
//!
//! let mut reader = Reader::default();
//! assert_eq!(reader.read(1_000, Action::Crouch, Moment::GIFT), None);
//! assert_eq!(reader.read(1_350, Action::Crouch, Moment::GIFT), Some(Meaning::Thanks));
//! ```

mod action;
mod chooser;
mod meaning;
mod pattern;
mod performer;
mod reader;
mod settings;
mod situation;
mod temperament;

pub use action::{Action, Direction};
pub use chooser::Chooser;
pub use meaning::{Kind, Meaning};
pub use performer::{Performer, Progress};
pub use reader::Reader;
pub use settings::Settings;
pub use situation::{Moment, Situation, Watcher};
pub use temperament::Temperament;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/gestures.md")]
struct Manual;
