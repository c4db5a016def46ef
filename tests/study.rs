//! Studies, end to end.

#[path = "study/commands.rs"]
mod commands;
#[path = "study/crashes.rs"]
mod crashes;
#[cfg(unix)]
#[path = "study/outside.rs"]
mod outside;
#[path = "study/served.rs"]
mod served;
#[path = "study/sessions.rs"]
mod sessions;
mod support;
