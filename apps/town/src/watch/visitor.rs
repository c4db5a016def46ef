//! The watcher's own figure, which walks about and gestures. It lives by the watcher's clock, at
//! any speed of the town's.

use tacit_core::gesture::{Action, Direction, Meaning, Moment, Reader};
use tacit_core::town::Someone;

use super::Watch;
use crate::world::{Point, distance, towards};

const SPEED: f32 = 7.0;
/// Within these many metres the visitor has met someone, has struck them, or is in danger.
const MEETS_WITHIN: f32 = 10.0;
const STRIKES_WITHIN: f32 = 1.5;
const THREATENED_WITHIN: f32 = 45.0;
/// The visitor is put so many metres from a citizen, and if possible this far from all others.
const BESIDE: f32 = 2.0;
const ELBOW_ROOM: f32 = 1.5;
const BLUNDER_LASTS_MS: u32 = 5000;
/// The visitor is put straight at a point that is farther than this many metres.
const MAX_WALK: f32 = 200.0;

#[derive(Default)]
pub struct Visitor {
    pub at: Point,
    heading: Option<Direction>,
    /// The turns of a walk, the next one last.
    way: Vec<Point>,
    reader: Reader,
    blundered_ms: Option<u32>,
}

impl Visitor {
    pub fn walk_on(&mut self, elapsed_ms: u32) {
        let mut stride = SPEED * elapsed_ms as f32 / 1000.0;
        if let Some((x, y)) = self.heading.map(Direction::vector) {
            self.at = towards(self.at, [self.at[0] + x as f32, self.at[1] + y as f32], stride);
        }
        while let Some(turn) = self.way.pop_if(|turn| distance(self.at, *turn) <= stride) {
            stride -= distance(std::mem::replace(&mut self.at, turn), turn);
        }
        if let Some(&turn) = self.way.last() {
            self.at = towards(self.at, turn, stride);
        }
    }
}

impl Watch {
    /// Stands the visitor beside a citizen, on a side where nobody else is.
    pub fn go_to(&mut self, index: usize) -> Option<()> {
        let [x, y] = self.whereabouts(index.try_into().ok()?)?;
        let scene = self.simulation.scene();
        let everyone = (0..scene.world.walkers.len() as u32).map(|it| scene.position(it));
        let near = Vec::from_iter(everyone.filter(|&at| distance(at, [x, y]) < 2.0 * BESIDE));
        let room = |spot| near.iter().map(|&at| distance(at, spot)).fold(ELBOW_ROOM, f32::min);
        let spots = (0..12).map(|nth| {
            let (north, east) = (nth as f32 * std::f32::consts::TAU / 12.0).sin_cos();
            [x + BESIDE * east, y + BESIDE * north]
        });
        let spot = spots.min_by(|&one, &other| room(other).total_cmp(&room(one)))?;
        (self.visitor.at, self.visitor.way) = (spot, Vec::new());
        Some(())
    }

    pub fn walk_to(&mut self, to: Point) {
        let visitor = &mut self.visitor;
        if distance(visitor.at, to) > MAX_WALK {
            visitor.at = to;
        }
        visitor.way = self.simulation.world.land.route_anywhere(visitor.at, to);
        visitor.way.push(to);
        visitor.way.reverse();
    }

    /// Takes one of the visitor's actions, made at a time on the watcher's clock, and returns the
    /// gesture that it completes.
    pub fn act(&mut self, at_ms: u32, action: Action) -> Option<Meaning> {
        let (mut scene, visitor) = (self.simulation.scene(), &mut self.visitor);
        let everyone = 0..scene.world.walkers.len() as u32;
        let living = everyone.clone().filter(|&index| !scene.world.walkers[index as usize].dead);
        let nearest = living
            .map(|index| distance(scene.position(index), visitor.at))
            .fold(f32::MAX, f32::min);
        match action {
            Action::Move(direction) => {
                (visitor.heading, visitor.way) = (Some(direction), Vec::new())
            }
            Action::Stop => visitor.heading = None,
            Action::Strike if nearest < STRIKES_WITHIN => visitor.blundered_ms = Some(at_ms),
            _ => {}
        }
        let raid = scene.world.raids.present.as_ref();
        let moment = Moment::MEETING.when(nearest < MEETS_WITHIN)
            | Moment::THREAT
                .when(raid.is_some_and(|raid| distance(raid.at, visitor.at) < THREATENED_WITHIN))
            | Moment::BLUNDER.when(
                visitor.blundered_ms.is_some_and(|at| at_ms.wrapping_sub(at) < BLUNDER_LASTS_MS),
            );
        let meaning = visitor.reader.read(at_ms, action, moment)?;
        let seen_by = match scene.show_to(everyone, Someone::Player(0), visitor.at, meaning) {
            0 => "nobody; go closer to someone who is awake".into(),
            count => count.to_string(),
        };
        scene.announce(format!("You signal {}, seen by {seen_by}.", meaning.name()));
        Some(meaning)
    }
}
