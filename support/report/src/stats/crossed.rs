//! A mean, or a difference of two means, whose values share more than one sampled thing.
//!
//! When each judge rates each clip, other judges would have given another result, and so would
//! other clips. The variance is therefore found by judge and by clip, and the noise that both
//! hold is taken off once (Clark's quasi-F, in the form of two-way cluster-robust variance).

use super::tails::student95;
use super::{Estimate, Tails, Untestable};

/// One value, such as one judge's verdict on one clip.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub value: f64,
    /// Its weight in the mean of its side. Only the ratios matter.
    pub weight: f64,
    /// 0, or 1 for the mean that is subtracted.
    pub side: usize,
    /// Who gave it.
    pub unit: usize,
}

/// Another sampled thing: for each observation its cluster, such as its clip, if it has one.
pub type Factor = Vec<Option<usize>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Crossed {
    /// Values that do not vary give no interval.
    pub estimate: Estimate,
    /// The statistic and its degrees of freedom, unless the values do not vary.
    pub t: Option<(f64, f64)>,
    /// Two-sided, against zero.
    pub p: f64,
    /// For each factor, its number of clusters; 0 if no two units share one, so that it adds nothing.
    pub clusters: Vec<usize>,
}

/// An observation as a part of the estimate's error. The weights of a side add up to 1.
#[derive(Clone, Copy)]
struct Residual {
    cluster: usize,
    unit: usize,
    side: usize,
    weight: f64,
    error: f64,
}

/// The estimate's variance, if only one kind of cluster were sampled.
struct Component {
    variance: f64,
    df: f64,
    clusters: usize,
    /// Whether each cluster lies on one side, as a clip does; a map is played on both.
    nested: bool,
}

/// The weighted mean of side 0, less that of side 1 if there is one.
pub fn crossed_mean(all: &[Observation], factors: &[Factor]) -> Result<Crossed, Untestable> {
    let (mut weights, mut sums, mut size) = ([0.0; 2], [0.0; 2], 0.0f64);
    for one in all {
        weights[one.side] += one.weight;
        sums[one.side] += one.weight * one.value;
        size = size.max(one.value.abs());
    }
    if weights[0] <= 0.0 {
        return Err(Untestable::TooFew);
    }
    let means =
        [0, 1].map(|side| if weights[side] > 0.0 { sums[side] / weights[side] } else { 0.0 });
    let residual = |one: &Observation, cluster| {
        let Observation { value, side, unit, .. } = *one;
        let weight = one.weight / weights[side];
        Residual { cluster, unit, side, weight, error: weight * (value - means[side]) }
    };
    let mut residuals: Vec<Residual> = all.iter().map(|one| residual(one, one.unit)).collect();
    residuals.sort_by_key(|one| one.cluster);
    let units = Component::of(&residuals).ok_or(Untestable::TooFew)?;

    let (mut variance, mut clusters, mut shared) = (units.variance, Vec::new(), Vec::new());
    for factor in factors {
        residuals.clear();
        residuals.extend(all.iter().zip(factor).filter_map(|(one, &at)| Some(residual(one, at?))));
        residuals.sort_by_key(|one| one.cluster);
        if !residuals
            .windows(2)
            .any(|two| two[0].cluster == two[1].cluster && two[0].unit != two[1].unit)
        {
            clusters.push(0);
            continue;
        }
        let mut found = Component::of(&residuals).ok_or(Untestable::OneCluster)?;
        if weights[1] == 0.0 {
            // A few clips can crowd at one end of a scale, which hides their spread. In simulated
            // studies, one degree of freedom less makes up for that in a single mean.
            found.df = (found.df - 1.0).max(1.0);
        }
        let counted_twice = overlap(&mut residuals, found.nested);
        let least = if found.nested { found.variance.max(variance) } else { variance };
        variance = (variance + found.variance - counted_twice).max(least);
        clusters.push(found.clusters);
        shared.push(found);
    }
    shared.push(units);

    let (value, error) = (means[0] - means[1], variance.sqrt());
    let rounding = 1e-9 * size;
    if error <= rounding {
        let fewest = shared.iter().map(|part| part.clusters).min().unwrap_or(0);
        let p = if value.abs() > rounding { unanimity(fewest) } else { 1.0 };
        return Ok(Crossed { estimate: Estimate { value, ci95: None }, t: None, p, clusters });
    }
    let least_df = shared.iter().map(|part| part.df).fold(f64::MAX, f64::min);
    let doubt: f64 = shared.iter().map(|part| part.variance.powi(2) / part.df).sum();
    let df = (variance.powi(2) / doubt).max(least_df);
    Ok(Crossed {
        estimate: Estimate::around(value, student95(df) * error),
        t: Some((value / error, df)),
        p: Tails::student(value / error, df).two_sided,
        clusters,
    })
}

/// The chance that so many clusters all point the same way by luck.
pub fn unanimity(clusters: usize) -> f64 {
    2f64.powf(1.0 - clusters as f64).min(1.0)
}

/// The weight and the error on each side.
fn totals(residuals: &[Residual]) -> [(f64, f64); 2] {
    let mut totals = [(0.0, 0.0); 2];
    for one in residuals {
        totals[one.side].0 += one.weight;
        totals[one.side].1 += one.error;
    }
    totals
}

impl Component {
    /// From residuals in the order of their clusters. `None` if one cluster is a whole side.
    ///
    /// With equal weights this is the paired t-test's variance where the clusters span both
    /// sides, and Welch's where they do not.
    fn of(residuals: &[Residual]) -> Option<Self> {
        let mut found = Self { variance: 0.0, df: 0.0, clusters: 0, nested: true };
        let (mut variances, mut weights, mut squares) = ([0.0; 2], [0.0; 2], [0.0; 2]);
        for cluster in residuals.chunk_by(|a, b| a.cluster == b.cluster) {
            let (totals, mut errors) = (totals(cluster), [0.0; 2]);
            for (side, &(weight, error)) in totals.iter().enumerate() {
                if weight > 1.0 - 1e-9 {
                    return None;
                }
                // A cluster pulls the mean towards itself, which hides this much of its error.
                errors[side] = error / (1.0 - weight).sqrt();
                variances[side] += errors[side].powi(2);
                weights[side] += weight;
                squares[side] += weight * weight;
            }
            found.variance += (errors[0] - errors[1]).powi(2);
            found.clusters += 1;
            found.nested &= totals[0].0 == 0.0 || totals[1].0 == 0.0;
        }
        // Clusters of unequal weight count as fewer.
        let df = |side: usize| match weights[side] > 0.0 {
            true => (weights[side].powi(2) / squares[side] - 1.0).max(1.0),
            false => f64::MAX,
        };
        found.df = df(0).min(df(1));
        if found.nested && found.variance > 0.0 {
            let doubt = |side: usize| (variances[side] / found.variance).powi(2) / df(side);
            found.df = 1.0 / (doubt(0) + doubt(1));
        }
        Some(found)
    }
}

/// The variance that comes from single units in single clusters, which both components hold.
fn overlap(residuals: &mut [Residual], nested: bool) -> f64 {
    residuals.sort_by_key(|one| one.unit);
    let of_unit = |own: &[Residual]| {
        let whole = totals(own);
        let of_cell = |cell: &[Residual]| {
            let cell = totals(cell);
            let error = |side: usize| {
                let ((weight, error), (own_weight, own_error)) = (cell[side], whole[side]);
                let share = weight / own_weight;
                // A judge's leaning is the same in every clip, so it is not part of this noise.
                match nested && share < 1.0 - 1e-9 {
                    true => (error - share * own_error) / (1.0 - share).sqrt(),
                    false => error,
                }
            };
            (error(0) - error(1)).powi(2)
        };
        own.chunk_by(|a, b| a.cluster == b.cluster).map(of_cell).sum::<f64>()
    };
    residuals.chunk_by(|a, b| a.unit == b.unit).map(of_unit).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Variances, one_sample_t, two_sample_t};

    /// Each judge rates each clip, with the sum of their own part for that side and the clip's.
    fn rated(judges: &[[f64; 2]], clips: [&[f64]; 2]) -> Result<Crossed, Untestable> {
        let (mut all, mut factor) = (Vec::new(), Vec::new());
        for (unit, judge) in judges.iter().enumerate() {
            for side in 0..2 {
                for (at, clip) in clips[side].iter().enumerate() {
                    all.push(Observation { value: judge[side] + clip, weight: 1.0, side, unit });
                    factor.push(Some(2 * at + side));
                }
            }
        }
        crossed_mean(&all, &[factor])
    }

    #[test]
    fn it_is_the_paired_test_if_only_judges_vary_and_welchs_if_only_clips_do() {
        let (judges, x, y) =
            ([[3., 1.], [5., 4.], [9., 2.], [4., 4.]], [1., 4., 9.], [0., 2., 1., 2.]);
        let paired = one_sample_t(&judges.map(|[a, b]| a - b)).unwrap();
        let welch = two_sample_t(&x, &y, Variances::Unequal).unwrap();
        for (found, due) in
            [(rated(&judges, [&[0.0; 5]; 2]), paired), (rated(&[[0.0; 2]; 9], [&x, &y]), welch)]
        {
            let (t, df) = found.unwrap().t.unwrap();
            assert!((t - due.t).abs() < 1e-9 && (df - due.df).abs() < 1e-9, "{t} {df} {due:?}");
        }
    }

    #[test]
    fn agreement_among_judges_does_not_make_up_for_few_clips() {
        let judges = [[0.0; 2]; 30];
        assert_eq!(rated(&judges, [&[1.0; 2], &[-1.0; 2]]).unwrap().p, 0.125);
        assert_eq!(rated(&judges, [&[1.0], &[-1.0, 0.0]]), Err(Untestable::OneCluster));
    }
}
