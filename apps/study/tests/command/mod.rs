//! Studies, end to end.

mod arena;
mod commands;
mod counting;
mod crashes;
mod erasure;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(unix)]
mod outside;
mod report_files;
mod restarts;
mod served;
mod sessions;
mod spectators;
