//! Q-tables, exploration and frozen policies, for any game.
