//! A mean with its interval.

use std::fmt;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A mean, and its 95% interval by Student's t when there are at least two values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub ci95: Option<[f64; 2]>,
}

/// The sums that an [`Estimate`] needs, kept by Welford's method.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let gap = value - self.mean;
        self.count += 1.0;
        self.mean += gap / self.count;
        self.squares += gap * (value - self.mean);
    }

    pub fn estimate(&self) -> Estimate {
        // Past this the quantile no longer changes, and its search loses accuracy.
        let freedom = (self.count - 1.0).min(10_000.0);
        let ci95 = StudentsT::new(0.0, 1.0, freedom).ok().map(|t| {
            let error = (self.squares / (self.count - 1.0) / self.count).sqrt();
            let reach = t.inverse_cdf(0.975) * error;
            [self.mean - reach, self.mean + reach]
        });
        Estimate { mean: self.mean, ci95 }
    }
}

impl FromIterator<f64> for Estimate {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample.estimate()
    }
}

/// `0.992 ± 0.003`, with as many decimals as the format asks for.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(3);
        write!(f, "{:.decimals$}", self.mean)?;
        self.ci95.map_or(Ok(()), |[_, high]| write!(f, " ± {:.decimals$}", high - self.mean))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        // The standard error is √0.5, and t at four degrees of freedom is 2.776.
        assert_eq!(Estimate::from_iter([1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3.000 ± 1.963");
        assert_eq!(format!("{:.1}", Estimate::from_iter([2.0])), "2.0");
    }
}
