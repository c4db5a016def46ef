//! The people that a partner trains with. Each has habits drawn at random.

use rand::RngExt;
use tacit_core::hunt::{Action, Cell, Game};

use super::{Luck, MOVES, Mind, Person, SEAT, go_beside, partner, steps};

#[derive(Clone, Copy)]
enum Search {
    /// Straight on, with a step to the side once in so many.
    Slant(u32),
    /// Straight on, with a turn once in so many at random.
    Wander(u32),
    /// Makes for the partner on half of its turns.
    Cling,
    /// Stands about, and leaves it to the partner.
    Idle,
}

/// What a person does beside the target, until the partner is near.
#[derive(Clone, Copy)]
enum Signal {
    Wait,
    /// So many steps one way, and as many back.
    Pace(u32),
    /// Round four cells.
    Twirl,
    /// Any way, within so many steps of the target.
    Fidget(u32),
}

/// One member of the population, for one hunt.
pub struct Player {
    search: Search,
    signal: Signal,
    /// After how many still turns of the partner's they go to it.
    heeds_after: u32,
    /// In a hundred turns, how many are pauses, and how many are wrong keys.
    pauses: u32,
    slips: u32,
    /// An index into `MOVES`, and what a turn adds to it.
    heading: usize,
    hand: usize,
    signalled: u32,
    mind: Mind,
}

impl Player {
    pub fn draw(luck: &mut Luck) -> Self {
        let search = match luck.random_range(0..20) {
            0..8 => Search::Slant(luck.random_range(2..6)),
            8..16 => Search::Wander(luck.random_range(3..12)),
            16..19 => Search::Cling,
            _ => Search::Idle,
        };
        let signal = match luck.random_range(0..10) {
            0..4 => Signal::Wait,
            4..7 => Signal::Pace(luck.random_range(1..3)),
            7 => Signal::Twirl,
            _ => Signal::Fidget(luck.random_range(2..5)),
        };
        let is_heedless = !matches!(search, Search::Idle) && luck.random_ratio(1, 5);
        Self {
            search,
            signal,
            heeds_after: if is_heedless { u32::MAX } else { luck.random_range(2..5) },
            pauses: [0, 0, 5, 20][luck.random_range(..4usize)],
            slips: luck.random_range(0..8),
            heading: luck.random_range(..4usize),
            hand: if luck.random() { 1 } else { 3 },
            signalled: 0,
            mind: Mind::default(),
        }
    }

    fn search(&mut self, game: &Game, luck: &mut Luck) -> Action {
        match self.search {
            _ if self.mind.partner_still >= self.heeds_after => go_beside(game, partner(game)),
            Search::Slant(every) if game.turn().is_multiple_of(every) => self.turned(1),
            Search::Slant(_) => self.turned(0),
            Search::Cling if luck.random() => go_beside(game, partner(game)),
            Search::Cling | Search::Idle => Action::Stay,
            Search::Wander(every) => {
                if luck.random_ratio(1, every) {
                    self.heading += if luck.random() { 1 } else { 3 };
                }
                self.turned(0)
            }
        }
    }

    fn signal(&mut self, game: &Game, target: Cell, luck: &mut Luck) -> Action {
        let away = steps(game, game.hunter(SEAT), target);
        let reach = if let Signal::Fidget(reach) = self.signal { reach } else { 3 };
        if steps(game, partner(game), target) <= 2
            || away > if self.signalled == 0 { 1 } else { reach }
        {
            self.signalled = 0;
            return go_beside(game, target);
        }
        self.signalled += 1;
        let beat = self.signalled as usize - 1;
        match self.signal {
            Signal::Wait => go_beside(game, target),
            Signal::Pace(length) => self.turned(beat / length as usize % 2 * 2),
            Signal::Twirl => self.turned(beat),
            Signal::Fidget(_) => MOVES[luck.random_range(..4usize)],
        }
    }

    fn turned(&self, quarters: usize) -> Action {
        MOVES[(self.heading + self.hand * quarters) % 4]
    }
}

impl Person for Player {
    fn act(&mut self, game: &Game, luck: &mut Luck) -> Action {
        self.mind.notice(game);
        let draw = luck.random_range(0..100);
        match self.mind.target {
            _ if draw < self.pauses => Action::Stay,
            _ if draw < self.pauses + self.slips => MOVES[luck.random_range(..4usize)],
            Some(target) => self.signal(game, target, luck),
            None => self.search(game, luck),
        }
    }
}
