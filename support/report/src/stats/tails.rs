//! From a statistic to a p-value, and back.

use statrs::function::beta::beta_reg;
use statrs::function::erf::{erfc, erfc_inv};
use statrs::function::factorial::ln_factorial;
use statrs::function::gamma::gamma_ur;

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z95: f64 = 1.959963984540054;
/// Outcomes whose chances differ by less than this share count as equally likely.
pub(super) const SLACK: f64 = 1e-7;

/// The p-value for each alternative. `less` and `greater` speak of the first sample.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Tails {
    pub two_sided: f64,
    pub less: f64,
    pub greater: f64,
}

impl Tails {
    /// Twice the smaller tail, the other usual two-sided value.
    pub fn doubled(&self) -> f64 {
        (2.0 * self.less.min(self.greater)).min(1.0)
    }

    pub(super) fn student(t: f64, df: f64) -> Self {
        let two_sided = beta_reg(df / 2.0, 0.5, df / (df + t * t));
        let (near, far) = (two_sided / 2.0, 1.0 - two_sided / 2.0);
        let (less, greater) = if t < 0.0 { (near, far) } else { (far, near) };
        Self { two_sided, less, greater }
    }

    /// For a statistic `offset` from its mean, with a continuity `correction`.
    pub(super) fn normal(offset: f64, deviation: f64, correction: f64) -> Self {
        let above = |offset: f64| normal_above(offset / deviation);
        Self {
            two_sided: (2.0 * above(offset.abs() - correction)).min(1.0),
            less: above(-offset - correction),
            greater: above(offset - correction),
        }
    }

    /// From the weight of every outcome. The two-sided value adds up those that are `as_extreme`.
    pub(super) fn exact(
        weights: &[f64],
        observed: usize,
        as_extreme: impl Fn(usize) -> bool,
    ) -> Self {
        let total: f64 = weights.iter().sum();
        let share = |counts: &dyn Fn(usize) -> bool| {
            let sum: f64 = (0..weights.len()).filter(|&at| counts(at)).map(|at| weights[at]).sum();
            (sum / total).min(1.0)
        };
        Self {
            two_sided: share(&as_extreme),
            less: share(&|at| at <= observed),
            greater: share(&|at| at >= observed),
        }
    }

    /// As [`Self::exact`], where an outcome is extreme if it is no likelier than the observed one.
    pub(super) fn by_chance(ln_weights: &[f64], observed: usize) -> Self {
        let top = ln_weights.iter().copied().fold(f64::MIN, f64::max);
        let weights: Vec<f64> = ln_weights.iter().map(|weight| (weight - top).exp()).collect();
        Self::exact(&weights, observed, |at| ln_weights[at] <= ln_weights[observed] + SLACK)
    }
}

pub(super) fn normal_above(z: f64) -> f64 {
    erfc(z / std::f64::consts::SQRT_2) / 2.0
}

pub(super) fn normal_quantile(p: f64) -> f64 {
    -std::f64::consts::SQRT_2 * erfc_inv(2.0 * p)
}

/// The chance of a chi-square statistic of at least `chi2`.
pub fn chi_square_tail(chi2: f64, df: usize) -> f64 {
    match chi2 {
        f64::INFINITY => 0.0,
        _ if chi2 > 0.0 && df > 0 => gamma_ur(df as f64 / 2.0, chi2 / 2.0),
        _ => 1.0,
    }
}

/// The point in `0..=high` where `rising` reaches `level`.
pub(super) fn solve(level: f64, mut high: f64, steps: u32, rising: impl Fn(f64) -> f64) -> f64 {
    let mut low = 0.0;
    for _ in 0..steps {
        let middle = (low + high) / 2.0;
        if rising(middle) < level { low = middle } else { high = middle }
    }
    low
}

/// The Student quantile of a two-sided 95% interval, for at least one degree of freedom.
pub(super) fn student95(df: f64) -> f64 {
    solve(0.975, 16.0, 50, |t| Tails::student(t, df).less)
}

/// A 95% interval for the noncentrality behind a chi-square statistic, widened to hold it.
pub(super) fn noncentrality95(chi2: f64, df: usize) -> [f64; 2] {
    // The noncentral distribution is a Poisson mixture of central ones.
    let above = |noncentrality: f64| {
        let mean = noncentrality / 2.0;
        let reach = 6.0 * mean.sqrt() + 10.0;
        let term = |j: u64| {
            let weight = (j as f64 * mean.ln() - mean - ln_factorial(j)).exp();
            weight * chi_square_tail(chi2, df + 2 * j as usize)
        };
        ((mean - reach) as u64..=(mean + reach) as u64).map(term).sum()
    };
    let high = (chi2.sqrt() + 4.0).powi(2);
    [solve(0.025, high, 24, above), solve(0.975, high, 24, above).max(chi2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With one degree of freedom the statistic is a squared normal, so the ends are known.
    #[test]
    fn noncentrality_matches_the_normal_case() {
        let [low, high] = noncentrality95(25.0, 1);
        assert!((low - (5.0 - Z95).powi(2)).abs() < 1e-3, "{low}");
        assert!((high - (5.0 + Z95).powi(2)).abs() < 1e-3, "{high}");
        assert_eq!(noncentrality95(1.0, 3)[0], 0.0);
    }
}
