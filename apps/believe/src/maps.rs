//! Flat maps of many signatures: principal components, and classical multidimensional scaling.
//!
//! An axis has no natural sign, so each is turned to make its largest entry positive.

use tacit_report::stats::{Mean, mean, principal_axes, symmetric_eigen};

/// Principal components. Matrices are lists of rows, with a column for each component.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Pca {
    pub variances: Vec<f64>,
    pub variance_ratio: Vec<f64>,
    pub loadings: Vec<Vec<f64>>,
    pub scores: Vec<Vec<f64>>,
}

/// Points in a plane that keep given distances as well as they can.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Mds {
    /// From the largest down. Distances that fit no flat space give negative ones.
    pub eigenvalues: Vec<f64>,
    pub points: Vec<[f64; 2]>,
    pub fit_over_abs_eigenvalues: f64,
    pub fit_over_positive_eigenvalues: f64,
}

/// The length of the rows, if there are several and they are all alike.
fn width(rows: &[Vec<f64>]) -> Option<usize> {
    let width = rows.first()?.len();
    (rows.len() > 1 && rows.iter().all(|row| row.len() == width)).then_some(width)
}

/// The components that have any variance, or `None` if none has. With `scale`, each column is
/// first given a variance of 1.
pub fn pca(rows: &[Vec<f64>], scale: bool) -> Option<Pca> {
    let mut data = rows.to_vec();
    for at in 0..width(rows)? {
        let column: Mean = rows.iter().map(|row| row[at]).collect();
        let spread = Some(column.variance().sqrt()).filter(|&spread| scale && spread > 1e-12);
        data.iter_mut()
            .for_each(|row| row[at] = (row[at] - column.value()) / spread.unwrap_or(1.0));
    }
    let mut axes = principal_axes(&data);
    let rounding = (axes.first()?.value * 1e-12).max(1e-24);
    axes.retain(|axis| axis.value > rounding);
    let total: f64 = axes.iter().map(|axis| axis.value).sum();
    (total > 0.0).then(|| Pca {
        variances: axes.iter().map(|axis| axis.value / (rows.len() - 1) as f64).collect(),
        variance_ratio: axes.iter().map(|axis| axis.value / total).collect(),
        loadings: (0..rows[0].len())
            .map(|at| axes.iter().map(|axis| axis.vector[at]).collect())
            .collect(),
        scores: data
            .iter()
            .map(|row| axes.iter().map(|axis| axis.project(row)).collect())
            .collect(),
    })
}

/// `None` unless `distances` is square, and something is apart from something else.
pub fn mds(distances: &[Vec<f64>]) -> Option<Mds> {
    let count = width(distances).filter(|&width| width == distances.len())?;
    let square = |a: usize, b: usize| distances[a.max(b)][a.min(b)].powi(2);
    let means = Vec::from_iter(
        (0..count).map(|a| Mean::from_iter((0..count).map(|b| square(a, b))).value()),
    );
    let overall = mean(&means);
    let centred = |a: usize, b: usize| (means[a] + means[b] - overall - square(a, b)) / 2.0;
    let axes =
        symmetric_eigen((0..count).map(|a| (0..count).map(|b| centred(a, b)).collect()).collect());
    let plane = axes.first_chunk::<2>()?.each_ref();
    let shown = plane[0].value + plane[1].value.max(0.0);
    (shown > 0.0).then(|| Mds {
        points: (0..count)
            .map(|at| plane.map(|axis| axis.vector[at] * axis.value.max(0.0).sqrt()))
            .collect(),
        fit_over_abs_eigenvalues: shown / axes.iter().map(|axis| axis.value.abs()).sum::<f64>(),
        fit_over_positive_eigenvalues: shown
            / axes.iter().map(|axis| axis.value.max(0.0)).sum::<f64>(),
        eigenvalues: axes.iter().map(|axis| axis.value).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_on_a_line_need_one_axis() {
        let found = pca(&[vec![0.0, 0.0], vec![3.0, 4.0], vec![6.0, 8.0]], false).unwrap();
        assert!(found.variances.len() == 1 && (found.variances[0] - 25.0).abs() < 1e-9);
        let found = mds(&[vec![0.0, 1.0, 3.0], vec![1.0, 0.0, 2.0], vec![3.0, 2.0, 0.0]]).unwrap();
        assert!((found.points[2][0] - found.points[0][0] - 3.0).abs() < 1e-9);
    }

    #[test]
    fn nothing_to_map_is_no_map() {
        for rows in [vec![], vec![vec![1.0]], vec![vec![0.0; 2]; 2], vec![vec![f64::NAN; 2]; 2]] {
            assert!(pca(&rows, true).is_none() && mds(&rows).is_none());
        }
    }
}
