//! Playing by a frozen policy.

use core::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::{Action, Error, Game, Hunter, Rules, Settings, Status, Tally};
use crate::format::Reader;
use crate::learn::{self, Fraction};

/// Both hunters' frozen policy and the rules that it was made for, read in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy<'a> {
    rules: Rules,
    frozen: learn::Policy<'a>,
}

impl<'a> Policy<'a> {
    /// Checks the bytes from [`Rules::freeze`] or `tacit hunt export`, and borrows them.
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        Self::new(learn::Policy::open(blob)?)
    }

    /// As [`open`](Self::open) without the checksum, in constant time, for bytes that have been
    /// opened before. Damaged bytes can give poor moves, but never a panic.
    pub fn reopen(blob: &'a [u8]) -> Result<Self, Error> {
        Self::new(learn::Policy::reopen(blob)?)
    }

    fn new(frozen: learn::Policy<'a>) -> Result<Self, Error> {
        let settings = Settings::read_label(&mut Reader::new(frozen.label()))?;
        let rules = Rules::check(settings).map_err(|_| Error::Malformed)?;
        let shape = (frozen.states(), frozen.actions());
        if !frozen.is_compact() || shape != (rules.rows(), rules.actions()) {
            return Err(Error::Malformed);
        }
        Ok(Self { rules, frozen })
    }

    /// The rules that it was made for. [`Settings::require`] names a difference from others.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What `hunter` does in a `game` of [these rules](Self::rules): the best action that it
    /// learned, or a random one if it learned none, and with probability `exploration`.
    pub fn act<R: Rng + ?Sized>(
        &self,
        game: &Game,
        hunter: Hunter,
        exploration: Fraction,
        rng: &mut R,
    ) -> Action {
        let row = game.state(hunter).wrapping_add(self.rules.first_row(hunter.index()));
        let choice = self.frozen.choose_compact(row, game.offered(hunter), exploration, rng);
        choice.map_or(Action::Stay, Action::or_stay)
    }

    /// Plays one turn of `game` for both hunters.
    pub fn step<R: Rng + ?Sized>(
        &self,
        game: &mut Game,
        exploration: Fraction,
        rng: &mut R,
    ) -> Status {
        let first = self.act(game, Hunter::First, exploration, rng);
        let second = self.act(game, Hunter::Second, exploration, rng);
        game.step([first, second], rng)
    }

    /// Plays the `episodes` with these numbers. Each has its own [`episode_rng`], so a range can
    /// be split among threads or frames with the same result.
    pub fn evaluate(&self, seed: u64, episodes: Range<u64>, exploration: Fraction) -> Tally {
        play(&self.rules, seed, episodes, |game, rng| self.step(game, exploration, rng))
    }
}

/// The generator that starts and plays the episode with this number, in a run with this `seed`.
pub fn episode_rng(seed: u64, episode: u64) -> Xoshiro128PlusPlus {
    // An odd multiplier keeps the episodes of neighbouring seeds apart.
    Xoshiro128PlusPlus::seed_from_u64(
        seed.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(episode),
    )
}

/// As [`Policy::evaluate`] for hunters that move at random: the baseline to beat.
pub fn evaluate_random(rules: &Rules, seed: u64, episodes: Range<u64>) -> Tally {
    play(rules, seed, episodes, |game, rng| {
        let actions = Hunter::BOTH.map(|hunter| game.random_action(hunter, rng));
        game.step(actions, rng)
    })
}

fn play(
    rules: &Rules,
    seed: u64,
    episodes: Range<u64>,
    step: impl Fn(&mut Game, &mut Xoshiro128PlusPlus) -> Status,
) -> Tally {
    let mut tally = Tally::default();
    for episode in episodes {
        let mut rng = episode_rng(seed, episode);
        let mut game = Game::new(rules, &mut rng);
        while step(&mut game, &mut rng) == Status::Hunting {}
        tally.record(&game);
    }
    tally
}
