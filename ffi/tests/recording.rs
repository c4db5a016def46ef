//! A recorder's flags, contexts and windows mean from C what they do in the core.

#![allow(unsafe_code)]

use std::mem::zeroed;

use tacit_core::signature::{Recorder, Sample, Settings, Signature, Tally};
use tacit_ffi::signature::*;
use tacit_ffi::status::TacitStatus::{NotFinite, Ok, OutOfRange};

const MEMORY: usize = 1 << 14;
const NO_FACING: u16 = TacitPoseFlag::NoFacing as u16;
const BREAK: u16 = TacitPoseFlag::Break as u16;
const ABSENT: u16 = TacitPoseFlag::Absent as u16;

/// What a flag says to ignore is NaN.
fn poses(contexts: u16) -> impl Iterator<Item = (u64, TacitPose)> {
    (0..300u16).map(move |step| {
        let flags = if step % 7 == 0 { step / 7 % 8 } else { 0 };
        let unless = |flag, value| if flags & flag == 0 { value } else { f32::NAN };
        let (sin, cos) = (f32::from(step) * 0.2).sin_cos();
        let (x, facing_degrees) = (unless(ABSENT, sin), unless(NO_FACING, cos * 90.0));
        let context = step / 20 % contexts;
        let pose = TacitPose { x, y: cos * sin, facing_degrees, context, flags, reserved: [0; 2] };
        (u64::from(step) * 100_000, pose)
    })
}

fn in_rust(window_steps: u32, contexts: u16) -> (Signature, u32) {
    let mut recorder = Recorder::new(Settings::new(6.0).unwrap());
    let mut tallies = [Tally::default(); 2];
    for (now, it) in poses(contexts) {
        if it.flags & (BREAK | ABSENT) != 0 {
            recorder.mark_break();
        }
        let sample = Sample::new(now, it.x, it.y).facing(it.facing_degrees);
        match window_steps {
            0 => recorder.add(sample, &mut tallies[usize::from(it.context)]),
            _ => recorder.add_over_time(sample, window_steps, &mut tallies),
        }
    }
    (tallies[1].signature(), tallies[1].steps())
}

fn in_c(window_steps: u32, contexts: u16) -> (Signature, u32) {
    let (mut memory, mut file, mut length) = ([[0u64; MEMORY / 8]; 2], [0u8; MEMORY], 0);
    let (recorder, made) = ((&raw mut memory[0]).cast(), (&raw mut memory[1]).cast());
    // SAFETY: every pointer is to a live value with the stated room, and zeroes are a valid config.
    unsafe {
        let mut config: TacitRecorderConfig = zeroed();
        assert_eq!(tacit_recorder_defaults(&raw mut config, size_of_val(&config)), Ok);
        (config.tallies, config.window_steps) = (2, window_steps);
        assert_eq!(tacit_recorder_init(recorder, MEMORY, &config), Ok);
        let add = |now, pose| tacit_recorder_add(recorder, now, 0, &pose, 1);
        poses(contexts).for_each(|(now, pose)| assert_eq!(add(now, pose), Ok));
        assert_eq!(add(0, TacitPose { y: f32::INFINITY, ..zeroed() }), NotFinite);
        assert_eq!(add(0, TacitPose { context: contexts, ..zeroed() }), OutOfRange);
        assert_eq!(add(0, TacitPose { flags: 2 * ABSENT, ..zeroed() }), OutOfRange);
        assert_eq!(tacit_signature_init(made, MEMORY, recorder, 0, 1), Ok);
        assert_eq!(tacit_signature_save(made, file.as_mut_ptr().cast(), MEMORY, &mut length), Ok);
    }
    Signature::load(&file[..length]).unwrap()
}

#[test]
fn contexts_and_windows_give_the_cores_signature() {
    for (window_steps, contexts) in [(0, 2), (50, 1)] {
        let (signature, steps) = in_c(window_steps, contexts);
        assert!(steps > 20);
        assert_eq!((signature, steps), in_rust(window_steps, contexts));
    }
}
