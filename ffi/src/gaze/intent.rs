//! What a person is about to choose.

use tacit_core::gaze::{Intent, Interest, Moment};

use crate::basics::TacitLayout;
use crate::convert::{optional, require};
use crate::object::{items, items_mut, layout, tail_of};
use crate::status::TacitStatus;

/// The chance that each option is about to be chosen, from looks alone. It foretells a choice only
/// as the choice is made.
pub struct TacitGazeIntent(());

object!(TacitGazeIntent, b"itnt", Intent);

/// The memory for a choice among `options`, which is at least 1: 4 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gaze_intent_layout(
    options: u32,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        require(options > 0)?;
        call.give(out, layout::<TacitGazeIntent>(tail_of::<Interest>(options))?)
    })
}

/// Starts a decision, with even chances. Call it again for the next one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gaze_intent_init(
    intent: *mut TacitGazeIntent,
    size: usize,
    options: u32,
) -> TacitStatus {
    enter!(|call| {
        require(options > 0)?;
        call.create(intent, size, Intent::new(), tail_of::<Interest>(options)).map(drop)
    })
}

/// Adds `ms` on one option, or on none with `TACIT_NONE`. A look may come whole or frame by frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gaze_intent_look(
    intent: *mut TacitGazeIntent,
    option: u32,
    ms: u32,
) -> TacitStatus {
    enter!(|call| {
        let (intent, tail) = call.object_mut(intent)?;
        let options = items_mut(tail)?;
        match optional(option) {
            Some(option) => {
                require((option as usize) < options.len())?;
                intent.look(options, option as usize, ms);
            }
            None => intent.away(options, ms),
        }
        Ok(())
    })
}

/// The chance of each option, from 0 to 1. `choosing` is whether the person is known to be choosing
/// now, when looks say more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gaze_intent_chances(
    intent: *const TacitGazeIntent,
    choosing: u32,
    out: *mut f32,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (intent, tail) = call.object(intent)?;
        let moment = if choosing == 0 { Moment::Live } else { Moment::Choosing };
        let chances = intent.chances(items(tail)?, moment);
        let chances = chances.map(|chance| chance as f32 / Intent::CERTAIN as f32);
        call.give_all(out, capacity, length, || chances.clone())
    })
}
