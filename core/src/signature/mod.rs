//! Movement signatures, and distances between them.
