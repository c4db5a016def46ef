//! The constants that are fitted to recordings that people labelled. `examples/fit_gaze` compiles
//! the rules with its own copy of this file, in which the constants can vary.
//!
//! Times are in microseconds, angles in thousandths of a degree, and speeds in degrees a second.
//! After `from` stands the round guess that the search starts from.

macro_rules! fitted {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(from $guess:literal)?;)*) => {
        $($(#[$doc])* pub(in crate::gaze) const fn $name() -> i32 { $value })*
    };
}

pub(super) mod fixations;
pub(super) mod phases;
pub(super) mod pursuit;

/// The evidence of pursuit in the terms of the piece between two times, which the fitter notes.
#[inline]
pub(super) fn evidence(_times: [u32; 2], terms: [i32; pursuit::TERMS]) -> i32 {
    pursuit::weigh(terms)
}
