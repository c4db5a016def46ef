//! Hanabi with an agent that follows the player's gaze.
