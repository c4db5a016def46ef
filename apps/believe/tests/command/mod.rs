//! `tacit believe`, end to end.

mod check;
mod fooling;
mod recorded;
mod scene;
mod score;
#[cfg(unix)]
mod tune;
