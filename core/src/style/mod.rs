//! Turns a wanted direction into human-like movement.
