//! Each format, on small files written from its description.
