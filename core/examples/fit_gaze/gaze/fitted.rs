//! Stands in for `src/gaze/fitted/mod.rs`, and makes each constant a variable.

use std::cell::RefCell;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub struct Constant {
    pub name: &'static str,
    value: AtomicI32,
    /// Where the search starts. A constant with no guess is not searched for.
    pub guess: Option<i32>,
}

impl Constant {
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

macro_rules! fitted {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(from $guess:literal)?;)*) => {
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }
        pub static ALL: [super::Constant; [$($value),*].len()] = [$(super::Constant {
            name: stringify!($name),
            value: super::AtomicI32::new($value),
            guess: [$(Some($guess),)? None][0],
        }),*];
        $(pub fn $name() -> i32 { ALL[Index::$name as usize].get() })*
    };
}

#[path = "../../../src/gaze/fitted/fixations.rs"]
pub mod fixations;
#[path = "../../../src/gaze/fitted/phases.rs"]
pub mod phases;
#[path = "../../../src/gaze/fitted/pursuit.rs"]
pub mod pursuit;

pub const TERMS: usize = pursuit::TERMS;
/// The first and last time of a smooth piece, and its terms.
pub type Noted = ([u32; 2], [i32; TERMS]);

thread_local! {
    pub static NOTED: RefCell<Vec<Noted>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn evidence(times: [u32; 2], terms: [i32; TERMS]) -> i32 {
    NOTED.with_borrow_mut(|noted| noted.push((times, terms)));
    pursuit::weigh(terms)
}
