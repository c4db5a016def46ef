//! The look that every chart shares.
