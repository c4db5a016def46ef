//! A simulation that someone watches, and walks about in.

mod edits;
mod eyes;
mod map;
mod pace;
mod rumours;
mod view;
mod visitor;

use tacit_core::town::PlaceKind;

use self::map::Places;
use self::pace::{MAX_GAP_MS, Pace};
use self::visitor::Visitor;
use super::Simulation;
use super::world::{Raider, metres};
pub use edits::{Edits, Scope};
pub use eyes::{Eyes, Picture};
pub use map::{LandView, MAX_AREA_METRES, MapView};
pub use pace::MAX_SPEED;
pub use rumours::{Inquiry, RumourView};
pub use view::{Frame, View};

/// A running town with a visitor in it.
pub struct Watch {
    pub simulation: Simulation,
    pub edits: Edits,
    pub eyes: Eyes,
    pace: Pace,
    visitor: Visitor,
    places: Places,
}

impl Watch {
    /// The visitor starts at the edge of the first square, or else of the first place.
    pub fn new(mut simulation: Simulation) -> Self {
        let scene = simulation.scene();
        let places = || scene.town.places().filter_map(|id| Some((id, scene.town.place(id).ok()?)));
        let start =
            places().find(|(_, place)| place.kind == PlaceKind::SQUARE).or_else(|| places().next());
        let mut visitor = Visitor::default();
        if let Some((id, place)) = start {
            let [east, north] = metres(place.position);
            visitor.at = [
                east,
                north - scene.world.land.site(id.index()).map_or(0.0, |site| site.half[1] + 1.0),
            ];
        }
        let places = Places::of(&scene);
        Self {
            simulation,
            edits: Edits::default(),
            eyes: Eyes::default(),
            pace: Pace::new(1),
            visitor,
            places,
        }
    }

    pub fn set_speed(&mut self, speed: u32) {
        self.pace = Pace::new(speed);
    }

    /// Lets some of the watcher's time pass. A town too large for its speed falls behind.
    pub fn pass(&mut self, elapsed_ms: u32) {
        if self.edits.apply(&mut self.simulation) {
            self.places = Places::of(&self.simulation.scene());
        }
        self.visitor.walk_on(elapsed_ms.min(MAX_GAP_MS));
        self.pace.run(&mut self.simulation, elapsed_ms.min(MAX_GAP_MS));
    }

    pub fn send_dragon(&mut self) {
        self.simulation.scene().start_raid(self.visitor.at, Raider::Dragon);
    }
}
