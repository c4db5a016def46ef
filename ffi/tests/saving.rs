//! What goes through the C API on its way to a file loses nothing.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use tacit_core::town::{NameList, Stored};
use tacit_ffi::status::TacitStatus::{self, NotFound, Ok};
use tacit_ffi::{signature::*, town::*};

const TOWN: &[u8] = include_bytes!("../../tests/formats/town-v1.town");
const SIGNATURE: &[u8] = include_bytes!("../../tests/formats/signature-v1.bin");
const MEMORY: usize = 1 << 20;
const CITIZENS: u32 = TacitTownPart::Citizens as u32;

fn memory<T>() -> *mut T {
    vec![0u64; MEMORY / 8].leak().as_mut_ptr().cast()
}

/// Asks a function for a length, and then for that many bytes.
fn fetch(give: impl Fn(*mut c_void, usize, *mut usize) -> TacitStatus) -> Vec<u8> {
    let mut length = 0;
    assert_eq!(give(null_mut(), 0, &mut length), Ok);
    let mut bytes = vec![0; length];
    assert_eq!(give(bytes.as_mut_ptr().cast(), length, &mut length), Ok);
    bytes
}

fn load(bytes: &[u8]) -> *mut TacitTown {
    let town = memory();
    // SAFETY: the memory and the bytes have the stated lengths.
    let status =
        unsafe { tacit_town_init(town, MEMORY, bytes.as_ptr().cast(), bytes.len(), null()) };
    assert_eq!(status, Ok);
    town
}

fn save(town: *mut TacitTown) -> Vec<u8> {
    // SAFETY: the town is from `load`, and `fetch` gives the room that it states.
    fetch(|out, room, length| unsafe { tacit_town_save(town, out, room, length) })
}

fn name(town: *mut TacitTown, id: u32) -> String {
    // SAFETY: as in `save`.
    let give = |out: *mut c_void, room, length| unsafe {
        tacit_town_name(town, CITIZENS, id, out.cast(), room, length)
    };
    CStr::from_bytes_with_nul(&fetch(give)).unwrap().to_str().unwrap().to_owned()
}

#[test]
fn a_town_is_saved_as_the_core_saves_it_and_then_byte_for_byte() {
    let (stored, spare) = (Stored::open(TOWN).unwrap(), Default::default());
    let mut memory = vec![0u64; stored.memory_len(spare).unwrap() / 8];
    let town = stored.load(spare, tacit_core::bytemuck::cast_slice_mut(&mut memory)).unwrap();
    let mut expected = vec![0; town.save_len(&stored)];
    town.save(&stored, &mut expected).unwrap();
    assert!(save(load(TOWN)) == expected);
    assert!(save(load(&expected)) == expected);
}

#[test]
fn a_newcomer_does_not_inherit_a_name_and_the_others_keep_theirs() {
    let stored = Stored::open(TOWN).unwrap();
    let [first, second] = [0, 1].map(|index| stored.name_at(NameList::Citizens, index).unwrap());
    let (town, mut id) = (load(TOWN), 9);
    let wanted = std::ffi::CString::new(first).unwrap();
    // SAFETY: every pointer is to a live value, and zeroes are a valid citizen.
    unsafe {
        assert_eq!((tacit_town_find(town, CITIZENS, wanted.as_ptr(), &mut id), id), (Ok, 0));
        let mut citizen = zeroed();
        assert_eq!(tacit_citizen_defaults(&mut citizen, size_of::<TacitCitizen>()), Ok);
        assert_eq!(tacit_town_remove_citizen(town, 0), Ok);
        assert_eq!(tacit_town_add_citizen(town, &citizen, &mut id), Ok);
        assert_eq!(tacit_town_find(town, CITIZENS, wanted.as_ptr(), &mut 0), NotFound);
    }
    assert_eq!(id & TACIT_INDEX_MASK, 0);
    let again = load(&save(town));
    assert_eq!([name(again, id), name(again, 1)], ["", second]);
}

#[test]
fn the_first_releases_signature_loads_and_saves_again() {
    let (signature, bytes, mut steps) = (memory(), SIGNATURE.as_ptr().cast(), 0);
    // SAFETY: the memory and the bytes have the stated lengths.
    unsafe {
        assert_eq!(tacit_signature_load(signature, MEMORY, bytes, SIGNATURE.len()), Ok);
        assert_eq!((tacit_signature_steps(signature, &mut steps), steps), (Ok, 600));
        let saved = fetch(|out, room, length| tacit_signature_save(signature, out, room, length));
        assert!(saved == SIGNATURE);
    }
}

#[test]
fn names_that_are_given_again_and_again_survive_growing_and_saving() {
    let mut town = load(TOWN);
    let set = |town, id, name: &str| {
        let name = std::ffi::CString::new(name).unwrap();
        // SAFETY: the town is live, and the name ends in a zero.
        unsafe { tacit_town_set_name(town, CITIZENS, id, name.as_ptr()) }
    };
    let mut wanted = [0, 1].map(|id| name(town, id));
    for round in 0..400 {
        let (id, new) = (round % 3 % 2, format!("{}{round}", "é".repeat(round * 7 % 200)));
        assert_eq!(set(town, id as u32, &new), Ok);
        wanted[id] = new;
        assert_eq!([0, 1].map(|id| name(town, id)), wanted);
    }
    let long = "x".repeat(3000);
    assert_eq!((set(town, 0, &long), set(town, 99, "Nobody")), (TacitStatus::Full, NotFound));
    let (old, more) = (town, TacitTownCounts { citizens: 99, ..Default::default() });
    town = memory();
    // SAFETY: the memory has the stated length, and the old town is live.
    assert_eq!(unsafe { tacit_town_grow(town, MEMORY, old, &more) }, Ok);
    assert!(save(town) == save(old));
    assert_eq!(set(town, 0, &long), Ok);
    let again = load(&save(town));
    assert_eq!([name(again, 0), name(again, 1)], [long, wanted[1].clone()]);
}
