//! A search for thresholds, one at a time, on a grid of ratios around their guesses.

use std::collections::HashMap;

use crate::agreement::{Objective, Tally};
use crate::gaze::fitted::Constant;
use crate::labelled::Quality;

/// The grid has this many places from a value to its double.
const PLACES: f64 = 6.0;
/// What doubling or halving a guess must gain, so that a constant stays put if the data say little.
const PULL: f64 = 0.000_4;

pub struct Search<'a> {
    constants: &'static [Constant],
    objective: Objective,
    qualities: Vec<&'a Quality>,
    /// The tallies of every recording at each place tried. They serve whoever is left out.
    tried: HashMap<Vec<i32>, Vec<Vec<[Tally; 3]>>>,
}

impl<'a> Search<'a> {
    pub fn new(constants: &'static [Constant], objective: Objective, all: &'a [Quality]) -> Self {
        let qualities = all.iter().filter(|quality| quality.weight > 0.0).collect();
        Self { constants, objective, qualities, tried: HashMap::new() }
    }

    /// Sets the constants to the best that it finds for everyone but `left_out`.
    pub fn fit(&mut self, left_out: Option<&str>) {
        let mut place = vec![0; self.constants.len()];
        let mut best = self.figure(&place, left_out);
        for stride in [4, 4, 2, 2, 1] {
            for index in (0..place.len()).filter(|&index| self.constants[index].guess.is_some()) {
                for step in [stride, -stride] {
                    let before = best;
                    loop {
                        place[index] += step;
                        let figure = self.figure(&place, left_out);
                        if figure <= best {
                            place[index] -= step;
                            break;
                        }
                        best = figure;
                    }
                    if best > before {
                        break;
                    }
                }
            }
        }
        self.set(&place);
    }

    fn set(&self, place: &[i32]) {
        for (constant, &at) in self.constants.iter().zip(place) {
            let Some(guess) = constant.guess else { continue };
            let value = f64::from(guess) * (f64::from(at) / PLACES).exp2();
            // Two figures are all that the data bear.
            let unit = 10f64.powi((value.log10().floor() as i32 - 1).max(0));
            constant.set(((value / unit).round() * unit).max(1.0) as i32);
        }
    }

    fn figure(&mut self, place: &[i32], left_out: Option<&str>) -> f64 {
        if !self.tried.contains_key(place) {
            self.set(place);
            let tally = |it: &&Quality| it.recordings.iter().map(self.objective.tally).collect();
            self.tried.insert(place.to_vec(), self.qualities.iter().map(tally).collect());
        }
        let (mut sum, mut weights) = (0.0, 0.0);
        for (quality, tallies) in self.qualities.iter().zip(&self.tried[place]) {
            let mut total = [Tally::default(); 3];
            for (recording, tally) in quality.recordings.iter().zip(tallies) {
                if Some(recording.person.as_str()) != left_out {
                    total.iter_mut().zip(tally).for_each(|(total, &tally)| total.add(tally));
                }
            }
            sum += quality.weight * (self.objective.figure)(total);
            weights += quality.weight;
        }
        let strayed: f64 = place.iter().map(|&at| (f64::from(at) / PLACES).powi(2)).sum();
        sum / weights - PULL * strayed
    }
}
