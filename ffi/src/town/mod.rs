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
    type State = State;
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    shelf: Shelf,
    long_ids: bool,
}

fn attach<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<Town<'a>> {
    Ok(attach_named(call, town)?.0)
}

fn attach_named<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<(Town<'a>, Kept<'a>)> {
    let (state, tail) = call.object_mut(town)?;
    let (memory, names) = state.shelf.split(tail)?;
    let mut town = Town::attach(memory)?;
    if !state.long_ids {
        town.give_only_short_ids();
    }
    Ok((town, names))
}
