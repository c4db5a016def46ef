//! A town of citizens: facts go in, and intents come out.

mod citizens;
mod frame;
mod life;
mod names;
mod parts;
mod places;
mod words;

pub use citizens::*;
pub use frame::*;
pub use life::*;
pub use parts::*;
pub use places::*;
pub use words::*;

use tacit_core::town::Town;

use self::names::{Kept, Shelf};
use crate::call::Call;
use crate::object::Object;
use crate::status::Result;

/// Citizens who sleep, work, shelter, flee and greet, with their places and their tree. Every call
/// on a town counts as changing it, so use each town from one thread at a time.
pub struct TacitTown(());

impl Object for TacitTown {
    const TAG: [u8; 4] = *b"town";
    type State = Shelf;
}

fn attach<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<Town<'a>> {
    Ok(attach_named(call, town)?.0)
}

fn attach_named<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<(Town<'a>, Kept<'a>)> {
    let (shelf, tail) = call.object_mut(town)?;
    let (memory, names) = shelf.split(tail)?;
    Ok((Town::attach(memory)?, names))
}
