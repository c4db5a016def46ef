//! Hanabi runs, search and game records.
