//! The same samples, stamped as real clocks and lines stamp them.

use proptest::prelude::*;

use super::*;
use crate::test_support::seeded;

#[derive(Clone, Copy, Debug)]
enum Delivery {
    /// A clock that ticks this seldom.
    Clock(i64),
    /// Two at a time, this far apart.
    Pairs(i64),
    /// All that waited, this often and this far apart.
    Bursts(i64, i64),
    /// The same, after waits of any length up to this.
    RaggedBursts(i64),
    /// One at a time, but for a stall this long every second or so.
    Stalls(i64),
}

impl Delivery {
    fn stamp(self, samples: &[Sample], phase_us: i64) -> Vec<Sample> {
        let (mut due, mut in_burst) = (phase_us % 20_000, 0);
        let restamped = samples.iter().enumerate().map(|(index, sample)| {
            let time = sample.time_us + phase_us;
            let mut in_bursts = |wait: &dyn Fn(i64) -> i64, apart: i64| {
                in_burst += 1;
                while due < sample.time_us {
                    (due, in_burst) = (due + wait(due), 0);
                }
                due + in_burst * apart
            };
            let stamp = match self {
                Self::Clock(tick) => time / tick * tick,
                Self::Pairs(apart) => samples[index & !1].time_us + apart * (index as i64 & 1),
                Self::Bursts(every, apart) => in_bursts(&|_| every, apart),
                Self::RaggedBursts(most) => in_bursts(&|due| 1 + (due * 7919 + 104_729) % most, 0),
                Self::Stalls(length) if time % 1_100_000 < length => {
                    time - time % 1_100_000 + length
                }
                Self::Stalls(_) => time,
            };
            Sample::new(stamp, sample.point)
        });
        restamped.collect()
    }
}

fn any_delivery() -> impl Strategy<Value = Delivery> {
    prop_oneof![
        prop::sample::select(&[10_000, 15_625][..]).prop_map(Delivery::Clock),
        prop::sample::select(&[0, 100][..]).prop_map(Delivery::Pairs),
        (5_000..=100_000i64, 0..100i64).prop_map(|(every, apart)| Delivery::Bursts(every, apart)),
        (20_000..=100_000i64).prop_map(Delivery::RaggedBursts),
        (20_000..=100_000i64).prop_map(Delivery::Stalls),
    ]
}

fn total_us(fixations: &[Fixation]) -> i64 {
    fixations.iter().map(Fixation::duration_us).sum()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn bunched_stamps_give_the_fixations_of_even_ones(
        rate in prop::sample::select(&[30, 60, 90, 120, 150, 250, 300, 500, 1000, 2000][..]),
        method in prop::sample::select(&METHODS[..]),
        delivery in any_delivery(),
        phase_us in 0..1_000_000i64,
        blinks: bool,
        noisy: bool,
    ) {
        let noise_deg = if noisy && method == Method::Adaptive { 0.2 } else { 0.02 };
        let samples = viewing(Viewer::new(rate, noise_deg, blinks), 8);
        let settings = Settings { method, ..Settings::DEFAULT };
        let bunched = fixations(delivery.stamp(&samples, phase_us), settings);
        let even = fixations(samples, settings);

        prop_assert!(bunched.len().abs_diff(even.len()) <= 2, "{} for {}", bunched.len(), even.len());
        let (time, even_time) = (total_us(&bunched), total_us(&even));
        // An edge is only ever known to a sample.
        let slack = even_time / 20 + even.len() as i64 * 1_000_000 / rate;
        prop_assert!((time - even_time).abs() < slack, "{time} µs for {even_time}");
        for found in &bunched {
            prop_assert!(even.iter().any(|one| degrees_between(one.centre, found.centre) < 0.5));
        }
    }
}

#[test]
fn a_blink_whose_samples_are_missing_still_ends_a_fixation_among_bursts() {
    let here = Some(at(0.5, 0.5));
    let samples: Vec<_> = still(0, 1000, here).chain(still(1130, 2000, here)).collect();
    for delivery in [Delivery::Clock(15_625), Delivery::Bursts(30_000, 0)] {
        assert_eq!(fixations(delivery.stamp(&samples, 0), Settings::DEFAULT).len(), 2);
    }
}

#[test]
fn a_sample_that_is_passed_on_twice_does_not_hide_the_noise() {
    let samples = viewing(Viewer::new(60, 0.3, false), 20);
    let twice = samples.iter().flat_map(|&sample| [sample; 2]);
    let found = fixations(twice, Settings::DEFAULT).len();
    assert!((48..=55).contains(&found), "{found} of 50 looks");
}

#[test]
fn a_clock_of_whole_milliseconds_keeps_its_stamps_at_2000_hz() {
    let samples = Delivery::Clock(1_000).stamp(&viewing(Viewer::new(2000, 0.02, true), 4), 0);
    let found = fixations(samples, Settings::DEFAULT);
    assert!(found.len() >= 10);
    assert!(found.iter().all(|one| one.start_us % 1_000 == 0 && one.end_us % 1_000 == 0));
}
