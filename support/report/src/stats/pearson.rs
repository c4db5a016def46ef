//! Pearson's correlation.

use super::tails::Z95;
use super::{Estimate, Mean, Tails, Untestable, mean, require};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pearson {
    /// The interval is by Fisher's z, and needs four points.
    pub r: Estimate,
    pub t: f64,
    pub df: usize,
    pub p: Tails,
}

/// Tests whether `x` and `y` rise together.
pub fn pearson(x: &[f64], y: &[f64]) -> Result<Pearson, Untestable> {
    require(x, 3)?;
    require(y, 3)?;
    if x.len() != y.len() {
        return Err(Untestable::Malformed);
    }
    let (centre_x, centre_y) = (mean(x), mean(y));
    let (spread_x, spread_y) = (Mean::of(x).variance().sqrt(), Mean::of(y).variance().sqrt());
    let rounding = 10.0 * f64::EPSILON;
    if spread_x <= rounding * centre_x.abs() || spread_y <= rounding * centre_y.abs() {
        return Err(Untestable::Constant);
    }
    let products = x.iter().zip(y).map(|(x, y)| (x - centre_x) / spread_x * (y - centre_y));
    let r = products.sum::<f64>() / spread_y / (x.len() - 1) as f64;
    pearson_of(r.clamp(-1.0, 1.0), x.len())
}

/// The test of a correlation `r` that was found in `n` points.
pub fn pearson_of(r: f64, n: usize) -> Result<Pearson, Untestable> {
    if n < 3 {
        return Err(Untestable::TooFew);
    }
    if !(-1.0..=1.0).contains(&r) {
        return Err(Untestable::Malformed);
    }
    let df = n - 2;
    let t = r * (df as f64 / (1.0 - r * r)).sqrt();
    let end = |z: f64| (r.atanh() + z / (n as f64 - 3.0).sqrt()).tanh();
    let ci95 = (n > 3).then(|| [end(-Z95), end(Z95)]);
    Ok(Pearson { r: Estimate { value: r, ci95 }, t, df, p: Tails::student(t, df as f64) })
}
