//! Five people that no partner trains with. Their ways of searching and signalling are their own, so
//! keep them out of the population, and do not change them to suit a result.

use rand::RngExt;
use tacit_core::hunt::{Action, Cell, Game};

use super::{Luck, MOVES, Mind, Person, SEAT, go_beside, moved, partner, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stranger {
    /// Mows the board in long rows, and waits beside the target. Pays the partner no heed.
    Mower,
    /// Heads for whatever is nearest and unseen, and steps out and back from the target to wave.
    Waver,
    /// Tags along behind the partner, and never searches alone.
    Follower,
    /// Searches in a spiral, and walks round and round the target until the partner is near.
    Circler,
    /// Ambles between random spots, often pausing. Goes towards the partner to fetch it, and back.
    Fetcher,
}

impl Stranger {
    pub const ALL: [Self; 5] =
        [Self::Mower, Self::Waver, Self::Follower, Self::Circler, Self::Fetcher];

    pub fn name(self) -> &'static str {
        ["mower", "waver", "follower", "circler", "fetcher"][self as usize]
    }

    pub fn meet(self) -> impl Person {
        Visit {
            who: self,
            mind: Mind::default(),
            searched: 0,
            seen: Vec::new(),
            spot: None,
            waited: 0,
        }
    }
}

struct Visit {
    who: Stranger,
    mind: Mind,
    /// The steps of the search so far.
    searched: u32,
    seen: Vec<bool>,
    spot: Option<Cell>,
    /// The turns since reaching the target.
    waited: u32,
}

impl Person for Visit {
    fn act(&mut self, game: &Game, luck: &mut Luck) -> Action {
        self.mind.notice(game);
        if self.who == Stranger::Fetcher && luck.random_ratio(1, 4) {
            return Action::Stay;
        }
        match self.mind.target {
            Some(target) => self.signal(game, target),
            None if self.who != Stranger::Mower && self.mind.partner_still >= 3 => {
                go_beside(game, partner(game))
            }
            None => self.search(game, luck),
        }
    }
}

impl Visit {
    fn search(&mut self, game: &Game, luck: &mut Luck) -> Action {
        let (settings, here) = (game.rules().settings(), game.hunter(SEAT));
        let (size, view) = (settings.size, settings.view);
        let cell = |n: u32| Cell { x: (n % size) as u8, y: (n / size) as u8 };
        self.searched += 1;
        match self.who {
            Stranger::Mower => {
                let lap = size - 3 + view - 2;
                match (self.searched % lap < size - 3, self.searched / lap % 2) {
                    (true, 0) => Action::Right,
                    (true, _) => Action::Left,
                    (false, _) => Action::Down,
                }
            }
            Stranger::Waver => {
                self.seen.resize((size * size) as usize, false);
                (0..size * size).for_each(|n| self.seen[n as usize] |= game.in_view(SEAT, cell(n)));
                let unseen = (0..size * size).filter(|&n| !self.seen[n as usize]).map(cell);
                let nearest = unseen.min_by_key(|&it| steps(game, here, it));
                go_beside(game, nearest.unwrap_or(partner(game)))
            }
            Stranger::Follower if steps(game, here, partner(game)) <= 2 => Action::Stay,
            Stranger::Follower => go_beside(game, partner(game)),
            Stranger::Circler => {
                let (mut leg, mut left) = (0, self.searched);
                while left > (leg / 2 + 1) * (view - 2) {
                    (leg, left) = (leg + 1, left - (leg / 2 + 1) * (view - 2));
                }
                MOVES[leg as usize % 4]
            }
            Stranger::Fetcher => {
                let spot = self.spot.filter(|&spot| steps(game, here, spot) > 1);
                go_beside(
                    game,
                    *self.spot.insert(spot.unwrap_or(cell(luck.random_range(..size * size)))),
                )
            }
        }
    }

    fn signal(&mut self, game: &Game, target: Cell) -> Action {
        let here = game.hunter(SEAT);
        let is_beside = steps(game, here, target) == 1;
        self.waited += u32::from(is_beside || self.waited > 0);
        if self.waited == 0 || steps(game, partner(game), target) <= 2 {
            return go_beside(game, target);
        }
        match self.who {
            Stranger::Waver if is_beside && !self.waited.is_multiple_of(5) => {
                let is_outwards = |&it: &Action| steps(game, moved(game, here, it), target) == 2;
                MOVES.into_iter().rev().find(is_outwards).unwrap_or(Action::Stay)
            }
            Stranger::Circler => {
                let way = game.offset(target, here);
                match (way.dx, way.dy) {
                    (-1 | 0, -1) => Action::Right,
                    (1, -1 | 0) => Action::Down,
                    (0 | 1, 1) => Action::Left,
                    (-1, 0 | 1) => Action::Up,
                    _ => go_beside(game, target),
                }
            }
            Stranger::Fetcher if (3..7).contains(&(self.waited % 14)) => {
                go_beside(game, partner(game))
            }
            _ => go_beside(game, target),
        }
    }
}
