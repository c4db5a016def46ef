//! What every page's server shares.
