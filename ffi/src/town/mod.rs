//! A town of citizens: facts go in, and intents come out.

mod citizens;
mod frame;
mod life;
mod places;
mod words;

pub use citizens::*;
pub use frame::*;
pub use life::*;
pub use places::*;
pub use words::*;

use tacit_core::town::Town;

use crate::call::Call;
use crate::object::Object;
use crate::status::Result;

/// Citizens who sleep, work, shelter, flee and greet, with their places and their tree. Every call
/// on a town counts as changing it, so use each town from one thread at a time.
pub struct TacitTown(());

impl Object for TacitTown {
    const TAG: [u8; 4] = *b"town";
    type State = ();
}

fn attach<'a>(call: &mut Call<'a>, town: *mut TacitTown) -> Result<Town<'a>> {
    Ok(Town::attach(call.object_mut(town)?.1)?)
}
