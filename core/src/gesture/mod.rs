//! Gestures made of ordinary game actions.
