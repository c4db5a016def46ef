//! `tacit believe`, end to end.

mod check;
mod recorded;
mod scene;
mod score;
#[cfg(unix)]
mod tune;
