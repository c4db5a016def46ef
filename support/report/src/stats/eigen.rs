//! Eigenvalues and eigenvectors of a symmetric matrix, by Householder's reduction and QR steps.

/// An eigenvalue, with its unit eigenvector. The vector's largest entry is positive.
#[derive(Clone, Debug)]
pub struct Axis {
    pub value: f64,
    pub vector: Vec<f64>,
}

impl Axis {
    /// How far along this axis a point lies.
    pub fn project(&self, point: &[f64]) -> f64 {
        dot(&self.vector, point)
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(to: &mut [f64], scale: f64, vector: &[f64]) {
    to.iter_mut().zip(vector).for_each(|(to, entry)| *to += scale * entry);
}

/// The axes of XᵀX for these rows X, which are all of one length.
pub fn principal_axes(rows: &[Vec<f64>]) -> Vec<Axis> {
    let width = rows.first().map_or(0, Vec::len);
    let mut products = vec![vec![0.0; width]; width];
    for row in rows {
        products.iter_mut().zip(row).for_each(|(sums, &entry)| add_scaled(sums, entry, row));
    }
    symmetric_eigen(products)
}

/// The axes of a symmetric matrix, from the largest value down. Empty if an entry is not finite.
pub fn symmetric_eigen(mut matrix: Vec<Vec<f64>>) -> Vec<Axis> {
    let (n, size) = (matrix.len(), matrix.iter().map(|row| dot(row, row)).sum::<f64>().sqrt());
    if !size.is_finite() {
        return Vec::new();
    }
    let negligible = f64::EPSILON * size;
    let mut vectors: Vec<Vec<f64>> =
        (0..n).map(|row| (0..n).map(|at| f64::from(at == row)).collect()).collect();

    // Reflections clear all but the diagonal, and the entries `beside` it.
    let mut beside = vec![0.0; n];
    for k in 1..n {
        let mut normal = matrix[k - 1][k..].to_vec();
        beside[k - 1] = -dot(&normal, &normal).sqrt().copysign(normal[0]);
        if beside[k - 1].abs() <= negligible {
            continue;
        }
        normal[0] -= beside[k - 1];
        let scale = 2.0 / dot(&normal, &normal);
        let mut image =
            Vec::from_iter(matrix[k..].iter().map(|row| scale * dot(&row[k..], &normal)));
        let along = scale / 2.0 * dot(&image, &normal);
        add_scaled(&mut image, -along, &normal);
        let mut mixed = vec![0.0; n];
        for (at, row) in matrix[k..].iter_mut().enumerate() {
            add_scaled(&mut row[k..], -normal[at], &image);
            add_scaled(&mut row[k..], -image[at], &normal);
            add_scaled(&mut mixed, scale * normal[at], &vectors[k + at]);
        }
        vectors[k..].iter_mut().zip(&normal).for_each(|(row, part)| add_scaled(row, -part, &mixed));
    }

    // Rotations with Wilkinson's shift then clear those, from the last up.
    let mut values = Vec::from_iter((0..n).map(|at| matrix[at][at]));
    for last in (1..n).rev() {
        while beside[last - 1].abs() > negligible {
            let first = beside[..last]
                .iter()
                .rposition(|entry| entry.abs() <= negligible)
                .map_or(0, |at| at + 1);
            let (gap, corner) = ((values[last - 1] - values[last]) / 2.0, beside[last - 1]);
            let shift = values[last] - corner * corner / (gap + gap.hypot(corner).copysign(gap));
            let (mut x, mut bulge) = (values[first] - shift, beside[first]);
            for k in first..last {
                let (sin, cos) = bulge.atan2(x).sin_cos();
                if k > first {
                    beside[k - 1] = x.hypot(bulge);
                }
                let (gap, between) = (values[k + 1] - values[k], beside[k]);
                let moved = sin * (sin * gap + 2.0 * cos * between);
                (values[k], values[k + 1]) = (values[k] + moved, values[k + 1] - moved);
                beside[k] = cos * sin * gap + (cos * cos - sin * sin) * between;
                (x, bulge) = (beside[k], sin * beside[k + 1]);
                beside[k + 1] *= cos;
                let (upper, lower) = vectors.split_at_mut(k + 1);
                for (a, b) in upper[k].iter_mut().zip(&mut lower[0]) {
                    (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
                }
            }
        }
    }
    let axis = |(value, vector): (f64, Vec<f64>)| {
        let sign = sign_of_largest(vector.iter().copied());
        Axis { value, vector: vector.iter().map(|entry| sign * entry).collect() }
    };
    let mut axes: Vec<Axis> = values.into_iter().zip(vectors).map(axis).collect();
    axes.sort_by(|a, b| b.value.total_cmp(&a.value));
    axes
}

/// The sign of the first entry that is farthest from zero, rounding aside.
pub(super) fn sign_of_largest(entries: impl Iterator<Item = f64>) -> f64 {
    entries.fold(0.0, |best: f64, it| if it.abs() > best.abs() + 1e-9 { it } else { best }).signum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::test_support::seeded(300))]

        /// Small whole entries give many zeros and repeated eigenvalues.
        #[test]
        fn the_axes_are_orthonormal_eigenvectors(n in 0..9usize, entries in prop::collection::vec(-1..2i8, 64)) {
            let entry = |a: usize, b: usize| f64::from(entries[8 * a.min(b) + a.max(b)]);
            let matrix = Vec::from_iter((0..n).map(|a| Vec::from_iter((0..n).map(|b| entry(a, b)))));
            let axes = symmetric_eigen(matrix.clone());
            prop_assert_eq!(axes.len(), n);
            for (a, b) in (0..n * n).map(|at| (at / n, at % n)) {
                prop_assert!((axes[a].project(&matrix[b]) - axes[a].value * axes[a].vector[b]).abs() < 1e-12);
                prop_assert!((axes[a].project(&axes[b].vector) - f64::from(a == b)).abs() < 1e-12);
            }
        }
    }
}
