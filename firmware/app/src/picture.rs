//! What the lights show.

use tacit_core::gaze::{EyeMovement, EyeMovementKind, Point};
use tacit_core::hanabi::{Suit, Table};
use tacit_core::hunt::{Game, Hunter, Policy, Status, episode_rng};
use tacit_core::link::EXPLORATION;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use crate::Picture;

/// The policy in flash is damaged.
pub const CROSS: Picture =
    [[9, 0, 0, 0, 9], [0, 9, 0, 9, 0], [0, 0, 9, 0, 0], [0, 9, 0, 9, 0], [9, 0, 0, 0, 9]];

/// Hanabi, waiting for a PC.
pub const LETTER_H: Picture =
    [[0, 5, 0, 5, 0], [0, 5, 0, 5, 0], [0, 5, 5, 5, 0], [0, 5, 0, 5, 0], [0, 5, 0, 5, 0]];

/// The target shines in the middle. A hunter too far from it to be drawn glows faintly on the rim.
fn hunt(game: &Game) -> Picture {
    let mut picture = Picture::default();
    for hunter in Hunter::BOTH {
        let offset = game.offset(game.target(), game.hunter(hunter));
        let (across, down) = (offset.dx.clamp(-2, 2), offset.dy.clamp(-2, 2));
        let is_near = (across, down) == (offset.dx, offset.dy);
        picture[(down + 2) as usize][(across + 2) as usize] = if is_near { 6 } else { 2 };
    }
    picture[2][2] = 9;
    picture
}

/// A column for each stack, on a faint ground.
pub fn stacks(table: &Table) -> Picture {
    [5, 4, 3, 2, 1].map(|rank| Suit::ALL.map(|suit| if table.stack(suit) >= rank { 9 } else { 1 }))
}

/// A light where the eyes are, which is brightest while they follow something. None in a blink.
pub fn eyes(movement: Option<EyeMovement>) -> Picture {
    let mut picture = Picture::default();
    if let Some(EyeMovement { kind, to: Some(to), .. }) = movement {
        let cell = |at: i32| (at / (Point::ONE / 5)).clamp(0, 4) as usize;
        picture[cell(to.y)][cell(to.x)] = if kind == EyeMovementKind::Pursuit { 9 } else { 4 };
    }
    picture
}

/// Episode after episode, for the lights.
pub(crate) struct HuntAnimation {
    game: Option<Game>,
    rng: Xoshiro128PlusPlus,
}

impl HuntAnimation {
    pub fn new(seed: u64) -> Self {
        Self { game: None, rng: episode_rng(seed, 0) }
    }

    #[inline(never)]
    pub fn advance(&mut self, policy: &Policy) -> Picture {
        let game = match &mut self.game {
            Some(game) if game.status() == Status::Hunting => {
                policy.step(game, EXPLORATION, &mut self.rng);
                game
            }
            over => over.insert(Game::new(policy.rules(), &mut self.rng)),
        };
        hunt(game)
    }
}
