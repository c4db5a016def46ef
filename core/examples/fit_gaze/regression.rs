//! The logistic regression of pursuit on the terms of each smooth piece.

use crate::gaze::fitted::{NOTED, TERMS, pursuit};
use crate::labelled::{FIXATION, PURSUIT, Quality};

/// The ridge on every weight but the first, against examples whose weights sum to 1.
const RIDGE: f64 = 0.001;
/// Terms and weights are in 256ths.
const ONE: f64 = 256.0;

struct Example {
    terms: [f64; TERMS],
    /// How much of it the coders called fixation, and pursuit.
    votes: [f64; 2],
}

/// Sets the weights to the best for everyone but `left_out`.
pub fn fit(qualities: &[Quality], left_out: Option<&str>) {
    let (examples, mut weights) = (examples(qualities, left_out), [0.0; TERMS]);
    for _ in 0..12 {
        // Newton's method: each row is one of the Hessian, and then the gradient.
        let mut rows = [[0.0; TERMS + 1]; TERMS];
        for (at, row) in rows.iter_mut().enumerate().skip(1) {
            (row[at], row[TERMS]) = (RIDGE, -RIDGE * weights[at]);
        }
        for Example { terms, votes: [against, with] } in &examples {
            let evidence: f64 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
            let (chance, votes) = (1.0 / (1.0 + (-evidence).exp()), against + with);
            for (row, term) in rows.iter_mut().zip(terms) {
                let curvature = votes * chance * (1.0 - chance) * term;
                row.iter_mut().zip(terms).for_each(|(cell, other)| *cell += curvature * other);
                row[TERMS] += (with - votes * chance) * term;
            }
        }
        weights.iter_mut().zip(solve(rows)).for_each(|(weight, step)| *weight += step);
    }
    pursuit::ALL.iter().zip(weights).for_each(|(it, weight)| it.set((weight * ONE).round() as i32));
}

fn examples(qualities: &[Quality], left_out: Option<&str>) -> Vec<Example> {
    let (mut examples, all): (Vec<Example>, f64) =
        (Vec::new(), qualities.iter().map(|it| it.weight).sum());
    for quality in qualities.iter().filter(|it| it.weight > 0.0) {
        let kept = quality.recordings.iter().filter(|it| Some(it.person.as_str()) != left_out);
        let samples: usize = kept.clone().map(|it| it.samples.len()).sum();
        let vote = quality.weight / all / (2 * samples) as f64;
        for recording in kept {
            recording.eye_movements();
            examples.extend(NOTED.take().into_iter().map(|(times, terms)| {
                let labels =
                    recording.labels[recording.between(times.map(i64::from))].as_flattened();
                let votes = |label| labels.iter().filter(|&&it| it == label).count() as f64 * vote;
                Example {
                    terms: terms.map(|term| f64::from(term) / ONE),
                    votes: [votes(FIXATION), votes(PURSUIT)],
                }
            }));
        }
    }
    examples
}

/// Gauss-Jordan elimination, which needs no pivots on a positive definite matrix.
fn solve(mut rows: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for at in 0..TERMS {
        let pivot = rows[at].map(|cell| cell / rows[at][at]);
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        rows[at] = pivot;
    }
    rows.map(|row| row[TERMS])
}
