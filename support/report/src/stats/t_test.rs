//! Student's and Welch's t-tests.

use super::tails::{Z95, student95};
use super::{Estimate, Mean, Tails, Untestable, mean, require};

/// Whether two groups are taken to vary equally (Student) or not (Welch).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variances {
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TTest {
    pub t: f64,
    pub df: f64,
    pub p: Tails,
    /// The mean, or the difference of the means.
    pub difference: Estimate,
    /// The difference in standard deviations, less its small-sample bias. Its interval is the
    /// normal approximation. With one degree of freedom the bias has no bound, so there is none.
    pub hedges_g: Option<Estimate>,
}

/// Tests whether the mean is zero. For paired samples, give their differences.
pub fn one_sample_t(values: &[f64]) -> Result<TTest, Untestable> {
    require(values, 2)?;
    let n = values.len() as f64;
    let deviation = Mean::of(values).variance().sqrt();
    finish(mean(values), deviation / n.sqrt(), n - 1.0, deviation, n - 1.0, mean(values).abs())
}

/// Tests whether two independent groups have the same mean.
pub fn two_sample_t(x: &[f64], y: &[f64], variances: Variances) -> Result<TTest, Untestable> {
    require(x, 2)?;
    require(y, 2)?;
    let (nx, ny) = (x.len() as f64, y.len() as f64);
    let (vx, vy) = (Mean::of(x).variance(), Mean::of(y).variance());
    let pooled_df = nx + ny - 2.0;
    let pooled = ((nx - 1.0) * vx + (ny - 1.0) * vy) / pooled_df;
    let (error, df) = match variances {
        Variances::Equal => ((pooled / nx + pooled / ny).sqrt(), pooled_df),
        Variances::Unequal => {
            let total = vx / nx + vy / ny;
            let share = vx / nx / total;
            (total.sqrt(), 1.0 / (share.powi(2) / (nx - 1.0) + (1.0 - share).powi(2) / (ny - 1.0)))
        }
    };
    let size = mean(x).abs().max(mean(y).abs());
    finish(mean(x) - mean(y), error, df, pooled.sqrt(), pooled_df, size)
}

/// An `error` that is tiny beside the `size` of the values is rounding, not variation.
fn finish(
    difference: f64,
    error: f64,
    df: f64,
    deviation: f64,
    deviation_df: f64,
    size: f64,
) -> Result<TTest, Untestable> {
    if error <= 10.0 * f64::EPSILON * size {
        return Err(Untestable::Constant);
    }
    let t = difference / error;
    let unbiased = 1.0 - 3.0 / (4.0 * deviation_df - 1.0);
    let d = difference / deviation;
    let d_error = ((error / deviation).powi(2) + d * d / (2.0 * deviation_df)).sqrt();
    Ok(TTest {
        t,
        df,
        p: Tails::student(t, df),
        difference: Estimate::around(difference, student95(df) * error),
        hedges_g: (deviation_df > 1.0)
            .then(|| Estimate::around(unbiased * d, unbiased * Z95 * d_error)),
    })
}
