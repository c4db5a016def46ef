//! Chi-square tests on tables of counts.

use super::tails::{chi_square_tail, noncentrality95};
use super::{Estimate, Untestable};

/// Whether a 2 × 2 table gets Yates's continuity correction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Yates {
    Off,
    On,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChiSquare {
    pub chi2: f64,
    pub df: usize,
    pub p: f64,
    /// For the rows and columns that are not empty.
    pub expected: Vec<Vec<f64>>,
    /// From 0 to 1: the strength of the association.
    pub cramers_v: Estimate,
}

/// A table without its empty rows and columns, and its totals.
pub(super) struct Margins {
    pub cells: Vec<Vec<usize>>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub total: usize,
}

impl Margins {
    pub fn of(table: &[Vec<usize>]) -> Result<Self, Untestable> {
        let width = table.first().map_or(0, Vec::len);
        if table.iter().any(|row| row.len() != width) {
            return Err(Untestable::Malformed);
        }
        let column_total = |column: usize| table.iter().map(|row| row[column]).sum::<usize>();
        let used: Vec<usize> = (0..width).filter(|&column| column_total(column) > 0).collect();
        let filled = table.iter().filter(|row| row.iter().any(|&count| count > 0));
        let cells: Vec<Vec<usize>> =
            filled.map(|row| used.iter().map(|&column| row[column]).collect()).collect();
        let rows: Vec<usize> = cells.iter().map(|row| row.iter().sum()).collect();
        let columns = used.into_iter().map(column_total).collect();
        Ok(Self { total: rows.iter().sum(), cells, rows, columns })
    }

    /// The shorter side, less one.
    pub fn axes(&self) -> usize {
        self.rows.len().min(self.columns.len()).saturating_sub(1)
    }

    pub fn expected(&self, row: usize, column: usize) -> f64 {
        self.rows[row] as f64 * self.columns[column] as f64 / self.total as f64
    }
}

/// Tests whether rows and columns are independent. Empty ones are left out.
pub fn chi_square(table: &[Vec<usize>], yates: Yates) -> Result<ChiSquare, Untestable> {
    let margins = Margins::of(table)?;
    if margins.axes() == 0 {
        return Err(Untestable::Constant);
    }
    let (height, width) = (margins.rows.len(), margins.columns.len());
    let expected =
        (0..height).map(|row| (0..width).map(|at| margins.expected(row, at)).collect()).collect();
    let df = (height - 1) * (width - 1);
    let correction = if yates == Yates::On && df == 1 { 0.5 } else { 0.0 };
    Ok(compare(&margins.cells, expected, correction, df, margins.total * margins.axes()))
}

/// Tests whether some counts are equally likely.
pub fn chi_square_fit(counts: &[usize]) -> Result<ChiSquare, Untestable> {
    let total: usize = counts.iter().sum();
    if total == 0 || counts.len() < 2 {
        return Err(Untestable::TooFew);
    }
    let expected = vec![vec![total as f64 / counts.len() as f64; counts.len()]];
    let df = counts.len() - 1;
    Ok(compare(&[counts.to_vec()], expected, 0.0, df, total * df))
}

/// `largest` is the most that the statistic can be.
fn compare(
    observed: &[Vec<usize>],
    expected: Vec<Vec<f64>>,
    correction: f64,
    df: usize,
    largest: usize,
) -> ChiSquare {
    let statistic = |correction: f64| -> f64 {
        let cells = observed.iter().flatten().zip(expected.iter().flatten());
        cells
            .map(|(&seen, due)| ((seen as f64 - due).abs() - correction).max(0.0).powi(2) / due)
            .sum()
    };
    let (chi2, plain) = (statistic(correction), statistic(0.0));
    let v = |chi2: f64| (chi2 / largest as f64).sqrt().min(1.0);
    let cramers_v = Estimate { value: v(plain), ci95: Some(noncentrality95(plain, df).map(v)) };
    ChiSquare { chi2, df, p: chi_square_tail(chi2, df), expected, cramers_v }
}
