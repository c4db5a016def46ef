//! Summaries of one sample.

use super::Estimate;
use super::tails::student95;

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

/// The mean, with Student's interval where there are two values or more.
pub fn mean_interval(values: &[f64]) -> Option<Estimate> {
    let n = values.len() as f64;
    (n > 0.0).then(|| match standard_deviation(values) {
        Some(deviation) => {
            Estimate::around(mean(values), student95(n - 1.0) * deviation / n.sqrt())
        }
        None => Estimate { value: mean(values), ci95: None },
    })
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
