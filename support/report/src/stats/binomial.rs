//! Shares: the exact binomial test and its intervals.

use statrs::function::beta::beta_reg;
use statrs::function::factorial::ln_binomial;

use super::tails::{Z95, solve};
use super::{Estimate, Tails, Untestable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial {
    pub p: Tails,
    pub clopper_pearson: Estimate,
    pub wilson: Estimate,
}

/// Tests `k` successes in `n` trials against a `chance` strictly between 0 and 1.
pub fn binomial(k: usize, n: usize, chance: f64) -> Result<Binomial, Untestable> {
    if n == 0 {
        return Err(Untestable::TooFew);
    }
    if k > n || !(chance > 0.0 && chance < 1.0) {
        return Err(Untestable::Malformed);
    }
    let ln_odds = (chance / (1.0 - chance)).ln();
    let ln_weights: Vec<f64> =
        (0..=n as u64).map(|j| ln_binomial(n as u64, j) + j as f64 * ln_odds).collect();
    let lowest = |hits: usize| match hits {
        0 => 0.0,
        _ => solve(0.025, 1.0, 60, |share| beta_reg(hits as f64, (n - hits + 1) as f64, share)),
    };
    let value = k as f64 / n as f64;
    Ok(Binomial {
        p: Tails::by_chance(&ln_weights, k),
        clopper_pearson: Estimate { value, ci95: Some([lowest(k), 1.0 - lowest(n - k)]) },
        wilson: wilson(value, n as u64),
    })
}

/// A `share` of some `trials`, with Wilson's interval, which has a width even at none or all.
pub fn wilson(share: f64, trials: u64) -> Estimate {
    let pull = Z95 * Z95 / trials as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = Z95 * ((share * (1.0 - share) + pull / 4.0) / trials as f64).sqrt() / (1.0 + pull);
    // Rounding must not leave the share outside its own interval.
    let ends = [(centre - margin).max(0.0).min(share), (centre + margin).min(1.0).max(share)];
    Estimate { value: share, ci95: (trials > 0).then_some(ends) }
}

/// `k` of `n`, out of 100.
pub fn percent(k: usize, n: usize) -> Option<f64> {
    (n > 0).then(|| 100.0 * k as f64 / n as f64)
}
