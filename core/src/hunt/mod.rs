//! A gridworld in which two short-sighted hunters learn to signal.
