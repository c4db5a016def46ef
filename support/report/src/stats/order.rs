//! What depends only on the order of some values: their median and their ranks.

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
