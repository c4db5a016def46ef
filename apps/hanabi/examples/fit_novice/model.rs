//! The core's two networks in floating point, and how they are fitted: by Adam with weight decay,
//! to the greatest likelihood of the recorded moves, averaged over the last epochs.

use std::f32::consts::LN_2;
use std::fmt::Write;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hanabi::novice_fitting::{HIDDEN, WEIGHT_ONE};

use crate::examples::{Inputs, Turn};

const EPOCHS: usize = 24;
const AVERAGED_EPOCHS: usize = 12;
const RATE: f32 = 0.01;
const DECAY: f32 = 0.08;
const BATCH: usize = 64;
/// The largest weight that fits the core's bytes.
const LIMIT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

type Row = [f32; HIDDEN];

fn add(sums: &mut Row, row: &Row, factor: f32) {
    *sums = std::array::from_fn(|unit| sums[unit] + row[unit] * factor);
}

/// Where a network's rows start among the model's, and where they end.
#[derive(Clone, Copy)]
struct Network {
    context: usize,
    own: usize,
    outputs: usize,
    end: usize,
}

impl Network {
    fn new(context: usize, [shared, own, outputs]: [usize; 3]) -> Self {
        let own_start = context + shared;
        Self { context, own: own_start, outputs: own_start + own, end: own_start + own + outputs }
    }
}

pub struct Model {
    rows: Vec<Row>,
    /// For cards, and for clues.
    networks: [Network; 2],
}

impl Model {
    pub fn fit(turns: &[&Turn]) -> Self {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let mut model = Self::random(turns, &mut rng);
        let zeros = vec![[0.0; HIDDEN]; model.rows.len()];
        let (mut mean, mut square, mut average) = (zeros.clone(), zeros.clone(), zeros.clone());
        let (mut turns, mut steps, mut averaged) = (turns.to_vec(), 0, 0.0);
        for epoch in 0..EPOCHS {
            turns.shuffle(&mut rng);
            for batch in turns.chunks(BATCH) {
                let mut slopes = zeros.clone();
                batch.iter().for_each(|turn| model.add_slopes(turn, &mut slopes));
                steps += 1;
                let rate =
                    RATE * (1.0 - 0.999_f32.powi(steps)).sqrt() / (1.0 - 0.9_f32.powi(steps));
                let moments = mean.as_flattened_mut().iter_mut().zip(square.as_flattened_mut());
                let weights = model.rows.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
                for ((weight, slope), (mean, square)) in weights.zip(moments) {
                    // The tiny terms keep the moments clear of subnormal numbers, which are slow.
                    *mean += 0.1 * (slope - *mean) + 1e-20;
                    *square += 0.001 * (slope * slope - *square) + 1e-20;
                    let step = rate * *mean / (square.sqrt() + 1e-3) + RATE * DECAY * *weight;
                    *weight = (*weight - step).clamp(-LIMIT, LIMIT);
                }
                if epoch >= EPOCHS - AVERAGED_EPOCHS {
                    average.iter_mut().zip(&model.rows).for_each(|(sums, row)| add(sums, row, 1.0));
                    averaged += 1.0;
                }
            }
        }
        // Rounded as the core holds them, so that what is tested is what is shipped.
        let one = f32::from(WEIGHT_ONE);
        model.rows =
            average.iter().map(|row| row.map(|sum| (sum / averaged * one).round() / one)).collect();
        model
    }

    fn random(turns: &[&Turn], rng: &mut impl Rng) -> Self {
        let clue_inputs = turns.iter().flat_map(|turn| &turn.clues).next().map_or(0, |it| it.len);
        let card = Network::new(0, [turns[0].context.len, turns[0].cards[0].len, 2]);
        let clue = Network::new(card.end, [turns[0].context.len, clue_inputs, 1]);
        let rows = (0..clue.end).map(|_| std::array::from_fn(|_| rng.random_range(-0.2..0.2)));
        Self { rows: rows.collect(), networks: [card, clue] }
    }

    fn sum(&self, mut sums: Row, first: usize, inputs: &Inputs) -> Row {
        inputs.values.iter().for_each(|&(at, value)| add(&mut sums, &self.rows[first + at], value));
        sums
    }

    /// The hidden units for each card and each clue, and the chance of each option.
    fn forward(&self, turn: &Turn) -> (Vec<Row>, Vec<f32>) {
        let (mut layers, mut scores) = (Vec::with_capacity(16), Vec::with_capacity(20));
        for (network, things) in self.networks.into_iter().zip([&turn.cards, &turn.clues]) {
            let shared = self.sum([0.0; HIDDEN], network.context, &turn.context);
            for inputs in things {
                let sums = self.sum(shared, network.own, inputs);
                let hidden = sums.map(|sum| sum.max(0.0));
                let score = |row: &Row| row.iter().zip(&hidden).map(|(a, b)| a * b).sum::<f32>();
                scores.extend(self.rows[network.outputs..network.end].iter().map(score));
                layers.push(hidden);
            }
        }
        if !turn.may_discard {
            (0..turn.cards.len()).for_each(|slot| scores[2 * slot + 1] = f32::NEG_INFINITY);
        }
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = (*score - best).exp2());
        let total: f32 = scores.iter().sum();
        (layers, scores.iter().map(|weight| weight / total).collect())
    }

    pub fn chances(&self, turn: &Turn) -> Vec<f32> {
        self.forward(turn).1
    }

    /// Adds the slope of one turn's log loss along each weight.
    fn add_slopes(&self, turn: &Turn, slopes: &mut [Row]) {
        let (layers, mut errors) = self.forward(turn);
        errors[turn.made] -= 1.0;
        let (mut layers, mut errors) = (layers.iter(), errors.iter());
        for (network, things) in self.networks.into_iter().zip([&turn.cards, &turn.clues]) {
            let mut shared = [0.0; HIDDEN];
            for (inputs, hidden) in things.iter().zip(&mut layers) {
                let mut back = [0.0; HIDDEN];
                for (output, error) in (network.outputs..network.end).zip(&mut errors) {
                    add(&mut slopes[output], hidden, error * LN_2);
                    add(&mut back, &self.rows[output], error * LN_2);
                }
                let back = std::array::from_fn(|unit| back[unit] * f32::from(hidden[unit] > 0.0));
                inputs
                    .values
                    .iter()
                    .for_each(|&(at, value)| add(&mut slopes[network.own + at], &back, value));
                add(&mut shared, &back, 1.0);
            }
            for &(at, value) in &turn.context.values {
                add(&mut slopes[network.context + at], &shared, value);
            }
        }
    }

    /// The core's `fitted.rs`.
    pub fn to_rust(&self) -> String {
        let mut text = String::from(
            "//! Written by `scripts/fit/novice`. Each row belongs to an input, in the order of `inputs.rs`.\n\
             //!\n\
             //! Fitted to games from HanabiData, by Markus Eger and Chris Martens (CC BY 4.0).\n\n\
             use super::network::Network;\n",
        );
        for (name, Network { context, own, outputs, end }) in
            ["CARD", "CLUE"].into_iter().zip(self.networks)
        {
            let count = end - outputs;
            _ = writeln!(
                text,
                "\n#[rustfmt::skip]\npub(super) static {name}: Network<{count}> = Network {{"
            );
            for (field, rows) in [
                ("context: &", context..own),
                ("own: &", own..outputs),
                ("outputs: ", outputs..end),
            ] {
                _ = writeln!(text, "    {field}[");
                for row in &self.rows[rows] {
                    _ = writeln!(
                        text,
                        "        {:?},",
                        row.map(|it| (it * f32::from(WEIGHT_ONE)) as i8)
                    );
                }
                text += "    ],\n";
            }
            text += "};\n";
        }
        text
    }
}
