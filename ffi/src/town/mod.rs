//! A town of citizens: facts go in, and intents come out.

mod citizens;
mod facts;
mod grow;
mod life;
mod load;
mod lookup;
mod names;
mod patch;
mod places;
mod step;
mod words;

pub use citizens::*;
pub use facts::*;
pub use grow::*;
pub use life::*;
pub use load::*;
pub use lookup::*;
pub use patch::*;
pub use places::*;
pub use step::*;
pub use words::*;

use tacit_core::town::Town;

use self::names::{NameSizes, Names};
use crate::call::Call;
use crate::status::Result;

/// Citizens who sleep, work, shelter, flee and greet, with their places and their tree. Every call
/// on a town counts as changing it, so use each town from one thread at a time.
pub struct TacitTown(());

object!(TacitTown, b"town", State);

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    name_sizes: NameSizes,
    long_ids: bool,
    /// The most decisions in a frame, or 0.
    cap: u32,
    /// Whether the last step filled the room for intents, and so may have left its frame unfinished.
    was_cut_short: bool,
}

fn attach<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<Town<'a>> {
    Ok(attach_named(call, town)?.0)
}

fn attach_named<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<(Town<'a>, Names<'a>)> {
    let (state, tail) = call.object_mut(town)?;
    let (memory, names) = state.name_sizes.split(tail)?;
    let mut town = Town::attach(memory)?;
    if !state.long_ids {
        town.give_only_short_ids();
    }
    Ok((town, names))
}
