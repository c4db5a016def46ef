//! Studies, end to end.

mod arena;
mod commands;
mod crashes;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(unix)]
mod outside;
mod restarts;
mod served;
mod sessions;
mod spectators;
