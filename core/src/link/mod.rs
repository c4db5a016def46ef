//! The messages between a PC and a board.
