//! Means, intervals and statistical tests. The tests give the values that R gives.
//!
//! Distributions come from `statrs`. The exact tests are written here, because the crates that
//! have them go wrong with ties or stop at 2 × 2 tables.

mod binomial;
mod correspondence;
mod counts;
mod crossed;
mod eigen;
mod fisher;
mod mean;
mod normality;
mod order;
mod pearson;
mod ranks;
mod t_test;
mod tails;

pub use binomial::{Binomial, binomial, percent, wilson};
pub use correspondence::multiple_correspondence;
pub use correspondence::{Correspondence, MultipleCorrespondence, correspondence};
pub use counts::{ChiSquare, Yates, chi_square, chi_square_fit};
pub use crossed::{Crossed, Factor, Observation, crossed_mean, unanimity};
pub use eigen::{Axis, principal_axes, symmetric_eigen};
pub use fisher::{Fisher, fisher, fisher_2x2};
pub use mean::{Mean, UNBOUNDED, mean, standard_deviation};
pub use normality::shapiro_wilk;
pub use order::{median, ranks};
pub use pearson::{Pearson, pearson, pearson_of};
pub use ranks::{KruskalWallis, Wilcoxon, Zeros, kruskal_wallis, rank_sum, signed_rank};
pub use t_test::{TTest, Variances, one_sample_t, two_sample_t};
pub use tails::{Tails, chi_square_tail};

/// A value with its 95% confidence interval, where there is one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub ci95: Option<[f64; 2]>,
}

impl Estimate {
    /// Half the width of the interval.
    pub fn margin(&self) -> Option<f64> {
        self.ci95.map(|[low, high]| (high - low) / 2.0)
    }

    /// The same, with its interval cut to these bounds.
    pub fn within(self, [low, high]: [f64; 2]) -> Self {
        Self { ci95: self.ci95.map(|ends| ends.map(|end| end.clamp(low, high))), ..self }
    }

    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, ci95: Some([value - margin, value + margin]) }
    }
}

/// Why a test says nothing about some data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Untestable {
    #[error("there are too few values")]
    TooFew,
    #[error("the values do not vary")]
    Constant,
    #[error("a side rests on one clip, map or session, which cannot show how others would differ")]
    OneCluster,
    #[error("a value is out of range, or the rows differ in length")]
    Malformed,
}

/// Refuses fewer than `least` values, and any whose square would not be a number.
fn require(values: &[f64], least: usize) -> Result<(), Untestable> {
    if values.len() < least {
        return Err(Untestable::TooFew);
    }
    if values.iter().all(|value| value.abs() < 1e100) { Ok(()) } else { Err(Untestable::Malformed) }
}
