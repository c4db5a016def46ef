//! One episode, a turn at a time.

use rand_core::Rng;

use super::lanes::{Lanes, scatter};
use super::{Action, Cell, Error, Hunter, Offset, Rules};
use crate::learn::{Actions, choice};

/// How an episode stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Hunting,
    /// Both hunters are next to the target.
    Caught,
    /// The turns have run out.
    OutOfTime,
}

impl Status {
    #[inline(always)]
    pub(super) fn of<const N: usize>(lanes: &Lanes<N>, rules: &Rules, lane: usize) -> Self {
        if lanes.caught[lane] != 0 {
            Self::Caught
        } else if u32::from(lanes.turn[lane]) >= rules.settings.turn_limit {
            Self::OutOfTime
        } else {
            Self::Hunting
        }
    }
}

/// What one hunter knows, and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Observation {
    /// The target, if it is in view.
    pub target: Option<Offset>,
    /// Where the partner said that the target was, until this hunter sees it.
    pub told: Option<Offset>,
    /// The partner, at any distance.
    pub partner: Offset,
    /// Turns since the target was in view, up to the rules' `memory`, which also means never.
    pub since_seen: u32,
    /// The partner's last moves: each action's number is a digit in base 5 (6 where talking shows
    /// in the history), with the latest lowest. Before the first turn they are all stays.
    pub history: u32,
    /// Turns that this hunter must still wait after talking.
    pub pause: u32,
}

/// One episode. It is a plain value, with no pointers in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    lane: Lanes<1>,
}

impl Game {
    /// Starts with the hunters and the target on different random cells.
    pub fn new<R: Rng + ?Sized>(rules: &Rules, rng: &mut R) -> Self {
        Self::on(rules, scatter(rules, rng))
    }

    /// Starts with the hunters and the target on these cells.
    pub fn placed(rules: &Rules, hunters: [Cell; 2], target: Cell) -> Result<Self, Error> {
        let cells = [hunters[0], hunters[1], target];
        let on_board = cells.iter().all(|cell| cell.x.max(cell.y) < rules.torus().size);
        if !on_board || hunters[0] == hunters[1] || hunters.contains(&target) {
            return Err(Error::Placement);
        }
        Ok(Self::on(rules, cells))
    }

    fn on(rules: &Rules, cells: [Cell; 3]) -> Self {
        let mut game = Self { rules: *rules, lane: Lanes::EMPTY };
        game.lane.start(rules, 0, cells);
        game
    }

    /// Plays a turn with each hunter's action. One that is blocked or not offered is a stay.
    /// Only an escaping target draws from `rng`. An episode that is over does not change.
    #[inline(never)] // Inlined in a loop over episodes, it runs out of registers and is slower.
    pub fn step<R: Rng + ?Sized>(&mut self, actions: [Action; 2], rng: &mut R) -> Status {
        if self.status() == Status::Hunting {
            self.lane.step(&self.rules, [[actions[0] as u8], [actions[1] as u8]], rng);
        }
        self.status()
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        Status::of(&self.lane, &self.rules, 0)
    }

    /// The turns played so far.
    pub fn turn(&self) -> u32 {
        u32::from(self.lane.turn[0])
    }

    /// Where `hunter` is.
    pub fn hunter(&self, hunter: Hunter) -> Cell {
        self.lane.hunters[hunter.index()].get(0)
    }

    /// Where the target is. Show a player only what [`observe`](Self::observe) gives.
    pub fn target(&self) -> Cell {
        self.lane.target.get(0)
    }

    /// The shortest way from one cell of the board to another.
    pub fn offset(&self, from: Cell, to: Cell) -> Offset {
        self.rules.torus().offset(from, to)
    }

    /// Whether `cell` is in the view of `hunter`.
    pub fn in_view(&self, hunter: Hunter, cell: Cell) -> bool {
        self.rules.torus().sees(self.hunter(hunter), cell)
    }

    /// What `hunter` did in the last turn, where a blocked move is a stay.
    pub fn last_action(&self, hunter: Hunter) -> Action {
        Action::or_stay(u32::from(self.lane.did[hunter.index()][0]))
    }

    /// Whether either hunter has talked.
    pub fn talked(&self) -> bool {
        self.lane.talked[0] != 0
    }

    /// The numbers of the actions that `hunter` may take now.
    pub fn offered(&self, hunter: Hunter) -> Actions {
        self.lane.offered(&self.rules, hunter.index(), 0)
    }

    /// One of the offered actions, each as likely as the others.
    pub fn random_action<R: Rng + ?Sized>(&self, hunter: Hunter, rng: &mut R) -> Action {
        Action::or_stay(choice::pick(self.offered(hunter), rng.next_u32() as u16))
    }

    /// What `hunter` knows.
    pub fn observe(&self, hunter: Hunter) -> Observation {
        let (lane, index) = (&self.lane, hunter.index());
        let offset = |to| self.offset(self.hunter(hunter), to);
        Observation {
            target: (lane.sees[index][0] != 0).then(|| offset(self.target())),
            told: (lane.is_told[index][0] != 0).then(|| offset(lane.told[index].get(0))),
            partner: offset(self.hunter(hunter.partner())),
            since_seen: u32::from(lane.since_seen[index][0]),
            history: lane.trail[hunter.partner().index()][0],
            pause: u32::from(lane.pause[index][0]),
        }
    }

    /// What `hunter` knows as one number below [`Rules::states`], for a table of your own.
    pub fn state(&self, hunter: Hunter) -> u32 {
        self.lane.state(&self.rules, hunter.index(), 0)
    }

    /// A copy in which `hunter` remembers another [`Observation::history`] of its partner, for
    /// asking whether a policy listens to it. A number too large for the rules wraps around.
    pub fn with_history(mut self, hunter: Hunter, history: u32) -> Self {
        let history = history.checked_rem(self.rules.histories).unwrap_or(0);
        self.lane.trail[hunter.partner().index()][0] = history;
        self
    }
}
