//! Studies, end to end.

#[path = "study/arena.rs"]
mod arena;
#[path = "study/commands.rs"]
mod commands;
#[path = "study/crashes.rs"]
mod crashes;
#[cfg(target_os = "linux")]
#[path = "study/full_disk.rs"]
mod full_disk;
#[cfg(unix)]
#[path = "study/outside.rs"]
mod outside;
#[path = "study/restarts.rs"]
mod restarts;
#[path = "study/served.rs"]
mod served;
#[path = "study/sessions.rs"]
mod sessions;
#[path = "study/spectators.rs"]
mod spectators;
mod support;
