//! The four kinds of eye movement, in simulated gaze whose truth is known.

use proptest::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::*;
use crate::test_support::seeded;
use EyeMovementKind::{Blink, Fixation as Rest, Pursuit, Saccade};

/// Rates, and the noise of trackers that have them.
const TRACKERS: [(i64, f64); 9] = [
    (30, 0.2),
    (60, 0.0),
    (60, 0.1),
    (60, 0.5),
    (120, 0.2),
    (250, 0.05),
    (500, 0.015),
    (1000, 0.0),
    (2000, 0.02),
];

/// What the eyes do, and for how many milliseconds. Lengths are degrees to the right.
#[derive(Clone, Copy, Debug)]
enum Act {
    Stay(i64),
    /// It takes as long as real saccades of its length.
    Jump(f64),
    Follow(i64, f64),
    Hide(i64),
}
use Act::*;

fn jump_ms(degrees: f64) -> f64 {
    21.0 + 2.2 * degrees.abs()
}

fn acted(acts: &[Act], (rate, noise): (i64, f64)) -> Vec<Sample> {
    let (mut rng, size) = (Xoshiro128PlusPlus::seed_from_u64(1), Screen::DESK.size_deg());
    let mut noisy = |degrees: f64| {
        let normal: f64 = (0..12).map(|_| f64::from(rng.next_u32()) / 2f64.powi(32) - 0.5).sum();
        degrees + noise * normal
    };
    let (mut samples, mut start_us, mut x) = (Vec::new(), 0, 5.0);
    for &act in acts {
        let (span_us, length) = match act {
            Stay(ms) | Hide(ms) => (ms * 1000, 0.0),
            Jump(degrees) => ((jump_ms(degrees) * 1e3) as i64, degrees),
            Follow(ms, degrees) => (ms * 1000, degrees),
        };
        while let time_us = samples.len() as i64 * 1_000_000 / rate
            && time_us < start_us + span_us
        {
            let mut along = (time_us - start_us) as f64 / span_us as f64;
            if let Jump(_) = act {
                along = (1.0 - (along * core::f64::consts::PI).cos()) / 2.0;
            }
            let point = at(noisy(x + length * along) / size.0, noisy(13.0) / size.1);
            samples.push(Sample::new(time_us, (!matches!(act, Hide(_))).then_some(point)));
        }
        (start_us, x) = (start_us + span_us, x + length);
    }
    samples
}

fn classified(samples: &[Sample]) -> Vec<EyeMovement> {
    let (mut classifier, mut found) = (Classifier::new(Screen::DESK), Vec::new());
    samples.iter().for_each(|&sample| found.extend(classifier.push(sample)));
    found.extend(classifier.flush());
    found
}

fn kinds(found: &[EyeMovement]) -> Vec<EyeMovementKind> {
    found.iter().map(|it| it.kind).collect()
}

/// The share of a span of milliseconds that has this kind.
fn share(found: &[EyeMovement], kind: EyeMovementKind, from_ms: i64, to_ms: i64) -> f64 {
    let within = |it: &EyeMovement| it.end_us.min(to_ms * 1000) - it.start_us.max(from_ms * 1000);
    let time: i64 = found.iter().filter(|it| it.kind == kind).map(|it| within(it).max(0)).sum();
    time as f64 / 1e3 / (to_ms - from_ms) as f64
}

#[test]
fn it_fits_in_four_kibibytes() {
    assert!(size_of::<Classifier>() <= 4096, "{}", size_of::<Classifier>());
}

#[test]
fn a_saccade_has_its_time_its_amplitude_and_its_peak_speed() {
    for tracker @ (rate, noise) in TRACKERS {
        for degrees in [5.0, 10.0, 30.0] {
            let found = classified(&acted(&[Stay(1005), Jump(degrees), Stay(500)], tracker));
            let case = std::format!("{degrees}° at {tracker:?}: {found:?}");
            assert_eq!(kinds(&found), [Rest, Saccade, Rest], "{case}");
            let (saccade, slack_us) = (found[1], 6_000 + 1_000_000 / rate + (noise * 2e4) as i64);
            assert!((saccade.start_us - 1_005_000).abs() <= slack_us, "{case}");
            assert!(
                (saccade.end_us - 1_005_000 - (jump_ms(degrees) * 1e3) as i64).abs() <= slack_us,
                "{case}"
            );
            let amplitude = f64::from(saccade.amplitude_mdeg) / 1e3;
            assert!((amplitude - degrees).abs() < 0.03 * degrees + 2.0 * noise, "{case}");
            let true_peak = core::f64::consts::FRAC_PI_2 * degrees / jump_ms(degrees) * 1e3;
            let ratio = f64::from(saccade.peak_mdeg_per_s) / 1e3 / true_peak;
            // A slow tracker's steps average the peak away.
            let least = if rate >= 250 {
                0.93
            } else if rate >= 60 {
                0.7
            } else {
                0.3
            };
            assert!((least..1.05 + noise).contains(&ratio), "{ratio} for {case}");
            assert!(
                degrees_between(found[2].to.unwrap(), saccade.to.unwrap())
                    < 0.1 + 0.03 * degrees + 2.0 * noise
            );
        }
    }
}

#[test]
fn pursuit_is_found_from_slow_to_fast_and_ends_when_its_target_stops() {
    for tracker in TRACKERS {
        for (speed, ms) in [(5.0, 4000), (10.0, 3000), (20.0, 1500), (30.0, 1200)] {
            let acts = [Stay(1000), Follow(ms, speed * ms as f64 / 1e3), Stay(3000)];
            let found = classified(&acted(&acts, tracker));
            let case = std::format!("{speed}°/s at {tracker:?}: {found:?}");
            assert!(share(&found, Pursuit, 1000, 1000 + ms) > 0.8, "{case}");
            assert!(share(&found, Rest, 0, 700) > 0.9, "{case}");
            assert!(share(&found, Rest, 1800 + ms, 3900 + ms) > 0.8, "{case}");
        }
    }
}

#[test]
fn a_pursuit_has_its_length_and_its_speed() {
    let found = classified(&acted(&[Follow(2000, 20.0)], (250, 0.02)));
    assert_eq!(kinds(&found), [Pursuit]);
    assert!(found[0].amplitude_mdeg.abs_diff(20_000) < 500, "{found:?}");
    assert!(found[0].peak_mdeg_per_s.abs_diff(10_000) < 500, "{found:?}");
}

#[test]
fn a_long_stare_is_one_fixation_however_noisy() {
    for tracker in TRACKERS {
        let found = classified(&acted(&[Stay(20_000)], tracker));
        assert!(
            share(&found, Rest, 0, 20_000) > 0.98 && found.len() <= 3,
            "{tracker:?}: {found:?}"
        );
    }
}

#[test]
fn an_error_that_wanders_as_a_cheap_trackers_does_is_not_pursuit() {
    let (mut samples, middle) =
        (acted(&[Stay(30_000)], (60, 0.6)), acted(&[Stay(1)], (60, 0.0))[0].point.unwrap());
    let mut error = Point::default();
    for point in samples.iter_mut().flat_map(|it| &mut it.point) {
        error =
            Point::new(error.x * 3 / 4 + point.x - middle.x, error.y * 3 / 4 + point.y - middle.y);
        *point = Point::new(middle.x + error.x, middle.y + error.y);
    }
    let found = classified(&samples);
    let share = share(&found, Pursuit, 0, 30_000);
    assert!(share < 0.1, "{share}");
}

#[test]
fn reading_is_not_pursuit_where_its_saccades_can_be_seen() {
    let line = [[Stay(230), Jump(2.0)]; 14].concat();
    let page = [&line[..], &[Stay(230), Jump(-28.0)]].concat().repeat(3);
    for tracker in TRACKERS.into_iter().filter(|&(rate, noise)| rate >= 60 && noise <= 0.2) {
        let found = classified(&acted(&page, tracker));
        assert!(share(&found, Pursuit, 0, 11_000) < 0.05, "{tracker:?}: {found:?}");
    }
}

#[test]
fn a_loss_is_a_blink_only_if_it_is_as_long_as_one() {
    for tracker @ (rate, _) in TRACKERS {
        for (ms, expected) in
            [(20, &[Rest][..]), (150, &[Rest, Blink, Rest]), (1500, &[Rest, Rest])]
        {
            let marked = acted(&[Stay(1000), Hide(ms), Stay(1000)], tracker);
            let missing: Vec<_> = marked.iter().copied().filter(|it| it.point.is_some()).collect();
            for found in [classified(&marked), classified(&missing)] {
                assert_eq!(kinds(&found), expected, "{ms} ms at {tracker:?}: {found:?}");
                for blink in found.iter().filter(|it| it.kind == Blink) {
                    assert!(blink.start_us <= 1_000_000 && blink.end_us >= 1_149_000, "{blink:?}");
                    assert!(blink.duration_us() <= 160_000 + 4_000_000 / rate, "{blink:?}");
                }
            }
        }
    }
}

#[test]
fn a_stream_may_start_or_end_in_a_blink_but_eyes_never_seen_did_not_blink() {
    let found = classified(&acted(&[Hide(200), Stay(500), Hide(200)], (100, 0.02)));
    assert_eq!(kinds(&found), [Blink, Rest, Blink]);
    assert_eq!((found[0].start_us, found[2].end_us), (0, 890_000));
    assert_eq!(
        kinds(&classified(&acted(&[Hide(2000), Stay(500), Hide(2000)], (100, 0.02)))),
        [Rest]
    );
    assert_eq!(classified(&acted(&[Hide(200)], (100, 0.02))), []);
}

#[test]
fn eyes_that_come_and_go_are_not_one_long_blink() {
    let glimpses = [&[Stay(500)], &[[Hide(200), Stay(20)]; 20].concat()[..], &[Stay(500)]].concat();
    assert_eq!(kinds(&classified(&acted(&glimpses, (100, 0.02)))), [Rest, Rest]);
    let dropouts = [&[Stay(2000), Hide(150)], &[[Stay(20), Hide(10)]; 100].concat()[..]].concat();
    let found = classified(&acted(&dropouts, (100, 0.02)));
    assert_eq!(kinds(&found), [Rest, Blink, Rest]);
    assert!(found[1].duration_us() < 500_000, "{found:?}");
}

#[test]
fn a_sample_that_is_dropped_in_a_saccade_makes_no_blink() {
    let mut samples = acted(&[Stay(1000), Jump(20.0), Stay(500)], (60, 0.1));
    samples[62].point = None;
    // Upright, as the lids' false movements are.
    samples.iter_mut().for_each(|it| it.point = it.point.map(|at| Point::new(at.y, at.x)));
    assert_eq!(kinds(&classified(&samples)), [Rest, Saccade, Rest]);
}

fn any_act() -> impl Strategy<Value = Act> {
    prop_oneof![
        (1..600i64).prop_map(Stay),
        (-15.0..15.0).prop_map(Jump),
        (1..600i64, -8.0..8.0).prop_map(|(ms, degrees)| Follow(ms, degrees)),
        (1..300i64).prop_map(Hide),
    ]
}

fn any_sample() -> impl Strategy<Value = (i64, Option<Point>)> {
    let step = prop_oneof![8 => 0..40_000i64, 1 => -200_000..1_200_000i64, 8 => 0..2_000i64];
    let place = || prop_oneof![4 => 0..Point::ONE, 4 => 0..5_000, 1 => any::<i32>()];
    (step, prop::option::weighted(0.9, (place(), place()).prop_map(|(x, y)| Point::new(x, y))))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_sample_has_its_last_kind_within_the_look_ahead(
        tracker in prop::sample::select(&TRACKERS[..]),
        acts in prop::collection::vec(any_act(), 2..10),
    ) {
        // No loss is so long that it turns out to be no blink.
        let acts: Vec<_> = acts.into_iter().flat_map(|act| [act, Stay(34)]).collect();
        let hidden = acts.iter().map(|act| if let Hide(ms) = act { *ms } else { 0 });
        prop_assume!(hidden.sum::<i64>() < 600);
        let samples = acted(&[&[Stay(100)], &acts[..]].concat(), tracker);
        let (whole, mut classifier, mut ended) = (classified(&samples), Classifier::new(Screen::DESK), 0);
        prop_assert!(whole.windows(2).all(|pair| pair[0].end_us < pair[1].start_us));
        for &sample in &samples {
            ended += classifier.push(sample).count();
            let settled_us = sample.time_us - i64::from(Classifier::LOOK_AHEAD_US);
            let begun = whole.iter().filter(|it| it.start_us <= settled_us).count();
            let current = classifier.current();
            prop_assert!(ended + usize::from(current.is_some()) >= begun);
            if let Some(current) = current {
                let last = whole[ended];
                prop_assert_eq!((current.kind, current.start_us), (last.kind, last.start_us));
                prop_assert!(current.end_us <= last.end_us);
            }
        }
    }

    #[test]
    fn any_samples_give_events_in_order(
        origin in prop_oneof![Just(0), Just(i64::MIN), Just(i64::MAX - (1 << 30)), Just(u32::MAX.into())],
        steps in prop::collection::vec(any_sample(), 0..600),
        wide: bool,
    ) {
        let screen = if wide { Screen::new([1, 1], [10, 10], 1).unwrap() } else { Screen::DESK };
        let (mut classifier, mut time_us, mut found) = (Classifier::new(screen), origin, Vec::new());
        for &(step, point) in &steps {
            time_us = time_us.saturating_add(step);
            found.extend(classifier.push(Sample::new(time_us, point)));
        }
        found.extend(classifier.flush());
        prop_assert!(classifier.current().is_none());
        prop_assert!(found.iter().all(|it| it.start_us <= it.end_us));
        if steps.iter().all(|&(step, _)| step >= 0) {
            prop_assert!(found.windows(2).all(|pair| pair[0].end_us <= pair[1].start_us));
        }
    }
}

#[test]
fn a_jump_that_takes_no_time_is_one_saccade() {
    for step_us in [500, 1_000, 2_000, 8_000] {
        let (mut classifier, mut found) = (Classifier::new(Screen::DESK), std::vec::Vec::new());
        for time_us in (0..1_000_000).step_by(step_us) {
            let point = Point::from_fractions(if time_us < 500_000 { 0.2 } else { 0.7 }, 0.5);
            found.extend(classifier.push(Sample::new(time_us, point)).map(|it| it.kind));
        }
        found.extend(classifier.flush().map(|it| it.kind));
        assert_eq!(found, [Rest, Saccade, Rest], "{step_us} µs");
    }
}
