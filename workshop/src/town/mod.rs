//! Town files, and a small world to run them in.
