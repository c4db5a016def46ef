//! Weather that changes every few hours, and is wet about a seventh of the time.

use serde::{Deserialize, Serialize};
use tacit_core::town::{Fact, Weather};

use super::{Scene, Simulation};
use crate::time::HOUR;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WeatherState {
    changes_at: u32,
    /// Whether the user has taken charge of it.
    pub held: bool,
    pub(super) wet_since_ms: u64,
}

impl Simulation {
    /// Sets the weather and keeps it so.
    pub fn hold_weather(&mut self, weather: Weather) {
        let mut scene = self.scene();
        scene.world.sky.held = true;
        scene.set_weather(weather);
    }

    /// Lets the weather change by itself again, starting now.
    pub fn release_weather(&mut self) {
        let now = self.time().0;
        if std::mem::take(&mut self.world.sky.held) {
            self.world.sky.changes_at = now;
        }
    }
}

impl Scene<'_> {
    pub(super) fn change_weather(&mut self) {
        let now = self.town.time();
        if self.world.sky.held || now < self.world.sky.changes_at {
            return;
        }
        let (weather, most_hours) = match (self.town.weather(), self.world.below(10)) {
            (Weather::Cloudy, 0..=4) if self.world.sky.changes_at > 0 => (Weather::Rainy, 5),
            (Weather::Cloudy, 5) if self.world.sky.changes_at > 0 => (Weather::Snowy, 5),
            (Weather::Pleasant, _) if self.world.sky.changes_at > 0 => (Weather::Cloudy, 5),
            _ => (Weather::Pleasant, 14),
        };
        let lasts = HOUR + self.world.below((most_hours - 1) * HOUR);
        self.world.sky.changes_at = now.saturating_add(lasts);
        self.set_weather(weather);
    }

    fn set_weather(&mut self, weather: Weather) {
        if !self.town.weather().is_wet() {
            self.world.sky.wet_since_ms = self.world.now_ms;
        }
        // Weather is never refused.
        let _ = self.town.tell(Fact::Weather(weather));
    }
}
