//! Correcting the times of a trace's rows: their order, and their jitter.

use super::frame::Raw;
use crate::quantile;

/// Too few rows to tell a tick by.
const MIN_ROWS: usize = 30;
/// How fast the estimate of a clock's lateness follows a drift.
const DRIFT_GAIN: f64 = 0.2;

/// Sorts rows by time, unless the clock was restarted: then the file's order holds, with a break
/// at each restart. Returns whether two recordings are mixed beyond sorting out.
pub(super) fn put_in_order(rows: &mut Vec<Raw>) -> bool {
    let is_doubled = |rows: &[Raw]| {
        let clash = |pair: &&[Raw]| {
            let moved = (0..3).any(|axis| (pair[0].place[axis] - pair[1].place[axis]).abs() > 0.0);
            pair[0].time_us == pair[1].time_us && moved
        };
        rows.windows(2).filter(clash).count() * 10 > rows.len()
    };
    let restarts = rows.windows(2).filter(|pair| pair[1].time_us < pair[0].time_us).count();
    if restarts > 0 {
        let mut sorted = rows.clone();
        sorted.sort_by_key(|row| row.time_us);
        // Sorting two runs together makes the path leap to and fro between them.
        if restarts * 20 > rows.len() || path_length(&sorted) <= 1.5 * path_length(rows) {
            *rows = sorted;
        }
    }
    is_doubled(rows)
}

fn path_length(rows: &[Raw]) -> f64 {
    let moves = rows
        .windows(2)
        .flat_map(|pair| [0, 1, 2].map(|axis| pair[1].place[axis] - pair[0].place[axis]));
    moves.filter(|length| length.is_finite()).map(f64::abs).sum()
}

/// A game that moves by a fixed tick may stamp its rows with the wall clock, whose jitter would
/// read as changes of speed. If even ticks explain the movement better than the stamps do, the rows
/// are put on them. Returns how far the stamps strayed, in microseconds.
pub(super) fn even_out(rows: &mut [Raw]) -> Option<f64> {
    let tick_us = tick_us(rows)?;
    let (mut evened, mut strays) = (rows.to_vec(), Vec::with_capacity(rows.len()));
    let (mut ticks, mut lateness_us) = (0.0, 0.0);
    for (index, row) in evened.iter_mut().enumerate().skip(1) {
        let stamp_us = row.time_us as f64 - rows[0].time_us as f64;
        let passed = ((stamp_us - lateness_us) / tick_us - ticks).round();
        // No tick has two rows, but a repeated row and a restarted clock stay what they are.
        ticks += if row.time_us > rows[index - 1].time_us { passed.max(1.0) } else { passed };
        let stray_us = stamp_us - lateness_us - ticks * tick_us;
        lateness_us += DRIFT_GAIN * stray_us;
        strays.push(stray_us.abs());
        row.time_us = rows[0].time_us.saturating_add((ticks * tick_us).round() as i64);
    }
    let jitter_us = quantile(strays, 0.9).filter(|&stray_us| stray_us > 0.005 * tick_us)?;
    (roughness(&evened) < roughness(rows)).then(|| {
        rows.copy_from_slice(&evened);
        jitter_us
    })
}

/// The time between rows, if nine in ten keep to it, or to a multiple where rows are missing.
pub(super) fn even_tick_us(rows: &[Raw]) -> Option<f64> {
    let tick_us = tick_us(rows)?;
    let ticks =
        rows.windows(2).map(|two| (two[1].time_us as f64 - two[0].time_us as f64) / tick_us);
    (quantile(ticks.map(|ticks| (ticks - ticks.round()).abs()), 0.9)? < 0.03).then_some(tick_us)
}

/// The mean of the usual gaps, as a whole number of hertz if it is near one.
fn tick_us(rows: &[Raw]) -> Option<f64> {
    let gaps = rows.windows(2).map(|pair| pair[1].time_us as f64 - pair[0].time_us as f64);
    let median = quantile(gaps.clone().filter(|&gap| gap > 0.0), 0.5)?;
    let usual: Vec<f64> = gaps.filter(|gap| (gap - median).abs() < 0.75 * median).collect();
    let hertz = 1e6 * usual.len() as f64 / usual.iter().sum::<f64>();
    let is_whole = (hertz - hertz.round()).abs() < 0.02 * hertz;
    (usual.len() >= MIN_ROWS).then(|| 1e6 / if is_whole { hertz.round() } else { hertz })
}

/// How much the speed changes from row to row. No one change counts for more than 1.
fn roughness(rows: &[Raw]) -> f64 {
    let speed = |from: &Raw, to: &Raw| {
        let moves = (0..3).map(|axis| to.place[axis] - from.place[axis]);
        let length = moves.filter(|by| by.is_finite()).map(|by| by * by).sum::<f64>().sqrt();
        length / (to.time_us as f64 - from.time_us as f64).abs().max(1.0)
    };
    let changes = rows.windows(3).map(|three| {
        let (before, after) = (speed(&three[0], &three[1]), speed(&three[1], &three[2]));
        (after - before).abs() / (after + before)
    });
    changes.filter(|change| change.is_finite()).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::test_support::seeded;

    /// A run at one speed, at the first time of each pair and stamped with the second.
    fn run(times: impl Iterator<Item = (i64, i64)>) -> Vec<Raw> {
        let row =
            |(at, time_us)| Raw { time_us, place: [at as f64, 0.0, 0.0], yaw: 0.0, context: 0 };
        times.map(row).collect()
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn late_stamps_are_evened_out_and_frames_that_really_vary_are_kept(
            delays in prop::collection::vec(0..30_000_i64, 100),
        ) {
            let ticks = (0..100).filter(|tick| tick % 40 != 39);
            let times = ticks.map(|tick| tick * 100_000).zip(delays);
            let mut stamped = run(times.clone().map(|(at, delay)| (at, at + delay)));
            prop_assert!(even_out(&mut stamped) > Some(5_000.0));
            let start_us = stamped[0].time_us;
            prop_assert!(stamped.iter().all(|row| (row.time_us - start_us) as f64 == row.place[0]));
            prop_assert_eq!(even_out(&mut stamped), None);
            prop_assert_eq!(even_out(&mut run(times.map(|(at, delay)| (at + delay, at + delay)))), None);
        }

        #[test]
        fn any_times_are_survived(times in prop::collection::vec(any::<i64>(), 0..80)) {
            let mut rows = run((0..).zip(times));
            put_in_order(&mut rows);
            prop_assert!(even_out(&mut rows).is_none_or(f64::is_finite));
        }
    }
}
