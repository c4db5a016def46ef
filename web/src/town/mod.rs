//! Watching a town.
