//! The PC's end of the link to a board.
