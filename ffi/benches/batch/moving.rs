//! The movement of eyes and of characters.

use std::hint::black_box;

use tacit_core::gaze::{self, Detector, Dwell, Event, Screen};
use tacit_core::signature::{self, Recorder, Tally};
use tacit_core::style::{self, Style, Wish};
use tacit_ffi::{gaze::*, signature::*, style::*};

use crate::harness::{CROWD, MEMORY, Memory, compare, defaults, generators, scramble};

pub fn gaze() {
    let sample = |at: i64| {
        let (x, y) = (at / 150 * 317 % 1900 + at * 7 % 11, at / 150 * 211 % 1000 + at * 5 % 13);
        TacitGazeSample { time_us: at * 2000, x: x as f64, y: y as f64, ..Default::default() }
    };
    let samples = &(0..4000).map(sample).collect::<Vec<_>>();
    compare("gaze: a sample, in batches of 16", samples.len(), || {
        let mut detector = Detector::new(Screen::DESK, gaze::Settings::DEFAULT);
        let mut dwell = Dwell::new(Screen::DESK, Dwell::USUAL_TOLERANCE_MDEG);
        let rust = move |_| {
            let (screen, mut news) = (black_box(Screen::DESK), 0);
            for it in samples {
                let sample = gaze::Sample::new(it.time_us, screen.point_at(it.x, it.y));
                for event in detector.push(sample) {
                    black_box(dwell.update(event, &mut []));
                    news += u64::from(matches!(event, Event::Start(_) | Event::End(_)));
                }
            }
            news
        };
        let (mut object, mut events, mut count) = (Memory::new(), Memory::new(), 0);
        c!(tacit_gaze_init(object.at(), MEMORY, &defaults(tacit_gaze_defaults)));
        let c = move |_| {
            for batch in samples.chunks(16) {
                c!(tacit_gaze_push(object.at(), batch.as_ptr(), batch.len()));
            }
            c!(tacit_gaze_poll(object.at(), events.at(), 64, &raw mut count));
            count as u64
        };
        (rust, c)
    });
}

/// At 60 frames a second, one frame in six completes a step.
pub fn recorder() {
    const FRAMES: u32 = 6;
    let pose = |at: u32| {
        let [x, y, facing_degrees] = [1, 2, 3].map(|part| (scramble(at * 4 + part) % 100) as f32);
        TacitPose { x: x / 200.0, y: y / 200.0, facing_degrees, ..Default::default() }
    };
    let poses = &(0..FRAMES * CROWD as u32).map(pose).collect::<Vec<_>>();
    let own = |it: &TacitPose| [it.x, it.y, it.facing_degrees];
    let rust_poses = &poses.iter().map(own).collect::<Vec<_>>();
    let times = |round: u32| (round * FRAMES..).map(|frame| u64::from(frame) * 16_667);
    compare("signatures: a character's frame", poses.len(), || {
        let mut recorders = vec![Recorder::new(signature::Settings::new(6.0).unwrap()); CROWD];
        let mut tallies = vec![Tally::default(); CROWD];
        let rust = move |round| {
            for (frame, now) in rust_poses.chunks(CROWD).zip(times(round)) {
                for ((it, tally), &[x, y, yaw]) in recorders.iter_mut().zip(&mut tallies).zip(frame)
                {
                    it.add(signature::Sample::new(now, x, y).facing(yaw), tally);
                }
            }
            tallies[0].steps().into()
        };
        let (mut object, mut made) = (Memory::new(), Memory::new());
        let (mut config, mut steps) = (defaults(tacit_recorder_defaults), 0);
        config.characters = CROWD as u32;
        c!(tacit_recorder_init(object.at(), MEMORY, &config));
        let c = move |round| {
            for (frame, now) in poses.chunks(CROWD).zip(times(round)) {
                c!(tacit_recorder_add(object.at(), now, 0, frame.as_ptr(), CROWD));
            }
            c!(tacit_signature_init(made.at(), MEMORY, object.at(), 0, 0));
            c!(tacit_signature_steps(made.at(), &raw mut steps));
            steps.into()
        };
        (rust, c)
    });
}

pub fn style() {
    let wish =
        |at| TacitWish { heading_degrees: (at % 180) as f32, speed: 4.0, ..Default::default() };
    let wishes = &(0..CROWD).map(wish).collect::<Vec<_>>();
    let own = |it: &TacitWish| Wish::new(it.heading_degrees, it.speed);
    let rust_wishes = &wishes.iter().map(own).collect::<Vec<_>>();
    compare("style: a character's frame", CROWD, || {
        let (mut styles, mut moves) = (vec![Style::default(); CROWD], Vec::new());
        let mut rng = generators().0;
        let rust = move |_| {
            let (seconds, settings) = black_box((0.016, style::Settings::default()));
            let all = styles.iter_mut().zip(rust_wishes);
            moves.clear();
            moves
                .extend(all.map(|(style, &wish)| style.update(seconds, wish, &settings, &mut rng)));
            moves[CROWD - 1].heading_degrees.to_bits().into()
        };
        let (mut object, style_config) = (Memory::new(), defaults(tacit_style_defaults));
        let mut moves = vec![TacitMovement::default(); CROWD];
        c!(tacit_style_init(object.at(), MEMORY, CROWD as u32, 1));
        let c = move |_| {
            let out = moves.as_mut_ptr();
            c!(tacit_style_step(object.at(), &style_config, 0.016, 0, wishes.as_ptr(), CROWD, out));
            moves[CROWD - 1].heading_degrees.to_bits().into()
        };
        (rust, c)
    });
}
