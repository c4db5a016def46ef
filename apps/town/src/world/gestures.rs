//! Who meets whom, the playing out of gestures, and who sees them.

use tacit_core::gesture::{Meaning, Moment, Progress, Watcher};
use tacit_core::town::{Activity, Fact, Intent, Someone};

use super::Scene;
use super::walker::{Point, distance};

const MEET_EVERY_MS: u64 = 2000;
const MEET_WITHIN: f32 = 4.0;

/// How far a gesture carries, in metres. A warning is a ping on everyone's map.
pub(crate) fn reach(meaning: Meaning) -> f32 {
    if meaning == Meaning::Danger { 50.0 } else { 12.0 }
}

impl Scene<'_> {
    /// Walkers in the same small square of ground have met.
    pub(super) fn meet(&mut self) {
        if !self.world.now_ms.is_multiple_of(MEET_EVERY_MS) {
            return;
        }
        let walking = self.world.agenda.iter().map(|&(_, index)| index);
        let walking = walking.filter(|&index| self.world.walkers[index as usize].is_walking());
        let cell = |index| self.position(index).map(|part| (part / MEET_WITHIN) as i32);
        let mut cells: Vec<([i32; 2], u32)> = walking.map(|index| (cell(index), index)).collect();
        cells.sort_unstable();
        for together in cells.chunk_by(|one, other| one.0 == other.0) {
            let [(_, one), (_, other), ..] = *together else { continue };
            // Two who are bound for the same place have met already.
            let (Some(own), Some(theirs)) = (self.intent(one), self.intent(other)) else {
                continue;
            };
            if own.place != theirs.place
                && let Ok(seen_by) = self.town.citizen(theirs.citizen)
            {
                let watcher =
                    Some((Someone::Citizen(theirs.citizen), Watcher::new(seen_by.skill, u8::MAX)));
                self.tell(one, |citizen| Fact::Occasion {
                    citizen,
                    moment: Moment::MEETING,
                    watcher,
                });
            }
        }
    }

    pub(super) fn start_gesture(&mut self, intent: &Intent) {
        let Some(meaning) = intent.gesture else { return };
        let (index, mut rng) = (intent.citizen.index(), self.world.rng());
        let walker = &mut self.world.walkers[index];
        let mut performer = walker.performer();
        performer.start(self.world.now_ms as u32, meaning, &mut rng);
        walker.set_performer(performer);
        walker.gesturing_to = match intent.towards {
            Some(Someone::Citizen(other)) => Some(other.index() as u32),
            _ => None,
        };
        self.world.performing.insert(index as u32);
        *self.world.record.gestures.entry(meaning as u8).or_default() += 1;
        if let Some(Someone::Player(_)) = intent.towards {
            self.announce(format!(
                "{} answers you: {}.",
                self.names.citizen(index),
                meaning.name()
            ));
        }
    }

    pub(super) fn perform_gestures(&mut self) {
        if self.world.performing.is_empty() {
            return;
        }
        for index in Vec::from_iter(self.world.performing.iter().copied()) {
            let danger =
                self.world.raids.present.as_ref().is_some_and(|raid| raid.threatens(index));
            let mut rng = self.world.rng();
            let walker = &mut self.world.walkers[index as usize];
            let mut performer = walker.performer();
            let meaning = performer.meaning();
            let progress =
                performer.poll(self.world.now_ms as u32, danger || walker.dead, &mut rng);
            walker.set_performer(performer);
            match progress {
                Progress::Waiting => {}
                Progress::Act(action) => walker.pose = action.name(),
                _ => {
                    walker.pose = "";
                    self.world.performing.remove(&index);
                    self.replan(index);
                    if let (Progress::Finished, Some(meaning)) = (progress, meaning) {
                        self.show(index, meaning);
                    }
                }
            }
        }
    }

    /// A gesture is seen by the one whom it is for, or else by all in reach.
    fn show(&mut self, index: u32, meaning: Meaning) {
        let Some(by) = self.town.citizen_at(index) else { return };
        let walker = &self.world.walkers[index as usize];
        let watchers = match (walker.gesturing_to, meaning) {
            (_, Meaning::Danger) => (0..self.world.walkers.len() as u32).collect(),
            (Some(other), _) => vec![other],
            (None, Meaning::JoinIn) => {
                self.world.neighbours.get(walker.district as usize).cloned().unwrap_or_default()
            }
            (None, _) => Vec::new(),
        };
        let others = watchers.into_iter().filter(|&other| other != index);
        self.show_to(others, Someone::Citizen(by), self.position(index), meaning);
    }

    /// Tells those of `watchers` who are awake and in reach, and returns how many they are.
    pub(crate) fn show_to(
        &mut self,
        watchers: impl Iterator<Item = u32>,
        by: Someone,
        at: Point,
        meaning: Meaning,
    ) -> usize {
        let mut seen = 0;
        for index in watchers {
            let Some(walker) = self.world.walkers.get(index as usize) else { continue };
            let share = distance(walker.position(self.world.now_ms), at) / reach(meaning);
            if share <= 1.0
                && self.intent(index).is_some_and(|intent| intent.activity != Activity::SLEEP)
            {
                let view = (255.0 - 155.0 * share) as u8;
                self.tell(index, |citizen| Fact::Saw { citizen, by, meaning, view });
                seen += 1;
            }
        }
        seen
    }
}
