//! Burying the dead.

use serde::{Deserialize, Serialize};
use tacit_core::town::{Fact, PlaceId, PlaceKind};

use super::Scene;
use super::walker::{Point, distance, metres};
use crate::time::{DAY, GameTime, HOUR};

/// The dead are buried this many game seconds after a raid, and only by day.
const BURIED_AFTER: u32 = HOUR / 2;
const DAYLIGHT: std::ops::Range<u32> = 7 * HOUR..21 * HOUR;

/// The citizen and the place are given by index.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Grave {
    pub citizen: u32,
    /// In a town with no graveyard, the dead are buried where they fell.
    pub place: Option<u32>,
    pub at: Point,
    pub buried: GameTime,
}

/// Where the `nth` grave lies in a yard: in rows from the north, and when those are full, between them.
fn plot([x, y]: Point, [half_width, half_depth]: Point, nth: usize) -> Point {
    const APART: f32 = 3.0;
    let [columns, rows] =
        [half_width - 1.0, half_depth - 1.5].map(|half| (2.0 * half / APART).max(1.0) as usize);
    let shift = (nth / (columns * rows) % 3) as f32;
    let (column, row) = ((nth % columns) as f32, (nth / columns % rows) as f32);
    [x - half_width + 2.0 + column * APART + shift, y + half_depth - 3.0 - row * APART]
}

impl Scene<'_> {
    pub(super) fn plan_burial(&mut self) {
        self.world.burial = Some(GameTime(self.town.time().saturating_add(BURIED_AFTER)));
    }

    pub(super) fn bury(&mut self) {
        let now = GameTime(self.town.time());
        let is_time = |at: &mut GameTime| *at <= now && DAYLIGHT.contains(&(now.0 % DAY));
        if self.world.raids.present.is_some() || self.world.burial.take_if(is_time).is_none() {
            return;
        }
        for index in 0..self.world.walkers.len() as u32 {
            if self.world.walkers[index as usize].dead
                && self.town.citizen_at(index).is_some()
                && self.world.graves.iter().all(|grave| grave.citizen != index)
            {
                self.dig_grave(index, now);
            }
        }
    }

    fn nearest_graveyard(&self, to: Point) -> Option<PlaceId> {
        let places = self.town.places().filter_map(|id| Some((id, self.town.place(id).ok()?)));
        let graveyards = places.filter(|(_, place)| place.kind == PlaceKind::GRAVE);
        let graveyards = graveyards.map(|(id, place)| (id, distance(metres(place.position), to)));
        graveyards.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(id, _)| id)
    }

    fn dig_grave(&mut self, index: u32, buried: GameTime) {
        let mut grave = Grave { citizen: index, place: None, at: self.position(index), buried };
        let mut whereabouts = "where they fell".into();
        if let Some(place) = self.nearest_graveyard(grave.at) {
            grave.place = Some(place.index() as u32);
            let beside = self.world.graves.iter().filter(|other| other.place == grave.place);
            let site = self.world.land.site(place.index());
            grave.at = site.map_or(grave.at, |site| plot(site.at, site.half, beside.count()));
            whereabouts = format!("at {}", self.names.place(place.index()));
            self.tell(index, |citizen| Fact::Buried { citizen, place });
        }
        self.put(index, grave.at);
        self.world.graves.push(grave);
        self.announce(format!("{} is buried {whereabouts}.", self.names.citizen(index as usize)));
    }
}
