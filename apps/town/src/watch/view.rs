//! What can be seen just now.

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};
use tacit_core::gesture::Meaning;
use tacit_core::town::{Activity, Intent, NameList, Order, PlaceKind};

use super::Watch;
use super::edits::EditsView;
use super::eyes::GazeView;
use crate::time::{DAY, GameTime};
use crate::why::{Named, capitalised};
use crate::world::{Entry, Point, Raider, Scene, distance};

/// The most citizens in one view: in detail, and in all.
const MAX_DETAILED: usize = 4000;
const MAX_SHOWN: usize = 12_000;
const MAX_EVENTS: usize = 40;
const MAX_GRAVES: usize = 200;
/// News is shown over its teller for this many game seconds.
const TELLING_LASTS: u32 = 120;

/// What to look at.
#[derive(Deserialize)]
pub struct Frame {
    /// Metres round the middle.
    radius: f32,
    /// The middle, if it is not the visitor.
    at: Option<Point>,
    /// How many of the nearest citizens to describe.
    detailed: Option<usize>,
    /// One who is described wherever they are.
    selected: Option<u32>,
}

#[derive(Serialize)]
struct CitizenView {
    index: u32,
    at: Point,
    /// `asleep`, `walking`, `busy`, `fleeing`, `fighting` or `dead`.
    state: &'static str,
    /// The place whose roof it is under.
    inside: Option<u32>,
    name: String,
    roles: Vec<String>,
    activity: String,
    doing: String,
    talking: bool,
    gesture: Option<&'static str>,
    pose: &'static str,
    facing: Option<Point>,
    /// The activity with which it answers the visitor.
    response: Option<String>,
    /// The news that it has just passed on.
    telling: Option<String>,
}

#[derive(Serialize)]
struct GraveView {
    #[serde(flatten)]
    who: Named,
    at: Point,
    died: String,
}

#[derive(Serialize)]
pub struct View {
    time: String,
    hour: f32,
    speed: u32,
    kept_speed: Option<f64>,
    weather: &'static str,
    weather_held: bool,
    visitor: Point,
    raider: Option<(Raider, Point)>,
    striking: Option<Point>,
    struck: Vec<u32>,
    citizens: Vec<CitizenView>,
    /// The others: each one's `index`, `at`, `state` and `inside`.
    crowd: Vec<(u32, Point, &'static str, Option<u32>)>,
    /// The rest of the selected citizen's walk.
    way: Vec<Point>,
    graves: Vec<GraveView>,
    events: Vec<String>,
    /// The latest answers to the visitor, each with its number.
    answers: VecDeque<(u32, String)>,
    gaze: GazeView,
    edits: EditsView,
}

impl Scene<'_> {
    fn state(&self, intent: Option<&Intent>) -> &'static str {
        match intent.map(|intent| (intent.order, intent.activity)) {
            None => "dead",
            Some((Order::Flee | Order::BreakAway, _) | (_, Activity::HIDE)) => "fleeing",
            Some((Order::GoTo, _)) => "walking",
            Some((_, Activity::SLEEP)) => "asleep",
            Some((Order::CarryOn, _) | (_, Activity::HEAL | Activity::WARD))
                if self.world.raids.present.is_some() =>
            {
                "fighting"
            }
            Some(_) => "busy",
        }
    }

    /// The place whose roof is over a point.
    pub(super) fn roof_over(&self, at: Point) -> Option<u32> {
        let land = &self.world.land;
        land.place_at(at).filter(|&place| land.site(place as usize).is_some_and(|it| it.has_roof))
    }

    /// A few words on what a citizen is doing.
    fn label(&self, intent: Option<&Intent>, state: &str) -> String {
        let Some(intent) = intent.filter(|_| state != "fighting") else { return state.into() };
        let goal = intent.place.filter(|_| intent.activity == Activity::WALK);
        let Some((goal, place)) = goal.and_then(|id| Some((id, self.town.place(id).ok()?))) else {
            return Entry::of(intent, 0).label(self.names);
        };
        match place.kind {
            PlaceKind::HOME
                if self.town.citizen(intent.citizen).is_ok_and(|it| it.home == Some(goal)) =>
            {
                "going home".into()
            }
            PlaceKind::HOME => "going visiting".into(),
            PlaceKind::WORK => "going to work".into(),
            PlaceKind::HUNTING => "going hunting".into(),
            PlaceKind::VIEW | PlaceKind::HERBS | PlaceKind::QUIET | PlaceKind::SECLUDED => {
                "out walking".into()
            }
            PlaceKind::GRAVE => "to the graveyard".into(),
            PlaceKind::TRAINING => "going to train".into(),
            kind => format!("to the {}", self.names.word(NameList::PlaceKinds, kind.0)),
        }
    }

    fn citizen_view(&self, index: u32, visitor: Point) -> Option<CitizenView> {
        let (walker, intent, at) =
            (&self.world.walkers[index as usize], self.intent(index), self.position(index));
        let state = self.state(intent.as_ref());
        let entry = intent.map(|intent| Entry::of(&intent, self.town.time()));
        let other = entry.and_then(|entry| entry.talking_with);
        let raider =
            self.world.raids.present.as_ref().filter(|_| state == "fighting").map(|raid| raid.at);
        let response = intent.and_then(|intent| self.town.response(intent.citizen).ok()?);
        let heeded = response.map(|response| self.point_of(response.towards).unwrap_or(visitor));
        let mut fresh = self
            .world
            .rumours
            .iter()
            .rev()
            .take_while(|it| self.town.time().saturating_sub(it.at.0) < TELLING_LASTS);
        let telling = other.and_then(|_| fresh.find(|it| it.teller == index));
        Some(CitizenView {
            index,
            at,
            state,
            inside: self.roof_over(at),
            name: self.names.citizen(index as usize).into(),
            roles: crate::why::roles(&self.town, self.town.citizen_at(index)?),
            activity: intent.map_or("", |intent| self.names.activity(intent.activity)).into(),
            doing: self.label(intent.as_ref(), state),
            talking: other.is_some(),
            gesture: walker.performer().meaning().map(Meaning::name),
            pose: walker.pose,
            facing: heeded
                .or(raider)
                .or(intent.and_then(|it| self.grave_mourned(&it)))
                .or(other.map(|other| self.position(other))),
            response: response.map(|response| self.names.activity(response.activity).into()),
            telling: telling.map(|it| format!("{}…", capitalised(&it.story.describe(self.names)))),
        })
    }
}

impl Watch {
    /// Where a citizen is.
    pub(super) fn whereabouts(&mut self, index: u32) -> Option<Point> {
        let scene = self.simulation.scene();
        scene.town.citizen_at(index).map(|_| scene.position(index))
    }

    pub fn view(&mut self, frame: &Frame) -> View {
        let (scene, middle) = (self.simulation.scene(), frame.at.unwrap_or(self.visitor.at));
        let everyone = 0..scene.world.walkers.len() as u32;
        let away = |index| {
            if Some(index) == frame.selected {
                -1.0
            } else {
                distance(scene.position(index), middle)
            }
        };
        let mut near: Vec<(f32, u32)> = everyone
            .map(|index| (away(index), index))
            .filter(|&(away, _)| away <= frame.radius)
            .collect();
        let buried: HashSet<u32> = scene.world.graves.iter().map(|grave| grave.citizen).collect();
        near.retain(|(_, index)| {
            scene.town.citizen_at(*index).is_some() && !buried.contains(index)
        });
        near.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        near.truncate(MAX_SHOWN);
        let count = frame
            .detailed
            .unwrap_or(usize::MAX)
            .clamp(frame.selected.is_some().into(), MAX_DETAILED)
            .min(near.len());
        let (detailed, crowd) = near.split_at_mut(count);
        detailed.sort_unstable_by_key(|&(_, index)| index);
        let crowd = crowd.iter().map(|&(_, index)| {
            let at = scene.position(index);
            (index, at, scene.state(scene.intent(index).as_ref()), scene.roof_over(at))
        });
        let selected = frame.selected.and_then(|index| scene.world.walkers.get(index as usize));
        let (now, raid) = (GameTime(scene.town.time()), scene.world.raids.present.as_ref());
        let events = scene.world.events.iter().rev().take(MAX_EVENTS);
        let graves = scene.world.graves.iter().rev().take(MAX_GRAVES).filter_map(|grave| {
            let death = scene.town.death(scene.town.citizen_at(grave.citizen)?).ok()??;
            Some(GraveView {
                who: Named::of(grave.citizen, scene.names),
                at: grave.at,
                died: GameTime(death.at).to_string(),
            })
        });
        View {
            time: now.to_string(),
            hour: (now.0 % DAY) as f32 / 3600.0,
            speed: self.pace.speed(),
            kept_speed: self.pace.kept,
            weather: scene.town.weather().name(),
            weather_held: scene.world.sky.held,
            visitor: self.visitor.at,
            raider: raid.map(|raid| (raid.raider, raid.at)),
            striking: raid.and_then(|raid| raid.striking),
            struck: raid.map_or_else(Vec::new, |raid| raid.struck.clone()),
            citizens: detailed
                .iter()
                .filter_map(|&(_, index)| scene.citizen_view(index, self.visitor.at))
                .collect(),
            crowd: crowd.collect(),
            way: selected.iter().flat_map(|walker| walker.way_ahead(scene.world.now_ms)).collect(),
            graves: graves.collect(),
            events: events.map(|event| format!("{} {}", event.at, event.text)).collect(),
            answers: scene.world.answers.clone(),
            gaze: self.eyes.view(),
            edits: self.edits.view(),
        }
    }
}
