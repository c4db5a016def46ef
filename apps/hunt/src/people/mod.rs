//! Scripted people: a population for a partner to learn with, and five strangers to test it on.
//!
//! They are simulated, and follow no recordings. Each knows only what the page shows a player.

mod population;
mod strangers;
#[cfg(test)]
mod tests;

use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::hunt::{Action, Cell, Game, Hunter, Offset, Policy, Status, episode_rng};

pub use population::Player;
pub use strangers::Stranger;

use crate::{Evaluation, Trial};

type Luck = Xoshiro128PlusPlus;

/// The seat that the page gives a person.
const SEAT: Hunter = Hunter::First;
const MOVES: [Action; 4] = [Action::Up, Action::Right, Action::Down, Action::Left];

pub trait Person {
    fn act(&mut self, game: &Game, luck: &mut Luck) -> Action;
}

/// Plays an episode with the person that `meet` gives. `watch` sees its start and every turn.
pub fn play<P: Person>(
    policy: Policy,
    trial: Trial,
    episode: u64,
    meet: impl FnOnce(&mut Luck) -> P,
    mut watch: impl FnMut(&Game),
) -> Game {
    let mut luck = episode_rng(trial.seed, episode);
    let (mut game, mut person) = (Game::new(policy.rules(), &mut luck), meet(&mut luck));
    watch(&game);
    while game.status() == Status::Hunting {
        let first = person.act(&game, &mut luck);
        let second = policy.act(&game, SEAT.partner(), trial.exploration, &mut luck);
        game.step([first, second], &mut luck);
        watch(&game);
    }
    game
}

/// How `policy` does with one of the strangers.
pub fn evaluate(
    policy: Policy,
    trial: Trial,
    stranger: Stranger,
    progress: impl Fn(),
) -> Evaluation {
    let mut evaluation = Evaluation::default();
    for episode in 0..trial.episodes {
        evaluation.add(&play(policy, trial, episode, |_| stranger.meet(), |_| ()));
        progress();
    }
    evaluation
}

/// What a person has in mind besides the board.
#[derive(Default)]
struct Mind {
    /// Where the target was last seen.
    target: Option<Cell>,
    /// For how many turns the partner has stood still.
    partner_still: u32,
}

impl Mind {
    fn notice(&mut self, game: &Game) {
        if game.observe(SEAT).target.is_some() {
            self.target = Some(game.target());
        } else if self.target.is_some_and(|cell| game.in_view(SEAT, cell)) {
            self.target = None;
        }
        let stays = game.turn() > 0 && game.last_action(SEAT.partner()) >= Action::Stay;
        self.partner_still = if stays { self.partner_still + 1 } else { 0 };
    }
}

fn partner(game: &Game) -> Cell {
    game.hunter(SEAT.partner())
}

fn steps(game: &Game, from: Cell, to: Cell) -> u32 {
    game.offset(from, to).steps()
}

fn moved(game: &Game, from: Cell, action: Action) -> Cell {
    let size = game.rules().settings().size as u8;
    let along =
        |at: u8, back, on| (at + size + u8::from(action == on) - u8::from(action == back)) % size;
    Cell {
        x: along(from.x, Action::Left, Action::Right),
        y: along(from.y, Action::Up, Action::Down),
    }
}

/// A step to the cell beside `goal`, round the partner if it is in the way.
fn go_beside(game: &Game, goal: Cell) -> Action {
    let here = game.hunter(SEAT);
    if steps(game, here, goal) <= 1 {
        return Action::Stay;
    }
    let is_free = |&action: &Action| moved(game, here, action) != partner(game);
    let left = |&action: &Action| {
        let Offset { dx, dy } = game.offset(moved(game, here, action), goal);
        i32::from(dx).pow(2) + i32::from(dy).pow(2)
    };
    MOVES.into_iter().filter(is_free).min_by_key(left).unwrap_or(Action::Stay)
}
