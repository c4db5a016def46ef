//! From tracker samples to fixations and dwell.
