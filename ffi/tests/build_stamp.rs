//! An object is refused by every build of the library but the one that made it.

#![allow(unsafe_code)]

#[allow(dead_code)]
#[path = "../build.rs"]
mod build;

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use tacit_ffi::basics::TACIT_VERSION;
use tacit_ffi::status::TacitStatus;
use tacit_ffi::style::{tacit_style_face, tacit_style_init};

#[test]
fn fields_swapped_within_a_type_change_the_stamp_and_a_moved_checkout_does_not() {
    let stamp = |checkout: &str, source: &str| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(checkout);
        fs::create_dir_all(folder.join("deep")).unwrap();
        fs::write(folder.join("deep/state.rs"), source).unwrap();
        let mut hasher = DefaultHasher::new();
        build::hash_files(&folder, &mut hasher).unwrap();
        hasher.finish()
    };
    let first = stamp("here", "struct State { a: u32, b: u32 }");
    assert_eq!(first, stamp("there", "struct State { a: u32, b: u32 }"));
    assert_ne!(first, stamp("here", "struct State { b: u32, a: u32 }"));
}

#[test]
fn the_same_version_number_is_not_enough() {
    let mut memory = vec![0u64; 1024];
    let at = memory.as_mut_ptr();
    // SAFETY: every pointer is into `memory`, whose length is stated.
    unsafe {
        assert_eq!(tacit_style_init(at.cast(), 8 * memory.len(), 1, 1), TacitStatus::Ok);
        let stamp = at.cast::<u32>().add(2).replace(TACIT_VERSION);
        assert_eq!(stamp.to_string(), env!("TACIT_BUILD_STAMP"));
        assert_eq!(tacit_style_face(at.cast(), 0, 0.0), TacitStatus::Version);
    }
}
