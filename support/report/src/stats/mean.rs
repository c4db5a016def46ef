//! A running mean, with its standard error and its interval.

use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::Estimate;
use super::tails::student95;

/// Bounds that leave every interval as it is.
pub const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The mean of the values added so far. Whole numbers are summed exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: f64,
    sum: f64,
    /// Squares are taken about the first value, so that large and close values keep their digits.
    first: f64,
    offsets: f64,
    squares: f64,
}

impl Mean {
    pub fn of(values: &[f64]) -> Self {
        values.iter().copied().collect()
    }

    pub fn add(&mut self, value: impl Into<f64>) {
        let value = value.into();
        if self.count == 0.0 {
            self.first = value;
        }
        self.count += 1.0;
        self.sum += value;
        self.offsets += value - self.first;
        self.squares += (value - self.first).powi(2);
    }

    /// The mean, or 0 with no values.
    pub fn value(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The sample variance, or 0 with fewer than two values.
    pub fn variance(&self) -> f64 {
        (self.squares - self.offsets.powi(2) / self.count).max(0.0) / (self.count - 1.0).max(1.0)
    }

    /// The standard error.
    pub fn sem(&self) -> f64 {
        (self.variance() / self.count.max(1.0)).sqrt()
    }

    /// Student's 95% interval, given two values or more.
    pub fn ci95(&self) -> Option<[f64; 2]> {
        // Past this the quantile no longer changes, and its search loses accuracy.
        let margin = || student95((self.count - 1.0).min(10_000.0)) * self.sem();
        (self.count > 1.0).then(margin).map(|margin| [self.value() - margin, self.value() + margin])
    }

    /// The mean, with its interval cut to the `bounds` that a value must lie in. Values that do
    /// not vary give no interval, since one of no width would claim certainty.
    pub fn estimate(&self, bounds: [f64; 2]) -> Option<Estimate> {
        let ci95 = self.ci95().filter(|_| self.variance().sqrt() > 1e-12 * self.first.abs());
        (self.count > 0.0).then(|| Estimate { value: self.value(), ci95 }.within(bounds))
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

/// `0.992 ± 0.003`, the 95% interval, with as many decimals as the format asks for.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decimals, mean) = (f.precision().unwrap_or(3), self.value());
        write!(f, "{mean:.decimals$}")?;
        self.ci95().map_or(Ok(()), |[_, high]| write!(f, " ± {:.decimals$}", high - mean))
    }
}

impl Serialize for Mean {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Mean", 2)?;
        fields.serialize_field("mean", &self.value())?;
        fields.serialize_field("ci95", &self.ci95())?;
        fields.end()
    }
}

/// The mean, or NaN for no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, given two values or more.
pub fn standard_deviation(values: &[f64]) -> Option<f64> {
    (values.len() > 1).then(|| Mean::of(values).variance().sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_error_is_the_sample_deviation_over_the_root_of_the_count() {
        let mean = Mean::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
        assert_eq!(mean.value(), 5.0);
        assert!((mean.sem() - (32.0 / 7.0 / 8.0_f64).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn the_interval_is_students() {
        // The standard error is √0.5, and t at four degrees of freedom is 2.776.
        assert_eq!(Mean::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3.000 ± 1.963");
        assert_eq!(format!("{:.1}", Mean::of(&[2.0])), "2.0");
    }

    #[test]
    fn an_interval_claims_neither_certainty_nor_the_impossible() {
        let interval = |values: &[f64], bounds| Mean::of(values).estimate(bounds).map(|it| it.ci95);
        assert_eq!(interval(&[], UNBOUNDED), None);
        assert_eq!(interval(&[1.0], UNBOUNDED), Some(None));
        assert_eq!(interval(&[0.1; 7], UNBOUNDED), Some(None));
        assert_eq!(interval(&[-1.0, 1.0], [-1.0, 1.0]), Some(Some([-1.0, 1.0])));
        let [_, high] = interval(&[-1.0, 1.0], UNBOUNDED).unwrap().unwrap();
        assert!((high - 12.7062047).abs() < 1e-6);
    }
}
