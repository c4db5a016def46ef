//! One tick of the arena.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) const TICKS_PER_SECOND: u32 = 5;
const HEALTH: u8 = 3;
const RELOAD_TICKS: u8 = 3;
const OUT_TICKS: u8 = 5;
/// Cells that a shot crosses in a tick.
const SHOT_SPEED: usize = 3;

/// Across and down.
pub(super) type Cell = [i32; 2];

/// In the order of their yaw: 0, 90, 180 and 270 degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Right,
    Up,
    Left,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    pub fn from(self, [x, y]: Cell) -> Cell {
        [[x + 1, y], [x, y - 1], [x - 1, y], [x, y + 1]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Input {
    pub way: Option<Direction>,
    pub fire: bool,
}

/// What every player can see of another. It holds no score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Body {
    pub name: String,
    pub skin: String,
    pub at: Cell,
    pub facing: Direction,
    /// None left means out, for the moment.
    pub health: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shot {
    pub at: Cell,
    pub way: Direction,
    #[serde(skip)]
    by: usize,
}

#[derive(Default)]
struct PlayerRecord {
    /// Ticks until it can fire, or until it is back.
    wait: u8,
    kills: u32,
    suicides: u32,
    trace: Vec<(f64, i32, i32, u32)>,
}

/// What a cell of a map holds. All round it is wall.
pub(super) fn ground(map: &[String], [x, y]: Cell) -> u8 {
    *map.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)).unwrap_or(&b'#')
}

pub(super) fn steps_apart(a: Cell, b: Cell) -> u32 {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
}

pub(super) struct Arena {
    pub map: Vec<String>,
    pub bodies: Vec<Body>,
    pub shots: Vec<Shot>,
    pub tick: u32,
    records: Vec<PlayerRecord>,
    rng: Xoshiro256PlusPlus,
}

impl Arena {
    /// `players` are names and skins.
    pub fn new(
        map: Vec<String>,
        players: impl Iterator<Item = (String, String)>,
        seed: u64,
    ) -> Self {
        let body =
            |(name, skin)| Body { name, skin, at: [-9, -9], facing: Direction::Up, health: 0 };
        let bodies: Vec<Body> = players.map(body).collect();
        let records = bodies.iter().map(|_| PlayerRecord::default()).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut arena = Self { map, bodies, shots: Vec::new(), tick: 0, records, rng };
        (0..arena.bodies.len()).for_each(|seat| arena.spawn(seat));
        arena
    }

    fn occupant(&self, cell: Cell) -> Option<usize> {
        self.bodies.iter().position(|body| body.health > 0 && body.at == cell)
    }

    fn spawn(&mut self, seat: usize) {
        let (width, height) = (self.map[0].len() as i32, self.map.len() as i32);
        let is_safe = |&cell: &Cell| {
            let clear = |body: &Body| body.health == 0 || steps_apart(body.at, cell) > 4;
            ground(&self.map, cell) == b'.' && self.bodies.iter().all(clear)
        };
        let cells: Vec<Cell> =
            (0..width * height).map(|at| [at % width, at / width]).filter(is_safe).collect();
        if let Some(&cell) = cells.choose(&mut self.rng) {
            (self.bodies[seat].at, self.bodies[seat].health) = (cell, HEALTH);
        }
    }

    fn knock_out(&mut self, seat: usize) {
        (self.bodies[seat].health, self.records[seat].wait) = (0, OUT_TICKS);
    }

    pub fn step(&mut self, inputs: &[Input]) {
        // Taking turns to go first favours no seat.
        let first = self.tick as usize;
        for seat in (0..inputs.len()).map(|at| (first + at) % inputs.len()) {
            self.act(seat, inputs[seat]);
        }
        for _ in 0..SHOT_SPEED {
            let flying = std::mem::take(&mut self.shots);
            self.shots = flying.into_iter().filter_map(|shot| self.fly(shot)).collect();
        }
        self.tick += 1;
        let seconds = self.seconds();
        for (body, record) in
            self.bodies.iter().zip(&mut self.records).filter(|(body, _)| body.health > 0)
        {
            record.trace.push((seconds, body.at[0], -body.at[1], 90 * body.facing as u32));
        }
    }

    fn act(&mut self, seat: usize, input: Input) {
        self.records[seat].wait = self.records[seat].wait.saturating_sub(1);
        let is_ready = self.records[seat].wait == 0;
        if self.bodies[seat].health == 0 {
            if is_ready {
                self.spawn(seat);
            }
            return;
        }
        if let Some(way) = input.way {
            let next = way.from(self.bodies[seat].at);
            self.bodies[seat].facing = way;
            if ground(&self.map, next) != b'#' && self.occupant(next).is_none() {
                self.bodies[seat].at = next;
            }
        }
        let Body { at, facing, .. } = self.bodies[seat];
        if ground(&self.map, at) == b'o' {
            self.records[seat].suicides += 1;
            self.knock_out(seat);
        } else if input.fire && is_ready {
            self.records[seat].wait = RELOAD_TICKS;
            self.shots.push(Shot { at, way: facing, by: seat });
        }
    }

    /// Moves a shot one cell, unless it hits something.
    fn fly(&mut self, shot: Shot) -> Option<Shot> {
        let next = shot.way.from(shot.at);
        let struck = [shot.at, next]
            .into_iter()
            .filter_map(|cell| self.occupant(cell))
            .find(|&seat| seat != shot.by);
        let Some(seat) = struck else {
            return (ground(&self.map, next) != b'#').then_some(Shot { at: next, ..shot });
        };
        self.bodies[seat].health -= 1;
        if self.bodies[seat].health == 0 {
            self.records[shot.by].kills += 1;
            self.knock_out(seat);
        }
        None
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.tick) / f64::from(TICKS_PER_SECOND)
    }

    pub fn scores(&self) -> Vec<f64> {
        self.records
            .iter()
            .map(|record| f64::from(record.kills) - f64::from(record.suicides))
            .collect()
    }

    pub fn kills(&self) -> f64 {
        self.records.iter().map(|record| f64::from(record.kills)).sum()
    }

    /// The result, as a study reads it.
    pub fn result(&self) -> Value {
        let seats = self.bodies.iter().zip(&self.records).zip(self.scores()).map(|((body, record), score)| {
            let PlayerRecord { kills, suicides, trace, .. } = record;
            json!({ "name": body.name, "score": score, "kills": kills, "suicides": suicides, "trace": trace })
        });
        json!({ "seconds": self.seconds(), "seats": Vec::from_iter(seats) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_hits_are_a_kill_and_a_pit_is_a_suicide() {
        let players = ["a", "b"].map(|name| (name.to_owned(), String::new()));
        let mut arena = Arena::new(vec!["o..........".into()], players.into_iter(), 1);
        (arena.bodies[0].at, arena.bodies[0].facing, arena.bodies[1].at) =
            ([1, 0], Direction::Right, [3, 0]);
        (0..7).for_each(|_| arena.step(&[Input { way: None, fire: true }, Input::default()]));
        assert_eq!((arena.scores(), arena.bodies[1].health), (vec![1.0, 0.0], 0));
        arena.step(&[Input { way: Some(Direction::Left), fire: false }, Input::default()]);
        assert_eq!((arena.scores(), arena.kills()), (vec![0.0, 0.0], 1.0));
        assert_eq!(arena.result()["seats"][0]["suicides"], 1);
    }
}
