//! The Shapiro-Wilk test, by Royston's 1995 approximation, for checking a t-test's assumption.

use std::f64::consts::{FRAC_PI_3, PI};

use super::order::sorted;
use super::tails::{normal_above, normal_quantile};
use super::{Mean, Untestable, require};

/// The p-value for `values` being drawn from a normal distribution.
pub fn shapiro_wilk(values: &[f64]) -> Result<f64, Untestable> {
    require(values, 3)?;
    let values = sorted(values.to_vec());
    let n = values.len() as f64;
    let squares = Mean::of(&values).variance() * (n - 1.0);
    if squares <= 0.0 || values.first() == values.last() {
        return Err(Untestable::Constant);
    }
    let gaps = values.iter().rev().zip(&values).map(|(high, low)| high - low);
    let fitted: f64 = weights(values.len()).iter().zip(gaps).map(|(a, gap)| a * gap).sum();
    let w = (fitted * fitted / squares).min(1.0);
    let misfit = (1.0 - w).ln();
    let z = match values.len() {
        3 => return Ok((6.0 / PI * (w.sqrt().asin() - FRAC_PI_3)).clamp(0.0, 1.0)),
        4..=11 => {
            let centre = polynomial(&[0.544, -0.39978, 0.025054, -6.714e-4], n);
            let spread = polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n).exp();
            (-(0.459 * n - 2.273 - misfit).max(0.0).ln() - centre) / spread
        }
        _ => {
            let centre = polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln());
            (misfit - centre) / polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln()).exp()
        }
    };
    Ok(normal_above(z))
}

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The weight of each gap between the k-th largest and the k-th smallest value.
fn weights(count: usize) -> Vec<f64> {
    const END_CORRECTIONS: [[f64; 6]; 2] = [
        [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
        [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
    ];
    if count == 3 {
        return vec![0.5f64.sqrt()];
    }
    let n = count as f64;
    let scores: Vec<f64> =
        (1..=count / 2).map(|k| -normal_quantile((k as f64 - 0.375) / (n + 0.25))).collect();
    let squares = |values: &[f64]| 2.0 * values.iter().map(|value| value * value).sum::<f64>();
    let ends = if count > 5 { 2 } else { 1 };
    let corrected = |k: usize| {
        scores[k] / squares(&scores).sqrt() + polynomial(&END_CORRECTIONS[k], n.sqrt().recip())
    };
    let mut weights: Vec<f64> = (0..ends).map(corrected).collect();
    let scale = ((1.0 - squares(&weights)) / squares(&scores[ends..])).sqrt();
    weights.extend(scores[ends..].iter().map(|score| score * scale));
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_values_of_scipy() {
        let skewed = [148., 154., 158., 160., 161., 162., 166., 170., 182., 195., 236., 151., 159.];
        for (count, expected) in [(3, 0.780441), (5, 0.422618), (11, 0.00670381), (13, 0.00219023)]
        {
            let p = shapiro_wilk(&skewed[..count]).unwrap();
            assert!((p / expected - 1.0).abs() < 1e-4, "{count} values: {p}");
        }
    }
}
