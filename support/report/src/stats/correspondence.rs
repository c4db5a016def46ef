//! Simple and multiple correspondence analysis: maps of which categories go together.

use std::collections::BTreeSet;

use super::Untestable;
use super::counts::Margins;
use super::eigen::{Axis, principal_axes, sign_of_largest};

/// An axis with less inertia than this is rounding error.
const MIN_INERTIA: f64 = 1e-12;

/// Principal coordinates: one list for each row or column, with one value for each axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Correspondence {
    /// The variance along each axis, largest first.
    pub inertias: Vec<f64>,
    pub rows: Vec<Vec<f64>>,
    pub columns: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MultipleCorrespondence {
    /// The analysis of the indicator table: a row for each case, a column for each category.
    pub map: Correspondence,
    /// Each `variable:value`, in the order of the columns.
    pub categories: Vec<String>,
    /// The inertias without the part that the indicator coding adds.
    pub adjusted_inertias: Vec<f64>,
}

/// Maps a table of counts, which must have no empty row or column.
pub fn correspondence(table: &[Vec<usize>]) -> Result<Correspondence, Untestable> {
    let mut map = decompose(table)?;
    map.orient(&map.rows.clone());
    Ok(map)
}

/// Maps cases that each have one value of every variable.
pub fn multiple_correspondence(
    variables: &[String],
    cases: &[Vec<String>],
) -> Result<MultipleCorrespondence, Untestable> {
    if variables.len() < 2 || cases.len() < 2 {
        return Err(Untestable::TooFew);
    }
    if cases.iter().any(|case| case.len() != variables.len()) {
        return Err(Untestable::Malformed);
    }
    let found: BTreeSet<(usize, &String)> =
        cases.iter().flat_map(|case| case.iter().enumerate()).collect();
    let indicate = |case: &Vec<String>| {
        found.iter().map(|&(variable, value)| usize::from(case[variable] == *value)).collect()
    };
    let mut map = decompose(&cases.iter().map(indicate).collect::<Vec<_>>())?;
    map.orient(&map.columns.clone());
    let q = variables.len() as f64;
    let real = map.inertias.iter().filter(|&&inertia| inertia > 1.0 / q + MIN_INERTIA);
    Ok(MultipleCorrespondence {
        adjusted_inertias: real.map(|inertia| ((q * inertia - 1.0) / (q - 1.0)).powi(2)).collect(),
        categories: found.iter().map(|&(at, value)| format!("{}:{value}", variables[at])).collect(),
        map,
    })
}

fn decompose(table: &[Vec<usize>]) -> Result<Correspondence, Untestable> {
    let margins = Margins::of(table)?;
    let (height, width) = (margins.rows.len(), margins.columns.len());
    if margins.axes() == 0 {
        return Err(Untestable::Constant);
    }
    if height != table.len() || width != table[0].len() {
        return Err(Untestable::Malformed);
    }
    let total = margins.total as f64;
    let residual = |row: usize, column: usize| {
        let expected = margins.expected(row, column);
        (table[row][column] as f64 - expected) / (expected * total).sqrt()
    };
    let residuals =
        Vec::from_iter((0..height).map(|row| (0..width).map(|at| residual(row, at)).collect()));
    let mut axes = principal_axes(&residuals);
    axes.retain(|axis| axis.value > MIN_INERTIA);
    if axes.is_empty() {
        return Err(Untestable::Constant);
    }
    let points = |totals: &[usize], along: &dyn Fn(usize, &Axis) -> f64| {
        let point = |(at, &count): (usize, &usize)| {
            axes.iter().map(|axis| along(at, axis) * (total / count as f64).sqrt()).collect()
        };
        totals.iter().enumerate().map(point).collect()
    };
    Ok(Correspondence {
        inertias: axes.iter().map(|axis| axis.value).collect(),
        rows: points(&margins.rows, &|row, axis| axis.project(&residuals[row])),
        columns: points(&margins.columns, &|column, axis| axis.vector[column] * axis.value.sqrt()),
    })
}

impl Correspondence {
    pub fn total_inertia(&self) -> f64 {
        self.inertias.iter().sum()
    }

    /// An axis has no direction of its own, so each is turned towards its farthest `guide`.
    fn orient(&mut self, guides: &[Vec<f64>]) {
        for axis in 0..self.inertias.len() {
            let sign = sign_of_largest(guides.iter().map(|point| point[axis]));
            self.rows.iter_mut().chain(&mut self.columns).for_each(|point| point[axis] *= sign);
        }
    }
}
