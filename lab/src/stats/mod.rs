//! Statistical tests and maps.
