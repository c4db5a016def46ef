//! Checking, compiling and drawing behaviour trees.
