//! A simulation that someone watches, and walks about in.

use serde::Serialize;
use tacit_core::gesture::{Action, Direction, Meaning, Moment, Reader};
use tacit_core::town::{Activity, NameList, Order, PlaceKind, Someone};

use super::Simulation;
use super::time::GameTime;
use super::world::{Point, Raider, STEP_MS, distance, metres};

const VISITOR_SPEED: f32 = 7.0;
/// Within these many metres the visitor has met someone, has struck them, or is in danger.
const MEETS_WITHIN: f32 = 10.0;
const STRIKES_WITHIN: f32 = 1.5;
const THREATENED_WITHIN: f32 = 45.0;
const BLUNDER_LASTS_MS: u32 = 5000;

/// The most citizens in one view, and about the most decisions that one look may take.
const MAX_SHOWN: usize = 4000;
const MAX_DECISIONS: u64 = 40_000;

/// The fastest that the town may run, as a multiple of real time.
pub const MAX_SPEED: u32 = 100;

/// A running town with a visitor in it. The visitor lives by the watcher's clock, at any speed.
pub struct Watch {
    pub simulation: Simulation,
    speed: u32,
    /// Real milliseconds of the town's that have not yet made up a step.
    owed_ms: u64,
    visitor: Point,
    heading: Option<Direction>,
    reader: Reader,
    blundered_ms: Option<u32>,
}

#[derive(Serialize)]
pub struct PlaceView {
    name: String,
    kind: String,
    at: Point,
    sheltered: bool,
}

#[derive(Serialize)]
pub struct CitizenView {
    index: u32,
    at: Point,
    /// `asleep`, `walking`, `busy`, `fleeing`, `fighting` or `dead`.
    state: &'static str,
    talking: bool,
    gesture: Option<&'static str>,
    pose: &'static str,
}

/// What does not change.
#[derive(Serialize)]
pub struct MapView {
    places: Vec<PlaceView>,
    citizens: Vec<String>,
}

/// What can be seen just now.
#[derive(Serialize)]
pub struct View {
    time: String,
    hour: f32,
    speed: u32,
    weather: &'static str,
    visitor: Point,
    raider: Option<(Raider, Point)>,
    citizens: Vec<CitizenView>,
    events: Vec<String>,
}

impl Watch {
    /// The visitor starts in the first square, or else at the first place.
    pub fn new(mut simulation: Simulation) -> Self {
        let town = simulation.loaded.memory.town();
        let places = || town.places().filter_map(|place| town.place(place).ok());
        let start =
            places().find(|place| place.kind == PlaceKind::SQUARE).or_else(|| places().next());
        let visitor = start.map_or([0.0; 2], |place| metres(place.position));
        Self {
            simulation,
            speed: 1,
            owed_ms: 0,
            visitor,
            heading: None,
            reader: Reader::default(),
            blundered_ms: None,
        }
    }

    pub fn set_speed(&mut self, speed: u32) {
        self.speed = speed.min(MAX_SPEED);
    }

    /// Lets some of the watcher's time pass. A town too large for its speed falls behind.
    pub fn pass(&mut self, elapsed_ms: u32) {
        if let Some((x, y)) = self.heading.map(Direction::vector) {
            let stride =
                VISITOR_SPEED * elapsed_ms as f32 / 1000.0 / ((x * x + y * y) as f32).sqrt();
            self.visitor =
                [self.visitor[0] + x as f32 * stride, self.visitor[1] + y as f32 * stride];
        }
        self.owed_ms += u64::from(elapsed_ms) * u64::from(self.speed);
        let affordable = 1 + MAX_DECISIONS * 20 / self.simulation.world.walkers.len().max(1) as u64;
        (0..affordable.min(self.owed_ms / u64::from(STEP_MS))).for_each(|_| self.simulation.step());
        self.owed_ms %= u64::from(STEP_MS);
    }

    /// Stands the visitor beside a citizen.
    pub fn go_to(&mut self, index: usize) -> Option<()> {
        let [x, y] =
            self.simulation.world.walkers.get(index)?.position(self.simulation.world.now_ms);
        self.visitor = [x + 2.0, y];
        Some(())
    }

    pub fn send_dragon(&mut self) {
        self.simulation.scene().start_raid(self.visitor, Raider::Dragon);
    }

    /// Takes one of the visitor's actions, made at a time on the watcher's clock, and returns the
    /// gesture that it completes.
    pub fn act(&mut self, at_ms: u32, action: Action) -> Option<Meaning> {
        let (mut scene, visitor) = (self.simulation.scene(), self.visitor);
        let everyone = 0..scene.world.walkers.len() as u32;
        let living = everyone.clone().filter(|&index| scene.intent(index).is_some());
        let nearest =
            living.map(|index| distance(scene.position(index), visitor)).fold(f32::MAX, f32::min);
        match action {
            Action::Move(direction) => self.heading = Some(direction),
            Action::Stop => self.heading = None,
            Action::Strike if nearest < STRIKES_WITHIN => self.blundered_ms = Some(at_ms),
            _ => {}
        }
        let raid = scene.world.raids.present.as_ref();
        let moment = Moment::MEETING.when(nearest < MEETS_WITHIN)
            | Moment::THREAT
                .when(raid.is_some_and(|raid| distance(raid.at, visitor) < THREATENED_WITHIN))
            | Moment::BLUNDER.when(
                self.blundered_ms.is_some_and(|at| at_ms.wrapping_sub(at) < BLUNDER_LASTS_MS),
            );
        let meaning = self.reader.read(at_ms, action, moment)?;
        let seen_by = match scene.show_to(everyone, Someone::Player(0), visitor, meaning) {
            0 => "nobody; go closer to someone who is awake".into(),
            count => count.to_string(),
        };
        scene.announce(format!("You signal {}, seen by {seen_by}.", meaning.name()));
        Some(meaning)
    }

    pub fn map(&mut self) -> MapView {
        let scene = self.simulation.scene();
        let places = scene.town.places().filter_map(|id| {
            let place = scene.town.place(id).ok()?;
            Some(PlaceView {
                name: scene.names.place(id.index()).into(),
                kind: scene.names.word(NameList::PlaceKinds, place.kind.0).into(),
                at: metres(place.position),
                sheltered: place.sheltered,
            })
        });
        let citizens =
            (0..scene.world.walkers.len()).map(|index| scene.names.citizen(index).into());
        MapView { places: places.collect(), citizens: citizens.collect() }
    }

    /// Everything within `radius` metres of the visitor.
    pub fn view(&mut self, radius: f32) -> View {
        let scene = self.simulation.scene();
        let near = (0..scene.world.walkers.len() as u32).filter(|&index| {
            distance(scene.position(index), self.visitor) <= radius
                && scene.town.citizen_at(index).is_some()
        });
        let raid = scene.world.raids.present.as_ref();
        let citizens = near.take(MAX_SHOWN).map(|index| {
            let (walker, intent) = (&scene.world.walkers[index as usize], scene.intent(index));
            let state = match intent.map(|intent| (intent.order, intent.activity)) {
                None => "dead",
                Some((Order::Flee | Order::BreakAway, _) | (_, Activity::HIDE)) => "fleeing",
                Some((Order::GoTo, _)) => "walking",
                Some((_, Activity::SLEEP)) => "asleep",
                Some((Order::CarryOn, _) | (_, Activity::HEAL | Activity::WARD))
                    if raid.is_some() =>
                {
                    "fighting"
                }
                Some(_) => "busy",
            };
            CitizenView {
                index,
                at: scene.position(index),
                state,
                talking: intent.is_some_and(|intent| intent.talking_with.is_some()),
                gesture: walker.performer().meaning().map(Meaning::name),
                pose: walker.pose,
            }
        });
        let now = GameTime(scene.town.time());
        let events = scene.world.events.iter().rev().take(8);
        View {
            time: now.to_string(),
            hour: (now.0 % super::time::DAY) as f32 / 3600.0,
            speed: self.speed,
            weather: scene.town.weather().name(),
            visitor: self.visitor,
            raider: raid.map(|raid| (raid.raider, raid.at)),
            citizens: citizens.collect(),
            events: events.map(|event| format!("{} {}", event.at.clock(), event.text)).collect(),
        }
    }
}
