//! Turns a tracker's times into times that always rise, counted from the opening of the source.
//!
//! A tracker's own intervals are better than times of arrival, which bunch. But its clock may
//! repeat, step back, reset, or never run; then the time of arrival is used to bridge the fault.

/// No tracker is this fast, so a smaller step is a clock that stands still.
const MIN_STEP_US: i64 = 50;
/// How much longer than the wait for it a step may be, since buffers hold samples back.
const MAX_BUFFERED_US: i64 = 5_000_000;
/// A tracker's clock that is further than this from ours has been reset.
const MAX_DRIFT_US: i64 = 100_000;

#[derive(Default)]
pub struct Clock {
    time: i64,
    arrival: i64,
    /// The tracker's last time, and what is added to its times.
    anchor: Option<(i64, i64)>,
}

impl Clock {
    /// The next sample comes over a new connection.
    pub fn restart(&mut self) {
        self.anchor = None;
    }

    pub fn stamp(&mut self, device: Option<i64>, arrival: i64) -> i64 {
        let waited = (arrival - self.arrival).max(0);
        self.arrival += waited;
        // Far beyond any real clock, and small enough that nothing below overflows.
        let device = device.filter(|time| time.unsigned_abs() < 1 << 60);
        let mut time = self.time + waited;
        let mut offset = None;
        if let (Some(now), Some((before, known))) = (device, self.anchor) {
            let (step, own) = (now - before, now + known);
            if (MIN_STEP_US..=waited + MAX_BUFFERED_US).contains(&step) {
                // Half steps let the tracker's clock catch up after it has stepped back.
                time = own.max(self.time + step / 2);
            }
            offset = ((own - time).abs() <= MAX_DRIFT_US).then_some(known);
        }
        self.time = time.max(self.time + 1);
        self.anchor = device.map(|now| (now, offset.unwrap_or(self.time - now)));
        self.time
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn stamps(device: &[i64], arrivals_apart: i64) -> Vec<i64> {
        let mut clock = Clock::default();
        let stamp = |(&time, n)| clock.stamp(Some(time), 1000 + n * arrivals_apart) - 1000;
        device.iter().zip(0..).map(stamp).collect()
    }

    #[test]
    fn the_trackers_intervals_are_kept_when_samples_come_in_a_bunch() {
        assert_eq!(stamps(&[70_000, 73_333, 76_667, 976_667], 0), [0, 3333, 6667, 906_667]);
    }

    #[test]
    fn repeats_and_small_steps_back_leave_no_lasting_error() {
        assert_eq!(stamps(&[0, 0, 1000, 1000, 2000], 500), [0, 500, 1000, 1500, 2000]);
        assert_eq!(stamps(&[0, 1000, 900, 3000, 4000], 1000), [0, 1000, 2000, 3050, 4000]);
    }

    #[test]
    fn a_reset_a_leap_and_a_stopped_clock_are_bridged() {
        let hour = 3_600_000_000;
        assert_eq!(stamps(&[hour, 0, 990, 2 * hour], 1000), [0, 1000, 1990, 2990]);
        assert_eq!(stamps(&[7, 7, 7, 8], 60_000), [0, 60_000, 120_000, 180_000]);
    }

    proptest! {
        #![proptest_config(crate::test_support::seeded(128))]

        #[test]
        fn times_always_rise(
            device in prop::collection::vec(prop_oneof![any::<i64>(), 0..9_000_000_i64], 0..40),
            apart in 0..20_000_i64,
        ) {
            prop_assert!(stamps(&device, apart).is_sorted_by(|a, b| a < b));
        }
    }
}
