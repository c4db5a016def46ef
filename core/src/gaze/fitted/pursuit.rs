//! What tells pursuit from fixation: the weights of a logistic regression, in 256ths.

pub(in crate::gaze) const TERMS: usize = 9;

fitted! {
    bias = -449;
    /// The log of a laboratory tracker's noise. Where that is higher, fixations drift more too.
    fine_noise = -374;
    /// Whether the tracker is noisy, and how noisy in degrees.
    noisy = 379;
    coarse_noise = -273;
    /// The log of the glide around the piece, in clean and in noisy gaze.
    clean_glide = 363;
    noisy_glide = 197;
    /// The glide of the whole stretch between saccades, in degrees, in clean gaze.
    clean_stretch = 199;
    /// The sweeps of the last seconds, in degrees.
    sweeps = 1_022;
    /// The log of the length of the last seconds' saccades, in noisy gaze.
    noisy_saccades = -90;
}

#[inline]
pub(in crate::gaze) fn weigh(terms: [i32; TERMS]) -> i32 {
    let weights = [
        bias(),
        fine_noise(),
        noisy(),
        coarse_noise(),
        clean_glide(),
        noisy_glide(),
        clean_stretch(),
        sweeps(),
        noisy_saccades(),
    ];
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}
