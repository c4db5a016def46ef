//! The figures of a run.

use std::collections::BTreeMap;

use serde::Serialize;
use tacit_core::format;
use tacit_core::gesture::Meaning;
use tacit_core::town::{Activity, Capacity, Town};

use super::{STEP_MS, Simulation};
use crate::PatchReport;
use crate::loaded::save;
use crate::time::{GameTime, HOUR};

/// What happened in a run, since it first began. A figure with nothing to go on is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Always true: the world is Tacit's own, not a game's.
    pub simulated: bool,
    pub citizens: u32,
    pub days: u64,
    #[serde(serialize_with = "GameTime::as_text")]
    pub ended: GameTime,
    /// The least that anyone slept between two midnights.
    pub min_sleep_hours: Option<f64>,
    /// For each activity, the hours in an average citizen's day.
    pub hours_a_day: BTreeMap<String, f64>,
    /// The fewest meals that anyone ate between two midnights.
    pub min_meals: Option<u32>,
    /// The share of citizens' days with a drink before noon.
    pub morning_drink_share: f64,
    pub wet_share: f64,
    /// Sightings of someone in the open in rain or snow, with no important job and no roof in view.
    pub out_in_rain: u64,
    pub hunts_per_week: Option<f64>,
    pub conversations: u64,
    /// How often one citizen told another something new.
    pub rumours: u64,
    /// The least time between two conversations of one pair, if any met again within two days.
    pub min_hours_between_conversations: Option<f64>,
    /// How often a citizen went to the same places for the same things, seven days running.
    pub same_weeks: u64,
    pub gestures: BTreeMap<&'static str, u64>,
    pub raids: u64,
    pub threatened: u64,
    pub deaths: u64,
    pub graves: usize,
    pub max_reaction_seconds: Option<f64>,
    pub events: Vec<String>,
    pub decisions: u64,
    /// Of the decisions that this process has made.
    pub ns_per_decision: Option<f64>,
    /// All of the town's memory, and the part of it that is not the shared tree, for each citizen.
    pub memory_bytes: usize,
    pub bytes_per_citizen: Option<f64>,
    /// A checksum of the town's whole state.
    pub checksum: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patched: Option<PatchReport>,
}

impl Simulation {
    pub fn report(&mut self) -> Report {
        let memory_bytes = self.loaded.memory.bytes();
        let (town, names, record) =
            (self.loaded.memory.town(), &self.loaded.names, &self.world.record);
        let hours = |seconds: u32| f64::from(seconds) / f64::from(HOUR);
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let share = |part, whole| ratio(part, whole).unwrap_or(0.0);
        let by_activity = record.seconds_by_activity.iter().map(|(&activity, seconds)| {
            (
                names.activity(Activity(activity)).into(),
                share(seconds.0, record.citizen_days.0) / f64::from(HOUR),
            )
        });
        let gestures = record.gestures.iter();
        let citizens = town.counts().citizens;
        let checksum = format::fingerprint(&save(&town, &())).unwrap_or_default();
        let shared = Town::memory_len(town.tree_bytes(), Capacity::default()).unwrap_or(0);
        Report {
            simulated: true,
            citizens,
            days: record.whole_days.0,
            ended: GameTime(town.time()),
            min_sleep_hours: record.least_sleep.map(hours),
            hours_a_day: by_activity.collect(),
            min_meals: record.fewest_meals,
            morning_drink_share: share(record.morning_drinks.0, record.citizen_days.0),
            wet_share: share(record.wet_steps.0, self.world.now_ms / u64::from(STEP_MS)),
            out_in_rain: record.out_in_rain.0,
            hunts_per_week: ratio(record.hunts.0, record.hunter_days.0).map(|share| 7.0 * share),
            conversations: record.conversations.0,
            rumours: record.rumours.0,
            min_hours_between_conversations: record.shortest_gap.map(hours),
            same_weeks: record.same_weeks.0,
            gestures: gestures
                .filter_map(|(&code, count)| Some((Meaning::from_code(code)?.name(), count.0)))
                .collect(),
            raids: record.raids.0,
            threatened: record.threatened.0,
            deaths: record.deaths.0,
            graves: self.world.graves.len(),
            max_reaction_seconds: record.slowest_reaction_ms.map(|ms| ms as f64 / 1000.0),
            events: self
                .world
                .events
                .iter()
                .map(|event| format!("{}: {}", event.at, event.text))
                .collect(),
            decisions: town.decisions(),
            ns_per_decision: ratio(self.frames.total.0.as_nanos() as u64, self.frames.total.1),
            memory_bytes,
            bytes_per_citizen: ratio(memory_bytes.saturating_sub(shared) as u64, citizens.into()),
            patched: self.patched.clone(),
            checksum: format!("{:08x}", checksum.swap_bytes()),
        }
    }
}
