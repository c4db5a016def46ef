//! Walking, in straight lines. A walk is planned once, and a position is worked out when asked for.

use serde::{Deserialize, Serialize};
use tacit_core::gesture::{Meaning, Performer};
use tacit_core::town::{Activity, Fact, Intent, Order, Position};

use super::Scene;
use crate::spread;

/// Metres east and north.
pub type Point = [f32; 2];

pub(super) const RUNNING_SPEED: f32 = 4.5;

/// The chance in a hundred that a hunter finds prey on one ground.
const QUARRY_PERCENT: u32 = 55;

pub fn metres(position: Position) -> Point {
    [position.x as f32 / 100.0, position.y as f32 / 100.0]
}

pub fn distance(a: Point, b: Point) -> f32 {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    (x * x + y * y).sqrt()
}

/// The point `length` along the line from one to another; a negative length leads away.
pub(super) fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(0.01);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walker {
    from: Point,
    to: Point,
    left_ms: u64,
    /// When its walk ends or, for a hunter at a ground, when it sights prey.
    pub(super) due_ms: Option<u64>,
    pub dead: bool,
    performer: [u32; 2],
    /// The citizen whom its gesture is for.
    pub(super) gesturing_to: Option<u32>,
    /// The last action of that gesture.
    #[serde(skip)]
    pub pose: &'static str,
    #[serde(skip)]
    pub(super) district: u32,
}

impl Walker {
    pub fn position(&self, now_ms: u64) -> Point {
        let Some(due_ms) = self.due_ms.filter(|&due| now_ms < due) else { return self.to };
        let share = now_ms.saturating_sub(self.left_ms) as f32
            / due_ms.saturating_sub(self.left_ms).max(1) as f32;
        [0, 1].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * share)
    }

    /// Metres to where it is going.
    pub fn way_left(&self, now_ms: u64) -> f32 {
        distance(self.position(now_ms), self.to)
    }

    pub(super) fn is_walking(&self) -> bool {
        self.from != self.to
    }

    pub fn performer(&self) -> Performer {
        bytemuck::cast(self.performer)
    }

    pub(super) fn set_performer(&mut self, performer: Performer) {
        self.performer = bytemuck::cast(performer);
    }
}

/// Where a citizen ends up. Those without a marker stand round the edge of those with one.
fn destination(intent: &Intent) -> Option<Point> {
    let [x, y] = metres(intent.position?);
    let [east, north] =
        if intent.marker.is_some() { [0.0; 2] } else { spread(1 + intent.citizen.0 % 16) };
    Some([x + east, y + north])
}

impl Scene<'_> {
    pub(crate) fn position(&self, index: u32) -> Point {
        self.world.walkers[index as usize].position(self.world.now_ms)
    }

    pub(super) fn place_everyone(&mut self) {
        self.town.advance(0);
        while let Some(intent) = self.town.poll() {
            self.tell(intent.citizen.index() as u32, |citizen| Fact::Arrived { citizen });
        }
        for index in 0..self.world.walkers.len() as u32 {
            let feelings = self.town.citizen_at(index).and_then(|id| self.town.feelings(id).ok());
            self.world.walkers[index as usize].dead =
                !feelings.is_some_and(|feelings| feelings.alive);
            let Some(intent) = self.intent(index) else { continue };
            let home = || self.town.place(self.town.citizen(intent.citizen).ok()?.home?).ok();
            let at = destination(&intent).or_else(|| Some(metres(home()?.position)));
            self.put(index, at.unwrap_or_else(|| spread(index)));
            self.tell(index, |citizen| Fact::Safe { citizen });
            self.obey(&intent);
        }
    }

    /// Stands a citizen somewhere.
    pub(super) fn put(&mut self, index: u32, at: Point) {
        self.plan(index, at, at, None);
    }

    fn plan(&mut self, index: u32, from: Point, to: Point, takes_ms: Option<u64>) {
        let world = &mut *self.world;
        let walker = &mut world.walkers[index as usize];
        if let Some(old) = walker.due_ms {
            world.agenda.remove(&(old, index));
        }
        (walker.from, walker.to, walker.left_ms) = (from, to, world.now_ms);
        walker.due_ms = takes_ms.map(|takes| world.now_ms.saturating_add(takes));
        world.agenda.extend(walker.due_ms.map(|due| (due, index)));
    }

    pub(super) fn obey(&mut self, intent: &Intent) {
        self.write_diary(intent);
        self.start_gesture(intent);
        self.replan(intent.citizen.index() as u32);
    }

    /// Has a citizen walk on from where it is, unless it has stopped to talk or to gesture.
    pub(super) fn replan(&mut self, index: u32) {
        let here = self.position(index);
        let Some(intent) = self.intent(index) else { return self.put(index, here) };
        let gesture = self.world.walkers[index as usize].performer().meaning();
        let paused =
            intent.talking_with.is_some() || gesture.is_some_and(|it| it != Meaning::Danger);
        match (intent.order, destination(&intent)) {
            (Order::GoTo | Order::Flee, Some(there)) if !paused => {
                let speed = match intent.activity {
                    Activity::RUN => RUNNING_SPEED,
                    Activity::CARRY => 1.0,
                    _ => 1.25 + (index % 7) as f32 * 0.05,
                };
                self.plan(
                    index,
                    here,
                    there,
                    Some((distance(here, there) / speed * 1000.0) as u64),
                );
            }
            (Order::Do, _) if intent.activity == Activity::TRACK && !paused => {
                let lucky = self.world.below(100) < QUARRY_PERCENT;
                let after_ms = lucky.then(|| 10_000 + u64::from(self.world.below(50_000)));
                self.plan(index, here, here, after_ms);
            }
            _ => self.put(index, here),
        }
    }

    pub(super) fn finish_walks(&mut self) {
        while let Some(&(due_ms, index)) = self.world.agenda.first()
            && due_ms <= self.world.now_ms
        {
            self.put(index, self.position(index));
            match self.intent(index).map(|intent| intent.order) {
                Some(Order::Do) => self.tell(index, |citizen| Fact::Quarry { citizen }),
                _ => self.tell(index, |citizen| Fact::Arrived { citizen }),
            }
        }
    }

    /// Whether a citizen has got under a roof, or into hiding.
    pub(crate) fn is_indoors(&self, intent: &Intent) -> bool {
        let place = intent.place.and_then(|place| self.town.place(place).ok());
        let covered =
            |place: tacit_core::town::Place| place.sheltered || intent.activity == Activity::HIDE;
        intent.order == Order::Do && place.is_some_and(covered)
    }
}
