//! Flat maps of many signatures: principal components, and classical multidimensional scaling.
//!
//! An axis has no natural sign, so each is turned to make its largest entry positive.

use nalgebra::DMatrix;

/// Iterations before a decomposition is given up. Real data needs a few for each row.
const PATIENCE: usize = 100_000;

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

fn matrix(rows: &[Vec<f64>]) -> Option<DMatrix<f64>> {
    let width = rows.first()?.len();
    let sound = |row: &Vec<f64>| row.len() == width && row.iter().all(|value| value.is_finite());
    (rows.len() > 1 && width > 0 && rows.iter().all(sound))
        .then(|| DMatrix::from_fn(rows.len(), width, |row, column| rows[row][column]))
}

fn sign(axis: impl Iterator<Item = f64>) -> f64 {
    axis.fold(0.0, |best: f64, entry| if entry.abs() > best.abs() + 1e-9 { entry } else { best })
        .signum()
}

/// The components that have any variance, or `None` if none has. With `scale`, each column is
/// first given a variance of 1.
pub fn pca(rows: &[Vec<f64>], scale: bool) -> Option<Pca> {
    let mut data = matrix(rows)?;
    let freedom = (data.nrows() - 1) as f64;
    for mut column in data.column_iter_mut() {
        column.add_scalar_mut(-column.mean());
        let spread = (column.norm_squared() / freedom).sqrt();
        if scale && spread > 1e-12 {
            column /= spread;
        }
    }
    let svd = data.clone().try_svd(false, true, f64::EPSILON, PATIENCE)?;
    let least = (svd.singular_values.max() * 1e-9).max(1e-12);
    let variances: Vec<f64> = svd
        .singular_values
        .iter()
        .filter(|&&size| size > least)
        .map(|size| size * size / freedom)
        .collect();
    let mut loadings = svd.v_t?.rows(0, variances.len()).transpose();
    for mut axis in loadings.column_iter_mut() {
        axis *= sign(axis.iter().copied());
    }
    let listed = |matrix: &DMatrix<f64>| {
        matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
    };
    let total: f64 = variances.iter().sum();
    (total > 0.0).then(|| Pca {
        variance_ratio: variances.iter().map(|variance| variance / total).collect(),
        variances,
        scores: listed(&(data * &loadings)),
        loadings: listed(&loadings),
    })
}

/// `None` unless `distances` is square, and something is apart from something else.
pub fn mds(distances: &[Vec<f64>]) -> Option<Mds> {
    let mut inner = matrix(distances).filter(DMatrix::is_square)?.map(|apart| -0.5 * apart * apart);
    inner.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    inner.row_iter_mut().for_each(|mut row| row.add_scalar_mut(-row.mean()));
    let eigen = inner.try_symmetric_eigen(f64::EPSILON, PATIENCE)?;
    let mut order: Vec<usize> = (0..distances.len()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let eigenvalues: Vec<f64> = order.iter().map(|&axis| eigen.eigenvalues[axis]).collect();
    let [across, up] = [0, 1].map(|rank| {
        let axis = eigen.eigenvectors.column(order[rank]) * eigenvalues[rank].max(0.0).sqrt();
        &axis * sign(axis.iter().copied())
    });
    let shown = eigenvalues[0] + eigenvalues[1].max(0.0);
    (shown > 0.0).then(|| Mds {
        points: across.iter().zip(up.iter()).map(|(&x, &y)| [x, y]).collect(),
        fit_over_abs_eigenvalues: shown / eigenvalues.iter().map(|value| value.abs()).sum::<f64>(),
        fit_over_positive_eigenvalues: shown
            / eigenvalues.iter().map(|value| value.max(0.0)).sum::<f64>(),
        eigenvalues,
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
