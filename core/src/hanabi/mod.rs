//! Hanabi: the rules, a player's view, and agents.
