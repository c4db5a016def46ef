use std::vec::Vec;

use bytemuck::pod_read_unaligned;
use proptest::prelude::*;

use super::*;
use crate::test_support::seeded;

const STEP_US: u64 = 100_000;

fn recorder() -> Recorder {
    Recorder::new(Settings::new(10.0).unwrap())
}

fn tally(samples: impl IntoIterator<Item = Sample>) -> Tally {
    let (mut recorder, mut tally) = (recorder(), Tally::default());
    samples.into_iter().for_each(|sample| recorder.add(sample, &mut tally));
    tally
}

fn values(tally: &Tally, feature: Feature) -> Vec<f32> {
    tally.signature().values(feature).unwrap().collect()
}

/// A walk along x, from the length of each step.
fn walk(strides: impl IntoIterator<Item = f32>) -> impl Iterator<Item = Sample> {
    let places = [0.0].into_iter().chain(strides).scan(0.0, |x, stride| {
        *x += stride;
        Some(*x)
    });
    (0..).zip(places).map(|(step, x)| Sample::new(step * STEP_US, x, 0.0))
}

/// A weaving run that slows down and speeds up.
fn weave(time_us: u64) -> Sample {
    let t = time_us as f32 * 1e-6;
    let (x, y) = (4.0 * t + 3.0 * (1.3 * t).sin(), 2.0 * (2.1 * t).sin());
    Sample::new(time_us, x, y).facing(200.0 * (0.7 * t).sin())
}

#[test]
fn a_circle_fills_one_bin_of_each_histogram() {
    // Anticlockwise by 20 degrees a step at 5.2 units a second, facing the centre.
    let tally = tally((0..100).map(|step| {
        let angle = 20.0 * step as f32;
        let (sin, cos) = angle.to_radians().sin_cos();
        Sample::new(step * STEP_US, 1.5 * cos, 1.5 * sin).facing(angle + 180.0)
    }));
    use Feature::*;
    let bins = [(Turn, 1), (Aim, 16), (Speed, 10), (Pause, 0), (YawRate, 11), (YawChange, 0)];
    for (feature, bin) in bins.into_iter().chain([(Steering, 19), (Steady, 0), (Surge, 0)]) {
        assert_eq!(values(&tally, feature)[bin], 1.0, "{feature:?}");
    }
    assert_eq!(values(&tally, TurnRhythm), [0.0; LAGS]);
}

#[test]
fn a_zigzag_correlates_with_every_other_step() {
    let zigzag = |step| {
        let side = (step % 2) as f32;
        Sample::new(step * STEP_US, step as f32 * 0.5, side * 0.2).facing(side * 30.0)
    };
    let tally = tally((0..202).map(zigzag));
    for feature in [Feature::TurnRhythm, Feature::YawRhythm] {
        let found = values(&tally, feature);
        assert!(found[0] < -0.99 && found[1] > 0.99 && found[8] < -0.99, "{found:?}");
    }
    assert_eq!(values(&tally, Feature::Steering)[0], 1.0);
    assert_eq!(values(&tally, Feature::YawChange)[16], 1.0);
}

#[test]
fn pauses_are_counted_by_the_time_spent_in_them_even_when_still_open() {
    let strides = [[0.5; 2].as_slice(), &[0.0; 3], &[0.5; 2], &[0.0; 25]].concat();
    let found = values(&tally(walk(strides)), Feature::Pause);
    assert_eq!([found[0], found[3], found[19]], [4.0 / 32.0, 3.0 / 32.0, 25.0 / 32.0]);
}

#[test]
fn the_frame_rate_hardly_matters() {
    let at = |frame_us: usize| tally((0..=60_000_000).step_by(frame_us).map(weave)).signature();
    for frame_us in [4_167, 16_667, 33_333] {
        for &feature in Feature::ALL {
            let distance = at(100_000).distance(&at(frame_us), feature).unwrap();
            assert!(distance < 0.2, "{feature:?} at {frame_us}: {distance}");
        }
    }
}

#[test]
fn nothing_is_measured_across_a_break() {
    let at = |step, x| Sample::new(step * STEP_US, x, 0.0);
    let breaks: [&[Sample]; 4] = [
        &[at(14, 0.0), at(15, 0.52)],
        &[at(12, 90.0), at(13, 90.52)],
        &[at(3, 0.0), at(4, 0.52)],
        &[Sample::new(1_110_000, f32::NAN, 0.0), at(12, 0.0), at(13, 0.52)],
    ];
    for after in breaks {
        let tally =
            tally([at(10, 0.0), at(11, 0.52), at(11, 7.0)].into_iter().chain(after.to_vec()));
        assert_eq!((tally.steps(), tally.evidence(Feature::Speed)), (4, 2));
        assert_eq!(values(&tally, Feature::Speed)[10], 1.0);
        assert!(!tally.signature().has(Feature::Turn));
    }
}

#[test]
fn what_was_not_seen_is_missing_and_not_zero() {
    let (still, faceless) =
        (tally(walk([0.0; 30])).signature(), tally(walk([0.5; 30])).signature());
    assert_eq!(still.distance(&faceless, Feature::Turn), None);
    assert_eq!(still.distance(&faceless, Feature::Speed), Some(10.0));
    for &feature in Feature::ALL {
        assert_eq!(faceless.has(feature), !feature.needs_facing());
        assert!(!Tally::default().signature().has(feature));
        assert_eq!(Feature::from_code(feature as u8), Feature::from_name(feature.name()));
    }
}

#[test]
fn contexts_keep_their_own_movement() {
    let (mut recorder, mut tallies) = (recorder(), [Tally::default(); 2]);
    for (step, sample) in walk([[0.22; 20], [0.82; 20], [0.5; 20]].concat()).enumerate() {
        recorder.add_in_context(sample, step.saturating_sub(1) as u32 / 20, &mut tallies);
    }
    assert_eq!(values(&tallies[0], Feature::Speed)[4], 1.0);
    assert_eq!(values(&tallies[1], Feature::Speed)[16], 1.0);
}

#[test]
fn windows_merge_into_the_whole_and_a_ring_forgets() {
    let samples = || (0..300).map(|step| weave(step * STEP_US));
    let ring = |windows: usize| {
        let (mut recorder, mut ring) = (recorder(), std::vec![Tally::default(); windows]);
        samples().for_each(|sample| recorder.add_over_time(sample, 100, &mut ring));
        ring
    };
    let (all, mut whole) = (ring(3), Tally::default());
    all.iter().for_each(|window| whole.merge(window));
    assert_eq!(whole, tally(samples()));
    assert_eq!(ring(2), [all[2], all[1]]);
    assert_eq!(ring(0), []);
}

#[test]
fn settings_out_of_range_are_refused() {
    for speed in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Settings::new(speed), Err(SettingsError::Speed));
    }
    let settings = Settings::new(1.0).unwrap();
    assert_eq!(settings.with_step_us(0), Err(SettingsError::Step));
    assert_eq!(settings.with_max_gap_us(6_400_001), Err(SettingsError::Gap));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_state_and_any_samples_give_finite_distances(
        bytes in prop::collection::vec(any::<u8>(), size_of::<Tally>()),
        fresh: bool,
        samples in prop::collection::vec((0..200_000u64, any::<[u32; 3]>(), any::<bool>()), 50),
    ) {
        let mut state: Recorder = pod_read_unaligned(&bytes[..size_of::<Recorder>()]);
        let mut counted: Tally = pod_read_unaligned(&bytes);
        let mut time_us: u64 = pod_read_unaligned(&bytes[8..16]);
        if fresh {
            state = recorder();
        }
        for (gap_us, bits, tame) in samples {
            time_us = time_us.wrapping_add(gap_us);
            let [x, y, yaw] = bits.map(|bits| if tame { bits as f32 / 4e9 } else { f32::from_bits(bits) });
            state.add(Sample::new(time_us, x, y).facing(yaw), &mut counted);
        }
        counted.merge(&pod_read_unaligned(&bytes));
        let other = tally((0..30).map(|step| weave(step * STEP_US))).signature();
        for &feature in Feature::ALL {
            let distance = counted.signature().distance(&other, feature);
            prop_assert!(distance.is_none_or(|distance| (0.0..20.0).contains(&distance)));
        }
    }
}
