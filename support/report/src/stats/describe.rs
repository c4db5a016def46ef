//! Summaries of one sample.

use super::Estimate;
use super::tails::student95;

/// Bounds that leave every interval as it is.
pub const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The mean, or NaN for no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Two passes, since one loses its digits on values that are large and close together.
pub(super) fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() as f64 - 1.0)
}

/// The sample standard deviation, given two values or more.
pub fn standard_deviation(values: &[f64]) -> Option<f64> {
    (values.len() > 1).then(|| variance(values).sqrt())
}

/// The mean, with Student's interval cut to the `bounds` that a value must lie in. Values that do
/// not vary give no interval, since one of no width would claim certainty.
pub fn mean_interval(values: &[f64], bounds: [f64; 2]) -> Option<Estimate> {
    let (first, n) = (values.first()?, values.len() as f64);
    let varies = values.iter().any(|value| (value - first).abs() > 1e-12 * first.abs());
    let value = mean(values);
    let ci95 = varies.then(|| {
        let margin = student95(n - 1.0) * (variance(values) / n).sqrt();
        [(value - margin).max(bounds[0]), (value + margin).min(bounds[1])]
    });
    Some(Estimate { value, ci95 })
}

pub fn median(values: &[f64]) -> Option<f64> {
    let values = sorted(values.to_vec());
    let middle = values.len() / 2;
    values.get(middle).map(|upper| (values[(values.len() - 1) / 2] + upper) / 2.0)
}

pub(super) fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

/// Ranks from 1. Tied values share the mean of theirs.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    Ranks::of(values).doubled.into_iter().map(|doubled| doubled as f64 / 2.0).collect()
}

/// Ranks from 1, doubled so that the shared rank of tied values is whole.
pub(super) struct Ranks {
    pub doubled: Vec<usize>,
    /// The sum of t³ − t over each run of t tied values.
    pub ties: f64,
}

impl Ranks {
    pub fn of(values: &[f64]) -> Self {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        let mut ranks = Self { doubled: vec![0; values.len()], ties: 0.0 };
        let mut below = 0;
        for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
            for &at in tied {
                ranks.doubled[at] = 2 * below + tied.len() + 1;
            }
            ranks.ties += (tied.len() as f64).powi(3) - tied.len() as f64;
            below += tied.len();
        }
        ranks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_claims_neither_certainty_nor_the_impossible() {
        let interval = |values: &[f64], bounds| mean_interval(values, bounds).map(|it| it.ci95);
        assert_eq!(interval(&[], UNBOUNDED), None);
        assert_eq!(interval(&[1.0], UNBOUNDED), Some(None));
        assert_eq!(interval(&[0.1; 7], UNBOUNDED), Some(None));
        assert_eq!(interval(&[-1.0, 1.0], [-1.0, 1.0]), Some(Some([-1.0, 1.0])));
        let [_, high] = interval(&[-1.0, 1.0], UNBOUNDED).unwrap().unwrap();
        assert!((high - 12.7062047).abs() < 1e-6);
    }
}
