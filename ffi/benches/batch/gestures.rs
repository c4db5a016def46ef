//! Choosing, performing and reading gestures.

use std::hint::black_box;
use std::ptr::null;

use tacit_core::gesture::{
    Action, Chooser, Direction, Meaning, Moment, Performer, Progress, Reader, Settings, Situation,
    Temperament, Watcher,
};
use tacit_ffi::gesture::*;

use crate::harness::{CROWD, MEMORY, Memory, compare, defaults, generators, scramble};

const FRAMES: u32 = 8;
const UNITS: usize = FRAMES as usize * CROWD;

fn cast() -> Memory {
    let (mut object, mut config) = (Memory::new(), defaults(tacit_gestures_defaults));
    config.characters = CROWD as u32;
    c!(tacit_gestures_init(object.at(), MEMORY, &config, 1));
    object
}

/// The times of a round's frames.
fn frames(round: u32, frame_ms: u32) -> impl Iterator<Item = u32> {
    (0..FRAMES).map(move |frame| (round * FRAMES + frame) * frame_ms)
}

fn sum(meanings: &[u32]) -> u64 {
    meanings.iter().sum::<u32>().into()
}

/// Three in four characters have an occasion.
pub fn choose() {
    let temperament = TacitTemperament::from(Temperament::default());
    let situation = |character| TacitSituation {
        character,
        moment: 1 << (scramble(character) % 16) & 0xfff,
        temperament,
        watcher_skill: 200,
        watcher_view: 255,
        ..Default::default()
    };
    let situations = &(0..CROWD as u32).map(situation).collect::<Vec<_>>();
    let own = |it: &TacitSituation| {
        let situation = Situation::new(Moment::from_bits(it.moment), Some(Watcher::new(200, 255)));
        (situation, Temperament::default())
    };
    let rust_situations = &situations.iter().map(own).collect::<Vec<_>>();
    compare("gestures: a character's choice", UNITS, || {
        let mut characters = vec![(Chooser::default(), Performer::default()); CROWD];
        let (mut object, mut rng) = (cast(), generators().0);
        let (mut meanings, mut c_meanings) = (vec![0; CROWD], vec![0; CROWD]);
        let rust = move |round| {
            let rules = black_box(Settings::DEFAULT);
            for now in frames(round, 100) {
                let all = characters.iter_mut().zip(rust_situations).zip(&mut meanings);
                for (((chooser, performer), (situation, temperament)), out) in all {
                    let chosen = chooser.choose(now, situation, *temperament, &rules, &mut rng);
                    chosen.into_iter().for_each(|meaning| performer.start(now, meaning, &mut rng));
                    *out = chosen.map_or(0, |meaning| meaning as u32);
                }
            }
            sum(&meanings)
        };
        let c = move |round| {
            for now in frames(round, 100) {
                let out = c_meanings.as_mut_ptr();
                c!(tacit_gestures_choose(object.at(), now, situations.as_ptr(), CROWD, out));
            }
            sum(&c_meanings)
        };
        (rust, c)
    });
}

/// One in four characters starts a gesture.
pub fn step() {
    compare("gestures: a character's frame", UNITS, || {
        let (mut performers, mut beats) = (vec![Performer::default(); CROWD], Vec::new());
        let (mut object, mut rng) = (cast(), generators().0);
        for (character, performer) in (0..).zip(&mut performers) {
            if let Some(&meaning) = Meaning::ALL.get(scramble(character) as usize % 48) {
                performer.start(0, meaning, &mut rng);
                c!(tacit_gestures_start(object.at(), 0, character, meaning as u32));
            }
        }
        let rust = move |round| {
            let frame = |now| {
                beats.clear();
                for (character, performer) in performers.iter_mut().enumerate() {
                    match performer.poll(now, false, &mut rng) {
                        Progress::Idle | Progress::Waiting => {}
                        beat => beats.push((character, beat)),
                    }
                }
                black_box(&beats).len() as u64
            };
            frames(round, 16).map(frame).sum()
        };
        let (mut beats, mut count) = (vec![TacitBeat::default(); CROWD], 0);
        let c = move |round| {
            let frame = |now| {
                let out = beats.as_mut_ptr();
                c!(tacit_gestures_step(object.at(), now, null(), out, CROWD, &raw mut count));
                count as u64
            };
            frames(round, 16).map(frame).sum()
        };
        (rust, c)
    });
}

/// Each character presses a random key every 300 ms.
pub fn read() {
    let press = |at: u32| TacitPress {
        character: at % CROWD as u32,
        kind: scramble(at) % 6,
        direction: scramble(at) >> 8 & 7,
        time_ms: at / CROWD as u32 * 300,
        ..Default::default()
    };
    let presses = &(0..UNITS as u32).map(press).collect::<Vec<_>>();
    let own = |it: &TacitPress| {
        let going = Action::Move(Direction::new(it.direction as u8));
        let keys =
            [going, Action::Stop, Action::Jump, Action::Crouch, Action::Strike, Action::Ping];
        (it.character, it.time_ms, keys[it.kind as usize], Moment::from_bits(it.moment))
    };
    let rust_presses = &presses.iter().map(own).collect::<Vec<_>>();
    compare("gestures: a key press", UNITS, || {
        let (mut readers, mut object) = (vec![Reader::default(); CROWD], cast());
        let (mut meanings, mut c_meanings) = (vec![0; UNITS], vec![0; UNITS]);
        let rust = move |_| {
            for (&(character, now, key, moment), out) in rust_presses.iter().zip(&mut meanings) {
                let read = readers[character as usize].read(now, key, moment);
                *out = read.map_or(0, |meaning| meaning as u32);
            }
            sum(&meanings[UNITS - CROWD..])
        };
        let c = move |_| {
            for (batch, out) in presses.chunks(CROWD).zip(c_meanings.chunks_mut(CROWD)) {
                c!(tacit_gestures_read(object.at(), batch.as_ptr(), CROWD, out.as_mut_ptr()));
            }
            sum(&c_meanings[UNITS - CROWD..])
        };
        (rust, c)
    });
}
