//! Fits `novice` to the moves of seat 1 in recorded games.
//!
//!     fit_novice GAMES... > core/src/hanabi/novice/fitted.rs
//!     fit_novice --folds 5 GAMES...
//!
//! With `--folds` it writes no model. It fits one without each part of the games in turn, and says
//! how well that foretells the part.

mod examples;
mod model;

use std::path::PathBuf;

use clap::Parser;
use rayon::prelude::*;

use examples::Turn;
use model::Model;

#[derive(Parser)]
struct Args {
    /// hanab.live JSON, with a person in seat 1
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Test on this many parts of the games instead
    #[arg(long, value_parser = clap::value_parser!(u64).range(2..=100))]
    folds: Option<u64>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    moves: f64,
    first: f64,
    loss: f64,
    misplays: f64,
    expected: f64,
}

impl Tally {
    fn add(mut self, model: &Model, turns: &[&Turn]) -> Self {
        for turn in turns {
            let chances = model.chances(turn);
            let best = (0..chances.len()).rev().max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
            self.moves += 1.0;
            self.first += f64::from(best == Some(turn.made));
            self.loss -= f64::from(chances[turn.made]).ln();
            self.misplays += f64::from(turn.misplays.contains(&turn.made));
            self.expected += turn.misplays.iter().map(|&it| f64::from(chances[it])).sum::<f64>();
        }
        self
    }

    fn report(self, what: &str) {
        let Self { moves, first, loss, misplays, expected } = self;
        eprintln!(
            "{what}: {moves} moves, first choice {:.4}, log loss {:.4}; \
             {misplays} misplays, where the model expects {expected:.0}",
            first / moves,
            loss / moves
        );
    }
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let games = examples::read(&args.games)?;
    let turns = |keep: &dyn Fn(u64) -> bool| -> Vec<&Turn> {
        (0..).zip(&games).filter(|&(number, _)| keep(number)).flat_map(|(_, game)| game).collect()
    };
    let Some(folds) = args.folds else {
        let all = turns(&|_| true);
        let model = Model::fit(&all);
        Tally::default().add(&model, &all).report("on the games that it was fitted to");
        print!("{}", model.to_rust());
        return Ok(());
    };
    let fit_without = |fold| Model::fit(&turns(&|number| number % folds != fold));
    let models: Vec<_> = (0..folds).into_par_iter().map(fit_without).collect();
    let test =
        |tally: Tally, (fold, model)| tally.add(model, &turns(&|number| number % folds == fold));
    (0..).zip(&models).fold(Tally::default(), test).report("on games that it was not fitted to");
    Ok(())
}
