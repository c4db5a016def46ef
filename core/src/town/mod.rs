//! Citizens with a daily life.
