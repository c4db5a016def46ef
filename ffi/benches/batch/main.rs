//! Times each batch call beside the same work done with the core. The C functions are those of the
//! shared library, as it is shipped. `TACIT_ONLY` picks the rows whose names contain it.

#![allow(unsafe_code)]

#[macro_use]
mod harness;
mod deciding;
mod gestures;
mod learning;
mod moving;
#[path = "../../../core/tests/support/timing.rs"]
mod timing;

fn main() {
    let mut files = std::env::args().skip(1).filter_map(|path| std::fs::read(path).ok());
    let (Some(town), Some(policy)) = (files.next(), files.next()) else {
        return eprintln!("run this with scripts/bench c-api");
    };
    deciding::town(&town);
    deciding::trees();
    learning::choose();
    learning::learn();
    learning::hunt(&policy);
    gestures::choose();
    gestures::step();
    gestures::read();
    moving::gaze();
    moving::recorder();
    moving::style();
}
