//! What tells pursuit from fixation: the weights of a logistic regression, in 256ths.

pub(in crate::gaze) const TERMS: usize = 3;
/// The evidence that it takes to turn one into the other with no saccade between.
pub(in crate::gaze) const HYSTERESIS: i32 = 1 << 15;

fitted! {
    bias = -2_041;
    own = 110;
    shared = 183;
}

#[inline]
pub(in crate::gaze) fn weigh(terms: [i32; TERMS]) -> i32 {
    let weights = [bias(), own(), shared()];
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}
