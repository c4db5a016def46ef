use proptest::prelude::*;

use super::viewer::{LOOK_US, SACCADE_US};
use super::*;
use crate::test_support::seeded;

const RATES: [i64; 11] = [30, 50, 60, 90, 120, 250, 300, 600, 1000, 1200, 2000];

fn spans_ms(fixations: &[Fixation]) -> Vec<(i64, i64)> {
    fixations.iter().map(|found| (found.start_us / 1000, found.end_us / 1000)).collect()
}

fn assert_finds_each_look(rate: i64, noise_deg: f64, method: Method) {
    let found = fixations(
        viewing(Viewer::new(rate, noise_deg, false), 4),
        Settings { method, ..Settings::DEFAULT },
    );
    let case = std::format!("{method:?} at {rate} Hz and {noise_deg}°: {:?}", spans_ms(&found));
    assert_eq!(found.len(), 10, "{case}");
    let step = 1_000_000 / rate;
    for (look, fixation) in (0..).zip(found) {
        let ([x, y], start) = (Viewer::target(look), look * LOOK_US);
        assert!(degrees_between(fixation.centre, at(x, y)) < 0.1 + noise_deg, "{case}");
        assert!((-10_000..80_000 + 2 * step).contains(&(fixation.start_us - start)), "{case}");
        assert!(
            (fixation.end_us - (start + LOOK_US - SACCADE_US)).abs() < 20_000 + 2 * step,
            "{case}"
        );
    }
}

#[test]
fn the_same_movement_gives_the_same_fixations_at_every_rate() {
    for rate in RATES {
        METHODS.into_iter().for_each(|method| assert_finds_each_look(rate, 0.02, method));
        [0.0, 0.2]
            .into_iter()
            .for_each(|noise| assert_finds_each_look(rate, noise, Method::Adaptive));
    }
}

#[test]
fn nine_looks_in_ten_survive_half_a_degree_of_noise_at_every_rate() {
    for rate in RATES {
        let found = fixations(viewing(Viewer::new(rate, 0.5, false), 40), Settings::DEFAULT);
        let is_whole = |fixation: &&Fixation| {
            let [x, y] = Viewer::target(fixation.start_us.midpoint(fixation.end_us) / LOOK_US);
            (190_000..LOOK_US).contains(&fixation.duration_us())
                && degrees_between(fixation.centre, at(x, y)) < 0.6
        };
        let whole = found.iter().filter(is_whole).count();
        assert!(whole >= 90 && found.len() <= 110, "{rate} Hz: {whole} of {}", found.len());
    }
}

#[test]
fn a_saccade_of_half_a_degree_is_seen_in_clean_data() {
    let degree = 1.0 / Screen::DESK.size_deg().0;
    let place = |ms: i64| at(0.5 + (ms - 300).clamp(0, 10) as f64 * 0.055 * degree, 0.5);
    let samples = (0..600).step_by(2).map(|ms| Sample::seen(ms * 1000, place(ms)));
    let found = spans_ms(&fixations(samples, Settings::DEFAULT));
    assert!(matches!(found[..], [(0, 294..=304), (310..=340, 598)]), "{found:?}");
}

#[test]
fn every_label_is_final_within_100_ms() {
    for (rate, noise) in RATES.into_iter().flat_map(|rate| [(rate, 0.03), (rate, 0.5)]) {
        let samples = viewing(Viewer::new(rate, noise, true), 8);
        let after =
            |time_us| samples.iter().map(|sample| sample.time_us).find(|&next| next > time_us);
        let mut reported_to = 0;
        for (now, event) in events(samples.clone(), Settings::DEFAULT) {
            // The oldest sample whose label this event is the first to tell.
            let oldest = match event {
                Event::Start(fixation) => Some(fixation.start_us),
                _ => after(reported_to),
            };
            reported_to = event.fixation().end_us;
            assert!(
                now - oldest.unwrap_or(now) <= 100_000,
                "{rate} Hz, {noise}°: {event:?} at {now}"
            );
        }
    }
}

#[test]
fn the_noise_and_the_rate_are_measured() {
    let mut detector = Detector::new(Screen::DESK, Settings::DEFAULT);
    viewing(Viewer::new(120, 0.3, true), 5)
        .into_iter()
        .for_each(|sample| detector.push(sample).for_each(drop));
    assert!((260..400).contains(&detector.noise_mdeg()), "{}", detector.noise_mdeg());
    assert!((8_200..8_450).contains(&detector.interval_us().unwrap()));
}

#[test]
fn a_short_loss_is_bridged_whether_its_samples_are_marked_or_missing() {
    let here = Some(at(0.5, 0.5));
    for method in METHODS {
        let settings = Settings { method, ..Settings::DEFAULT };
        let around = |back_ms, marked: bool, point| {
            let loss = still(310, back_ms - 10, None).filter(move |_| marked);
            still(0, 300, here).chain(loss).chain(still(back_ms, 800, point))
        };
        for marked in [true, false] {
            assert_eq!(spans_ms(&fixations(around(360, marked, here), settings)), [(0, 800)]);
            assert_eq!(fixations(around(420, marked, here), settings).len(), 2);
            assert_eq!(fixations(around(360, marked, Some(at(0.7, 0.5))), settings).len(), 2);
            let patient = Settings { max_gap_us: 200_000, ..settings };
            assert_eq!(spans_ms(&fixations(around(420, marked, here), patient)), [(0, 800)]);
            assert_eq!(
                fixations(around(320, marked, here), Settings { max_gap_us: 0, ..settings }).len(),
                2
            );
        }
    }
}

#[test]
fn blinks_at_both_ends_leave_one_exact_fixation() {
    let samples = still(0, 190, None)
        .chain(still(200, 600, Some(at(0.25, 0.75))))
        .chain(still(610, 900, None));
    let [fixation] = fixations(samples, Settings::DEFAULT)[..] else { panic!("not one fixation") };
    assert_eq!((fixation.start_us, fixation.end_us), (220_000, 600_000));
    assert!(degrees_between(fixation.centre, at(0.25, 0.75)) < 0.001);
}

#[test]
fn a_minimum_longer_than_the_look_ahead_is_kept() {
    let samples = still(0, 300, Some(at(0.2, 0.2))).chain(still(310, 2500, Some(at(0.6, 0.6))));
    for method in METHODS {
        let found = fixations(
            samples.clone(),
            Settings { method, min_duration_us: 1_500_000, ..Settings::DEFAULT },
        );
        assert!(matches!(spans_ms(&found)[..], [(310..=400, 2500)]), "{method:?} {found:?}");
    }
}

#[test]
fn faults_of_the_clock_are_counted_and_survived() {
    let here = Some(at(0.5, 0.5));
    let hour = 3_600_000;
    let samples = still(hour, hour + 200, here)
        .chain(still(hour + 200, hour + 300, here))
        .chain(still(hour + 295, hour + 505, here))
        .chain(still(0, 300, here));
    let mut detector = Detector::new(Screen::DESK, Settings::DEFAULT);
    samples.clone().for_each(|sample| drop(detector.push(sample)));
    assert_eq!((detector.counts().repeated_times, detector.counts().backward_times), (1, 2));
    assert_eq!(spans_ms(&fixations(samples, Settings::DEFAULT)), [(hour, hour + 505), (0, 300)]);
}

#[test]
fn the_origin_of_time_does_not_matter() {
    let samples = viewing(Viewer::new(300, 0.1, true), 4);
    let durations = |origin: i64| {
        let shifted =
            samples.iter().map(|sample| Sample::new(sample.time_us + origin, sample.point));
        let found = fixations(shifted, Settings::DEFAULT);
        found
            .iter()
            .map(|found| (found.start_us - origin, found.end_us - origin, found.centre))
            .collect::<Vec<_>>()
    };
    for origin in [-2_000_000, (1 << 32) - 1_000_000, 1_700_000_000_000_000] {
        assert_eq!(durations(origin), durations(0));
    }
}

#[test]
fn the_state_is_small() {
    assert!(size_of::<Detector>() <= 2_304, "{}", size_of::<Detector>());
    assert_eq!(size_of::<Region>(), 32);
}

fn any_settings() -> impl Strategy<Value = Settings> {
    let number = || prop_oneof![Just(0), 0..200_000u32, any::<u32>()];
    let filter = prop_oneof![
        2 => Just(Filter::None),
        1 => (number(), number()).prop_map(|(min_cutoff_mhz, beta_mhz)| Filter::OneEuro { min_cutoff_mhz, beta_mhz }),
    ];
    let times = prop_oneof![Just([60_000, 70_000, 100_000]), [number(), number(), number()]];
    (prop::sample::select(&METHODS[..]), filter, times, number()).prop_map(
        |(method, filter, times, threshold)| {
            let [min_duration_us, max_gap_us, look_ahead_us] = times;
            let (velocity_mdeg_per_s, dispersion_mdeg) = (threshold, threshold);
            Settings {
                method,
                filter,
                min_duration_us,
                max_gap_us,
                look_ahead_us,
                velocity_mdeg_per_s,
                dispersion_mdeg,
            }
        },
    )
}

/// Runs of samples, each with its own rate, place and noise, some of them absurd.
fn any_samples() -> impl Strategy<Value = Vec<Sample>> {
    let step = prop_oneof![8 => 0..40_000i64, 4 => 0..2_000i64, 1 => Just(0), 1 => -200_000..9_000_000i64, 1 => any::<i64>()];
    let place = prop_oneof![4 => 0..Point::ONE, 1 => any::<i32>()];
    let noise = prop_oneof![0..9_000i32, any::<i32>()];
    prop::collection::vec((1..200usize, step, prop::option::of(place), noise), 1..12).prop_map(
        |runs: Vec<(usize, i64, Option<i32>, i32)>| {
            let (mut time_us, mut samples) = (0i64, Vec::new());
            for (count, step, place, noise) in runs {
                for index in 0..count as i32 {
                    time_us = time_us.wrapping_add(step);
                    let x =
                        place.map(|place: i32| place.wrapping_add(noise.wrapping_mul(index % 3)));
                    samples.push(Sample::new(time_us, x.map(|x| Point::new(x, x))));
                }
            }
            samples
        },
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_input_gives_well_formed_events(samples in any_samples(), settings in any_settings()) {
        let mut open: Option<Fixation> = None;
        for (_, event) in events(samples, settings) {
            let fixation = event.fixation();
            prop_assert!(fixation.duration_us() >= i64::from(settings.min_duration()));
            prop_assert_eq!(open.is_none(), matches!(event, Event::Start(_)));
            prop_assert!(open.is_none_or(|so_far| so_far.start_us == fixation.start_us && so_far.end_us <= fixation.end_us));
            open = event.ended().is_none().then_some(fixation);
        }
        prop_assert_eq!(open, None);
    }

    #[test]
    fn no_screen_and_no_unread_events_cause_a_panic(
        samples in any_samples(),
        settings in any_settings(),
        size_mm in prop::sample::select(&[[10, 10], [10_000, 10], [10_000, 10_000]][..]),
        tolerance: u32,
    ) {
        let screen = Screen::new([1, 1], size_mm, 1_000).unwrap();
        let (mut detector, mut dwell) = (Detector::new(screen, settings), Dwell::new(screen, tolerance));
        let mut regions = [i32::MIN, 0].map(|min| Region::new(min as u32, Rect::new(Point::new(min, min), Point::new(9, i32::MAX))));
        for (index, &sample) in samples.iter().enumerate() {
            for event in detector.push(sample).take(index % 400 / 200) {
                dwell.update(event, &mut regions);
            }
        }
        prop_assert_eq!(detector.counts().samples, samples.len() as u64);
    }
}
