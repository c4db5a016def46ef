//! One episode between two seats, each a person or an agent.

use crate::Frozen;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::Serialize;
use tacit_core::hunt::{self, Action, Cell, Game, Hunter, Offset, Rules, Status, episode_rng};
use tacit_core::learn::Fraction;

/// As in training. A wholly greedy agent can fall into a loop with a partner that stands still.
const EXPLORATION: Fraction = Fraction::ratio(1, 10);
/// How many of the partner's moves a view lists.
const SHOWN_MOVES: usize = 6;

#[derive(Clone)]
pub enum Seat {
    Person,
    Agent(Frozen),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("this hunt is over")]
    Over,
    #[error("that move was for another turn")]
    Stale,
    #[error("you have already moved this turn")]
    AlreadyMoved,
    #[error("that action is not allowed now")]
    NotOffered,
}

/// All that one seat may know. Nothing in it tells an agent from a person.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    pub size: u32,
    /// The side of the square in sight.
    pub view: u32,
    pub turn: u32,
    pub turn_limit: u32,
    pub status: Status,
    pub you: Cell,
    pub partner: Cell,
    /// Only while it is in sight, even when the hunt is over.
    pub target: Option<Cell>,
    /// Where the partner said that it was.
    pub told: Option<Cell>,
    /// The partner's last moves, the oldest first. Talking looks like a stay.
    pub partner_moves: Vec<Action>,
    /// What this seat may do now: nothing once it has moved, or when the hunt is over.
    pub actions: Vec<Action>,
    /// Whether the rules include talking.
    pub talk: bool,
}

/// A turn is played as soon as both seats have chosen.
pub struct Match {
    game: Game,
    seats: [Seat; 2],
    rng: Xoshiro128PlusPlus,
    /// Each seat has its own luck, so that the order in which they choose changes nothing.
    luck: [Xoshiro128PlusPlus; 2],
    chosen: [Option<Action>; 2],
    played: Vec<[Action; 2]>,
}

impl Match {
    /// `seed` fixes the starting places. An agent that was made for other rules is refused.
    pub fn new(rules: &Rules, seats: [Seat; 2], seed: u64) -> Result<Self, hunt::Error> {
        for seat in &seats {
            if let Seat::Agent(frozen) = seat {
                frozen.policy().rules().settings().require(rules.settings())?;
            }
        }
        let (mut rng, luck) = (episode_rng(seed, 0), [1, 2].map(|n| episode_rng(seed, n)));
        let game = Game::new(rules, &mut rng);
        Ok(Self { game, seats, rng, luck, chosen: [None; 2], played: Vec::new() })
    }

    /// The whole truth, for scoring. Send a browser only a [`view`](Self::view).
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What both hunters did in each turn so far.
    pub fn played(&self) -> &[[Action; 2]] {
        &self.played
    }

    /// Whether this turn still waits for `seat`.
    fn awaits(&self, seat: Hunter) -> bool {
        self.game.status() == Status::Hunting && self.chosen[seat.index()].is_none()
    }

    /// Takes a seat's action for `turn`, which is the turn of the view that it answers.
    pub fn submit(&mut self, seat: Hunter, turn: u32, action: Action) -> Result<(), MoveError> {
        if self.game.status() != Status::Hunting {
            return Err(MoveError::Over);
        } else if turn != self.game.turn() {
            return Err(MoveError::Stale);
        } else if !self.awaits(seat) {
            return Err(MoveError::AlreadyMoved);
        } else if !self.game.offered(seat).contains(action as u32) {
            return Err(MoveError::NotOffered);
        }
        self.choose(seat, action);
        Ok(())
    }

    /// Lets an agent in `seat` choose, if the turn waits for it, and says whether it did. Agents
    /// move only when called, so the caller decides how long they seem to think.
    pub fn move_agent(&mut self, seat: Hunter) -> bool {
        let (true, Seat::Agent(frozen)) = (self.awaits(seat), &self.seats[seat.index()]) else {
            return false;
        };
        let action =
            frozen.policy().act(&self.game, seat, EXPLORATION, &mut self.luck[seat.index()]);
        self.choose(seat, action);
        true
    }

    fn choose(&mut self, seat: Hunter, action: Action) {
        self.chosen[seat.index()] = Some(action);
        if let [Some(first), Some(second)] = self.chosen {
            self.game.step([first, second], &mut self.rng);
            self.played.push(Hunter::BOTH.map(|hunter| self.game.last_action(hunter)));
            self.chosen = [None; 2];
        }
    }

    pub fn view(&self, seat: Hunter) -> View {
        let settings = self.game.rules().settings();
        let (you, seen) = (self.game.hunter(seat), self.game.observe(seat));
        let along = |from: u8, by: i8| {
            (i32::from(from) + i32::from(by)).rem_euclid(settings.size as i32) as u8
        };
        let cell = |Offset { dx, dy }| Cell { x: along(you.x, dx), y: along(you.y, dy) };
        let recent = self.played[self.played.len().saturating_sub(SHOWN_MOVES)..].iter();
        let offered = (0..self.game.rules().actions())
            .filter(|&action| self.awaits(seat) && self.game.offered(seat).contains(action));
        View {
            size: settings.size,
            view: settings.view,
            turn: self.game.turn(),
            turn_limit: settings.turn_limit,
            status: self.game.status(),
            you,
            partner: cell(seen.partner),
            target: seen.target.map(cell),
            told: seen.told.map(cell),
            partner_moves: recent
                .map(|turn| turn[seat.partner().index()].min(Action::Stay))
                .collect(),
            actions: offered.filter_map(Action::from_index).collect(),
            talk: settings.talk,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Hunter::{First, Second};

    fn agents(seed: u64) -> Match {
        let starter = Frozen::starter();
        let rules = *starter.policy().rules();
        Match::new(&rules, [Seat::Agent(starter.clone()), Seat::Agent(starter)], seed).unwrap()
    }

    #[test]
    fn a_view_holds_the_target_exactly_when_it_is_in_sight() {
        let mut hidden = 0;
        for seed in 0..20 {
            let mut hunt = agents(seed);
            while hunt.move_agent(First) && hunt.move_agent(Second) {
                for seat in Hunter::BOTH {
                    let (game, view) = (hunt.game(), hunt.view(seat));
                    let Offset { dx, dy } = game.offset(view.you, game.target());
                    assert_eq!(view.target, (dx.abs().max(dy.abs()) <= 3).then_some(game.target()));
                    assert_eq!(view.partner, game.hunter(seat.partner()));
                    hidden += u32::from(view.target.is_none());
                }
            }
        }
        assert!(hidden > 100);
    }

    #[test]
    fn the_order_in_which_seats_choose_changes_nothing() {
        let (mut one, mut other) = (agents(3), agents(3));
        while one.move_agent(First) && one.move_agent(Second) {}
        while other.move_agent(Second) && other.move_agent(First) {}
        assert_eq!(one.played(), other.played());
        assert_eq!(one.submit(First, one.game().turn(), Action::Up), Err(MoveError::Over));
    }

    #[test]
    fn two_people_each_move_once_a_turn_and_unseen() {
        let mut hunt = Match::new(&Rules::SMALL, [Seat::Person, Seat::Person], 1).unwrap();
        let before = hunt.view(Second);
        assert_eq!(hunt.submit(First, 0, Action::Talk), Err(MoveError::NotOffered));
        hunt.submit(First, 0, Action::Stay).unwrap();
        assert_eq!(hunt.submit(First, 0, Action::Up), Err(MoveError::AlreadyMoved));
        assert!(!hunt.move_agent(Second));
        assert_eq!(hunt.view(Second), before);
        hunt.submit(Second, 0, Action::Stay).unwrap();
        assert_eq!(hunt.submit(Second, 0, Action::Stay), Err(MoveError::Stale));
    }

    #[test]
    fn an_agent_made_for_other_rules_is_not_seated() {
        let seats = [Seat::Person, Seat::Agent(Frozen::starter())];
        assert!(matches!(Match::new(&Rules::SMALL, seats, 1), Err(hunt::Error::OtherRules { .. })));
    }
}
