//! Every test that runs the `tacit` command, in one program. Each app's are in its own folder.

#[path = "../../apps/believe/tests/command/mod.rs"]
mod believe;
#[path = "../../apps/board/tests/command/mod.rs"]
mod board;
#[path = "../../apps/gaze/tests/command/mod.rs"]
mod gaze;
#[path = "../../apps/hanabi/tests/command/mod.rs"]
mod hanabi;
#[path = "../../apps/hunt/tests/command/mod.rs"]
mod hunt;
#[path = "../../apps/study/tests/command/mod.rs"]
mod study;
#[path = "../../apps/town/tests/command/mod.rs"]
mod town;
#[path = "../../apps/tree/tests/command/mod.rs"]
mod tree;

mod conventions;
mod guard;
mod manual;
mod support;
