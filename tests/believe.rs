//! `tacit believe`, end to end.

#[path = "believe/check.rs"]
mod check;
#[path = "believe/recorded.rs"]
mod recorded;
#[path = "believe/scene.rs"]
mod scene;
#[path = "believe/score.rs"]
mod score;
mod support;
#[cfg(unix)]
#[path = "believe/tune.rs"]
mod tune;
