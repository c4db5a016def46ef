use std::vec::Vec;

use bytemuck::pod_read_unaligned;
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use super::Parameter::*;
use super::*;
use crate::test_support::seeded;

fn only(values: &[(Parameter, f32)]) -> Settings {
    values.iter().fold(Settings::PLAIN, |all, &(one, value)| all.with(one, value).unwrap())
}

/// Every frame of a character who starts at rest, facing along x, and holds one wish.
fn run(settings: &Settings, wish: Wish, rate: usize, seconds: usize) -> Vec<Movement> {
    let (mut style, mut rng) = (Style::facing(0.0), Xoshiro128PlusPlus::seed_from_u64(1));
    (0..rate * seconds).map(|_| style.update(1.0 / rate as f32, wish, settings, &mut rng)).collect()
}

fn share(frames: &[Movement], holds: impl Fn(&Movement) -> bool) -> f32 {
    frames.iter().filter(|frame| holds(frame)).count() as f32 / frames.len() as f32
}

#[test]
fn a_plain_style_changes_nothing() {
    for frame in run(&Settings::PLAIN, Wish::along(0.0, 2.0, 3.0), 60, 5) {
        assert_eq!((frame.heading_degrees, frame.speed, frame.facing_degrees), (90.0, 3.0, 90.0));
        assert!(frame.velocity()[0].abs() < 1e-6 && frame.velocity()[1] == 3.0);
    }
}

#[test]
fn a_wish_waits_for_the_reaction_time_at_any_frame_rate() {
    for rate in [20, 60, 240] {
        let frames = run(&only(&[(Reaction, 0.4)]), Wish::new(90.0, 1.0), rate, 1);
        let waited = share(&frames, |frame| frame.speed == 0.0 && frame.heading_degrees == 0.0);
        assert!((0.37..0.44).contains(&waited), "{waited} at {rate}");
    }
}

#[test]
fn turns_go_the_short_way_and_no_faster_than_the_limit() {
    let frames = run(&only(&[(TurnRate, 50.0)]), Wish::new(270.0, 1.0), 10, 3);
    assert_eq!([frames[9].heading_degrees, frames[29].heading_degrees], [-50.0, -90.0]);
}

#[test]
fn easing_covers_the_same_ground_at_any_frame_rate() {
    for rate in [10, 144] {
        let settings = only(&[(TurnEase, 1.0), (SpeedEase, 0.5)]);
        let last = run(&settings, Wish::new(100.0, 100.0), rate, 1)[rate - 1];
        assert!((last.heading_degrees - 63.2).abs() < 0.1 && (last.speed - 86.5).abs() < 0.1);
    }
}

#[test]
fn the_wobble_has_the_size_asked_for() {
    let settings = only(&[(Wobble, 10.0), (WobbleTime, 0.3), (SpeedWobble, 0.4)]);
    let frames = run(&settings, Wish::new(0.0, 1.0), 20, 1_000);
    let mean = |of: fn(&Movement) -> f32| frames.iter().map(of).sum::<f32>() / frames.len() as f32;
    assert!((mean(|frame| frame.heading_degrees.powi(2)).sqrt() - 10.0).abs() < 0.7);
    assert!((mean(|frame| frame.speed) - 0.8).abs() < 0.02);
}

#[test]
fn pauses_and_glances_take_their_share_of_time_unless_the_wish_is_urgent() {
    let habits = [(Pauses, 20.0), (PauseTime, 1.0), (Glances, 60.0), (GlanceTime, 1.0)];
    let settings = only(&habits).with(GlanceAngle, 40.0).unwrap();
    let mut wish = Wish::new(0.0, 1.0);
    for rate in [15, 60] {
        let frames = run(&settings, wish, rate, 3_000);
        assert!((share(&frames, |frame| frame.speed == 0.0) - 0.25).abs() < 0.03);
        assert!((share(&frames, |frame| frame.facing_degrees >= 20.0) - 0.25).abs() < 0.03);
        assert_eq!(share(&frames, |frame| frame.heading_degrees == 0.0), 1.0);
    }
    wish.urgent = true;
    let frames = run(&settings, wish, 15, 100);
    assert_eq!(share(&frames, |frame| frame.speed == 1.0 && frame.facing_degrees == 0.0), 1.0);
}

#[test]
fn parameters_are_checked_and_named() {
    for &parameter in Parameter::ALL {
        assert_eq!(Parameter::from_code(parameter as u8), Parameter::from_name(parameter.name()));
        assert!(Settings::default().get(parameter) > 0.0);
        for bad in [-1.0, f32::NAN, 1e9] {
            assert_eq!(Settings::PLAIN.with(parameter, bad), Err(OutOfRange { parameter }));
        }
    }
    assert_eq!(size_of::<Style>(), 120);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_state_and_any_wish_give_a_usable_movement(
        bytes in prop::collection::vec(any::<u8>(), 184),
        frames in prop::collection::vec(any::<[u32; 3]>(), 20),
    ) {
        let mut style: Style = pod_read_unaligned(&bytes[..120]);
        let settings: Settings = pod_read_unaligned(&bytes[120..]);
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        for [seconds, heading, speed] in frames.into_iter().map(|bits| bits.map(f32::from_bits)) {
            let movement = style.update(seconds, Wish::new(heading, speed), &settings, &mut rng);
            prop_assert!(movement.heading_degrees.abs() <= 180.0);
            prop_assert!(movement.facing_degrees.abs() <= 180.0);
            prop_assert!(movement.speed >= 0.0 && movement.speed.is_finite());
        }
    }
}
