//! An evolution strategy over the unit cube, with a step size for each axis.
//!
//! It uses only the order of the results, so a failed trial simply comes last.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Fixed, so that the number of threads does not change the search.
const POPULATION: usize = 12;
const PARENTS: usize = 5;
/// How much of the step size each generation decides.
const LEARNING_RATE: f64 = 0.25;
const MIN_STEP: f64 = 0.005;

pub(super) struct Search {
    rng: Xoshiro256PlusPlus,
    centre: Vec<f64>,
    steps: Vec<f64>,
    /// The best points so far and their results, the best first.
    parents: Vec<(Vec<f64>, f64)>,
    has_spread: bool,
}

impl Search {
    /// A search that knows the result at `start`, unless that trial failed.
    pub fn new(start: Vec<f64>, result: Option<f64>, seed: u64) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            centre: vec![0.5; start.len()],
            steps: vec![0.25; start.len()],
            parents: Vec::from_iter(result.map(|result| (start, result))),
            has_spread: false,
        }
    }

    /// The next points to try. They cover the whole cube at first, and until something works.
    pub fn ask(&mut self) -> Vec<Vec<f64>> {
        let mut points = vec![Vec::new(); POPULATION];
        for (centre, step) in self.centre.iter().zip(&self.steps) {
            let mut slices: Vec<usize> = (0..POPULATION).collect();
            slices.shuffle(&mut self.rng);
            for (point, slice) in points.iter_mut().zip(slices) {
                point.push(if self.has_spread && !self.parents.is_empty() {
                    (centre + step * self.rng.sample::<f64, _>(StandardNormal)).clamp(0.0, 1.0)
                } else {
                    (slice as f64 + self.rng.random::<f64>()) / POPULATION as f64
                });
            }
        }
        self.has_spread = true;
        points
    }

    /// Takes the results of the trials that worked. Lower is better.
    pub fn tell(&mut self, results: impl IntoIterator<Item = (Vec<f64>, f64)>) {
        // Only the two best survive, so that one lucky result cannot hold the search for ever.
        self.parents.truncate(2);
        self.parents.extend(results);
        self.parents.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.parents.truncate(PARENTS);
        let weight = |rank: usize| ((PARENTS as f64 + 0.5) / (rank + 1) as f64).ln();
        let total: f64 = (0..self.parents.len()).map(weight).sum();
        if self.parents.is_empty() {
            return;
        }
        for (axis, (centre, step)) in self.centre.iter_mut().zip(&mut self.steps).enumerate() {
            let weighted = self
                .parents
                .iter()
                .enumerate()
                .map(|(rank, one)| (weight(rank) / total, one.0[axis]));
            let spread: f64 =
                weighted.clone().map(|(share, at)| share * (at - *centre).powi(2)).sum();
            *step = ((1.0 - LEARNING_RATE) * step.powi(2) + LEARNING_RATE * spread)
                .sqrt()
                .max(MIN_STEP);
            *centre = weighted.map(|(share, at)| share * at).sum();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_minimum_beside_a_region_that_fails() {
        let target = [0.9, 0.1, 0.35, 0.7, 0.0, 0.6];
        let miss = |point: &[f64]| {
            point.iter().zip(target).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
        };
        for seed in 0..10 {
            let mut search = Search::new(vec![0.5; 6], None, seed);
            for _ in 0..25 {
                let works = search.ask().into_iter().filter(|point| point[2] < 0.4);
                search.tell(works.map(|point| (point.clone(), miss(&point))));
            }
            assert!(search.parents[0].1 < 0.1, "{seed}: {:?}", search.parents[0]);
        }
    }
}
