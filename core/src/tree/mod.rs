//! Behaviour trees as flat, shared data.
