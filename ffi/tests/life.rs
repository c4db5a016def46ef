//! Needs, news, looks and danger through the C API, with the shipped sample town.

#![allow(unsafe_code)]

use std::mem::zeroed;
use std::ptr::null;

use tacit_core::gaze::Regard;
use tacit_ffi::basics::TACIT_NONE;
use tacit_ffi::status::TacitStatus::{Ok, OutOfRange};
use tacit_ffi::town::*;

const VILLAGE: &[u8] = include_bytes!("../share/village.town");
const MEMORY: usize = 1 << 20;

fn fact(kind: TacitFactKind, value: u32, other: u32) -> TacitFact {
    TacitFact { kind: kind as u32, value, other, ..TacitFact::default() }
}

/// The last intent of citizen 0 in one frame.
fn step(town: *mut TacitTown, facts: &[TacitFact]) -> Option<TacitIntent> {
    let (mut intents, mut count) = ([TacitIntent::default(); 512], 0);
    // SAFETY: the town is from `afternoon`, and the arrays have the stated lengths.
    let status = unsafe {
        tacit_town_step(
            town,
            facts.as_ptr(),
            facts.len(),
            0,
            null(),
            intents.as_mut_ptr(),
            512,
            &mut count,
        )
    };
    assert_eq!(status, Ok);
    intents[..count].iter().rfind(|intent| intent.citizen == 0).copied()
}

fn afternoon() -> *mut TacitTown {
    let town = vec![0u64; MEMORY / 8].leak().as_mut_ptr().cast();
    // SAFETY: the memory and the bytes have the stated lengths.
    let status =
        unsafe { tacit_town_init(town, MEMORY, VILLAGE.as_ptr().cast(), VILLAGE.len(), null()) };
    assert_eq!(status, Ok);
    step(town, &[fact(TacitFactKind::Time, 15 * 3600, 0)]);
    town
}

#[test]
fn a_look_is_returned_and_a_danger_is_fled() {
    let town = afternoon();
    let sight = TacitSight { kind: TacitSightKind::Citizen as u32, ..TacitSight::default() };
    // SAFETY: every pointer is to a live value of its type, for which zeroes are valid.
    unsafe {
        assert_eq!(tacit_town_look(town, 2, &sight, 0, 9), OutOfRange);
        assert_eq!(tacit_town_look(town, 2, &sight, Regard::Glance as u32, 9), Ok);
        assert_eq!(step(town, &[]).unwrap().response, TacitActivity::Glance as u16);
        let mut response: TacitResponse = zeroed();
        assert_eq!(tacit_town_response(town, 0, &mut response, size_of_val(&response)), Ok);
        assert_eq!(
            (response.towards.kind, response.towards.id),
            (TacitSightKind::Player as u32, 2)
        );
        assert_eq!(tacit_town_look(town, 2, null(), 0, 0), Ok);

        assert_eq!(tacit_town_danger(town, 0, -3000, 0, 0, 0), Ok);
        let flight = step(town, &[]).unwrap();
        assert!(flight.order == TacitOrder::Flee as u32 && flight.x >= -300, "{flight:?}");
    }
}

#[test]
fn a_game_adds_a_need_and_news_of_its_own() {
    let town = afternoon();
    // SAFETY: as above.
    unsafe {
        let (mut need, mut level): (TacitNeedRule, _) = (zeroed(), 0);
        assert_eq!(tacit_town_change_need(town, 0, TACIT_OWN_NEEDS, 40), OutOfRange);
        assert_eq!(tacit_town_need_rule(town, TACIT_OWN_NEEDS, &mut need, size_of_val(&need)), Ok);
        need.met_by[0] = TacitActivity::Pray as u32;
        assert_eq!(tacit_town_set_need_rule(town, TACIT_OWN_NEEDS, &need), Ok);
        assert_eq!(tacit_town_change_need(town, 0, TACIT_OWN_NEEDS, 40), Ok);
        assert_eq!((tacit_town_need(town, 0, TACIT_OWN_NEEDS, &mut level), level), (Ok, 40));

        let mut news: TacitNewsRule = zeroed();
        assert_eq!(tacit_town_news_rule(town, TACIT_OWN_NEWS, &mut news, size_of_val(&news)), Ok);
        news.opinion = -15;
        assert_eq!(tacit_town_set_news_rule(town, TACIT_OWN_NEWS, &news), Ok);
        step(town, &[fact(TacitFactKind::News, TACIT_OWN_NEWS, TACIT_PLAYER)]);
        let (mut known, mut count) = ([TacitMemory::default(); 4], 0);
        assert_eq!(tacit_town_memories(town, 0, known.as_mut_ptr(), 4, &mut count), Ok);
        assert_eq!((count, known[0].news, known[0].about), (1, TACIT_OWN_NEWS, TACIT_PLAYER));

        step(town, &[fact(TacitFactKind::Died, 0, 0), fact(TacitFactKind::Buried, 3, TACIT_NONE)]);
        let mut it: TacitFeelings = zeroed();
        assert_eq!(tacit_town_feelings(town, 0, &mut it, size_of_val(&it)), Ok);
        assert_eq!((it.opinion, it.died_at, it.grave), (-15, 15 * 3600, 3));
    }
}
