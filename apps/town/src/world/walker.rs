//! Walking, by road. A walk is planned once, and a position is worked out when asked for.

use serde::{Deserialize, Serialize};
use tacit_core::gesture::{Meaning, Performer};
use tacit_core::town::{Activity, Fact, Intent, Order, Position};

use super::{Scene, citizen_at};
use crate::spread;

/// Metres east and north.
pub type Point = [f32; 2];

pub(super) const RUNNING_SPEED: f32 = 4.5;

/// The metres that someone who flees will give up to use a door.
const DOORWAY: f32 = 1.0;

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
pub fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(0.01);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walker {
    from: Point,
    to: Point,
    /// The turns between the two, each with the share of the walk that is done there.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    turns: Box<[(f32, Point)]>,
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
        let passed = self.turns.partition_point(|&(done, _)| done <= share);
        let (start, from) = passed.checked_sub(1).map_or((0.0, self.from), |it| self.turns[it]);
        let (end, to) = self.turns.get(passed).copied().unwrap_or((1.0, self.to));
        let share = (share - start) / (end - start).max(f32::EPSILON);
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
    }

    /// The turns that it has yet to take, and then where it is going.
    pub fn way_ahead(&self, now_ms: u64) -> impl Iterator<Item = Point> {
        let takes_ms = self.due_ms.unwrap_or(0).saturating_sub(self.left_ms);
        let share = now_ms.saturating_sub(self.left_ms) as f32 / takes_ms.max(1) as f32;
        let turns = self.turns.iter().filter(move |&&(done, _)| done > share);
        turns.map(|&(_, at)| at).chain(self.is_walking().then_some(self.to))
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

impl Scene<'_> {
    /// Where a citizen ends up. Those without a marker spread over their place.
    fn destination(&self, intent: &Intent) -> Option<Point> {
        let at = metres(intent.position?);
        Some(match intent.place.and_then(|place| self.world.land.site(place.index())) {
            Some(site) if intent.marker.is_some() => site.marker_spot(at),
            Some(site) => site.crowd_spot(intent.citizen.0),
            None => at,
        })
    }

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
            let at = self.destination(&intent).or_else(|| Some(metres(home()?.position)));
            self.put(index, at.unwrap_or_else(|| spread(index)));
            self.tell(index, |citizen| Fact::Safe { citizen });
            self.obey(&intent);
        }
    }

    /// After the town has been edited: finds the roads again, lets go of those who have been
    /// removed, and stands the `newcomers` at their homes.
    pub(crate) fn admit(&mut self, newcomers: &[u32]) {
        let count = self.town.capacity().citizens;
        self.world.walkers.resize(count as usize, Walker::default());
        self.world.record.lives.resize(count as usize, Default::default());
        let gone = (0..count).filter(|&index| self.town.citizen_at(index).is_none());
        let vacated = std::collections::BTreeSet::from_iter(gone.chain(newcomers.iter().copied()));
        self.world
            .rumours
            .retain(|it| !vacated.contains(&it.teller) && !vacated.contains(&it.listener));
        self.world.record.forget_talks_with(|index| vacated.contains(&index));
        for index in vacated {
            let citizen = citizen_at(&self.town, index);
            let home = citizen.as_ref().and_then(|it| self.town.place(it.home.or(it.work)?).ok());
            let at = home.map_or_else(|| spread(index), |home| metres(home.position));
            self.put(index, at);
            self.world.walkers[index as usize] =
                Walker { from: at, to: at, dead: citizen.is_none(), ..Walker::default() };
            self.world.record.lives[index as usize] = Default::default();
            self.world.graves.retain(|grave| grave.citizen != index);
        }
        self.index();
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
        walker.turns = Box::default();
        walker.due_ms = takes_ms.map(|takes| world.now_ms.saturating_add(takes));
        world.agenda.extend(walker.due_ms.map(|due| (due, index)));
    }

    fn walk(&mut self, index: u32, [from, to]: [Point; 2], turns: &[Point], speed: f32) {
        let (mut last, mut length) = (from, 0.0);
        let mut reach = |at: Point| {
            length += distance(std::mem::replace(&mut last, at), at);
            length
        };
        let mut turns: Box<[_]> = turns.iter().map(|&at| (reach(at), at)).collect();
        let length = reach(to);
        turns.iter_mut().for_each(|(done, _)| *done /= length.max(f32::EPSILON));
        self.plan(index, from, to, Some((length / speed * 1000.0) as u64));
        self.world.walkers[index as usize].turns = turns;
    }

    pub(super) fn obey(&mut self, intent: &Intent) {
        self.write_diary(intent);
        self.overhear(intent);
        self.note_answer(intent);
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
        match (intent.order, self.destination(&intent)) {
            (Order::GoTo | Order::Flee, Some(there)) if !paused => {
                let speed = match intent.activity {
                    Activity::RUN => RUNNING_SPEED,
                    Activity::CARRY => 1.0,
                    _ => 1.25 + (index % 7) as f32 * 0.05,
                };
                let place = intent.place.map_or(usize::MAX, |place| place.index());
                let mut turns = self.world.land.route(here, there, place);
                if let Some(raid) = &self.world.raids.present
                    && intent.order == Order::Flee
                {
                    // Whoever flees cuts across, where the road would lead towards the raider.
                    let nearest = distance(here, raid.at).min(distance(there, raid.at));
                    turns.retain(|&turn| distance(turn, raid.at) > nearest - DOORWAY);
                }
                self.walk(index, [here, there], &turns, speed);
            }
            (Order::Do, _) if intent.activity == Activity::TRACK && !paused => {
                let lucky = self.world.below(100) < QUARRY_PERCENT;
                let after_ms = lucky.then(|| 10_000 + u64::from(self.world.below(50_000)));
                self.plan(index, here, here, after_ms);
            }
            (Order::Do, _) if !paused && let Some([x, y]) = self.grave_mourned(&intent) => {
                let [east, north] = spread(index % 5);
                self.walk(index, [here, [x + 0.7 * east, y - 2.8 + 0.3 * north]], &[], 1.0);
            }
            _ => self.put(index, here),
        }
    }

    /// The grave of the one whom a citizen mourns, if it has come to where that is.
    pub(crate) fn grave_mourned(&self, intent: &Intent) -> Option<Point> {
        let dead = intent.mourning.filter(|&id| self.town.citizen(id).is_ok())?.index() as u32;
        let place = intent.place?.index() as u32;
        let mut graves = self.world.graves.iter();
        graves.find(|it| it.citizen == dead && it.place == Some(place)).map(|grave| grave.at)
    }

    pub(super) fn finish_walks(&mut self) {
        while let Some(&(due_ms, index)) = self.world.agenda.first()
            && due_ms <= self.world.now_ms
        {
            self.put(index, self.position(index));
            match self.intent(index).map(|intent| (intent.order, intent.activity)) {
                Some((Order::Do, Activity::TRACK)) => {
                    self.tell(index, |citizen| Fact::Quarry { citizen })
                }
                Some((Order::Do, _)) => {}
                _ => self.tell(index, |citizen| Fact::Arrived { citizen }),
            }
        }
    }

    /// Whether a citizen has got under a roof, or into hiding.
    pub(crate) fn is_indoors(&self, intent: &Intent) -> bool {
        let place = intent.place.and_then(|place| self.town.place(place).ok());
        let covered = |place: tacit_core::town::Place| {
            place.sheltered || place.kind == tacit_core::town::PlaceKind::HIDEOUT
        };
        intent.order == Order::Do && place.is_some_and(covered)
    }
}
