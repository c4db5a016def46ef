//! What stands still: places, roads and rivers.

use std::collections::HashMap;

use serde::Serialize;
use tacit_core::town::{Activity, NameList, PlaceId};

use super::Watch;
use crate::land::meander;
use crate::world::{Point, Scene, metres};

/// The most places, and pieces of road, in one answer.
const MAX_PLACES: usize = 20_000;
const MAX_ROADS: usize = 200_000;
/// The widest area that is answered, in metres.
pub const MAX_AREA_METRES: f32 = 20_000.0;
/// Metres between the points of a river.
const RIVER_STEP: f32 = 2.0;
/// The markers of a place that are drawn.
const MAX_FURNITURE: usize = 64;

#[derive(Serialize)]
pub struct PlaceView {
    index: usize,
    name: String,
    kind: String,
    at: Point,
    sheltered: bool,
}

/// The whole town.
#[derive(Serialize)]
pub struct MapView {
    places: Vec<PlaceView>,
    citizens: Vec<String>,
}

#[derive(Serialize)]
struct SiteView {
    #[serde(flatten)]
    place: PlaceView,
    half: Point,
    markers: Vec<(String, Point)>,
}

/// One area of it.
#[derive(Serialize)]
pub struct LandView {
    places: Vec<SiteView>,
    roads: Vec<(Point, Point, u32)>,
    rivers: Vec<Vec<Point>>,
}

/// The town's places and markers by the place's index, which the core does not look them up by.
#[derive(Default)]
pub struct Places {
    ids: HashMap<u32, PlaceId>,
    /// In order of place.
    markers: Vec<(u32, Activity, Point)>,
}

impl Places {
    pub fn of(scene: &Scene<'_>) -> Self {
        let markers = scene.town.markers().filter_map(|id| scene.town.marker(id).ok());
        let mut markers: Vec<_> =
            markers.map(|it| (it.place.index() as u32, it.activity, metres(it.position))).collect();
        markers.sort_by_key(|&(place, ..)| place);
        Self { ids: scene.town.places().map(|id| (id.index() as u32, id)).collect(), markers }
    }

    pub fn id(&self, index: u32) -> Option<PlaceId> {
        self.ids.get(&index).copied()
    }

    fn markers(&self, index: u32) -> impl Iterator<Item = (Activity, Point)> {
        let from = &self.markers[self.markers.partition_point(|&(place, ..)| place < index)..];
        from.iter()
            .take_while(move |(place, ..)| *place == index)
            .map(|&(_, activity, at)| (activity, at))
    }
}

fn place_view(scene: &Scene<'_>, id: PlaceId) -> Option<PlaceView> {
    let place = scene.town.place(id).ok()?;
    Some(PlaceView {
        index: id.index(),
        name: scene.names.place(id.index()).into(),
        kind: scene.names.word(NameList::PlaceKinds, place.kind.0).into(),
        at: metres(place.position),
        sheltered: place.sheltered,
    })
}

impl Watch {
    pub fn map(&mut self) -> MapView {
        let scene = self.simulation.scene();
        let places = scene.town.places().filter_map(|id| place_view(&scene, id));
        let citizens =
            (0..scene.world.walkers.len()).map(|index| scene.names.citizen(index).into());
        MapView { places: places.collect(), citizens: citizens.collect() }
    }

    /// Each citizen's name by its index, or none where one has been removed.
    pub fn names(&mut self) -> Vec<Option<String>> {
        let scene = self.simulation.scene();
        let name = |index| {
            scene.town.citizen_at(index).map(|_| scene.names.citizen(index as usize).into())
        };
        (0..scene.world.walkers.len() as u32).map(name).collect()
    }

    pub fn land(&mut self, [west, south, east, north]: [f32; 4]) -> LandView {
        let scene = self.simulation.scene();
        let (land, low, high) = (&scene.world.land, [west, south], [east, north]);
        let places = land.places_in(low, high).take(MAX_PLACES).filter_map(|index| {
            let site = land.site(index as usize)?;
            let markers = self.places.markers(index).take(MAX_FURNITURE);
            let markers = markers
                .map(|(doing, at)| (scene.names.activity(doing).into(), site.marker_spot(at)));
            Some(SiteView {
                place: place_view(&scene, self.places.id(index)?)?,
                half: site.half,
                markers: markers.collect(),
            })
        });
        let mut roads: Vec<_> = land
            .roads_in(low, high)
            .take(MAX_ROADS)
            .map(|it| (it.ends[0], it.ends[1], it.traffic))
            .collect();
        roads.sort_by_key(|&(from, to, _)| [from, to].map(|end| end.map(f32::to_bits)));
        roads.dedup();
        let steps = (west / RIVER_STEP) as i32..=(east / RIVER_STEP) as i32 + 1;
        let course = |line: &f32| {
            let easts = steps.clone().map(|step| step as f32 * RIVER_STEP);
            easts.map(|east| [east, line + meander(east)]).collect()
        };
        let rivers = land.rivers.lines(south - 10.0, north + 10.0).iter().map(course);
        LandView { places: places.collect(), roads, rivers: rivers.collect() }
    }
}
