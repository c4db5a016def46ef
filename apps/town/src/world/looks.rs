//! Where the visitor looks, and who sees it.

use tacit_core::gaze::Regard;
use tacit_core::town::{Activity, Fact, Intent, PlaceId, PlaceKind, Target};

use super::Scene;
use super::walker::{Point, distance, metres};

/// So many of those nearest the visitor, within so many metres, see where the visitor looks.
const ONLOOKERS: usize = 2;
const ONLOOKERS_WITHIN: f32 = 10.0;

/// From within this many metres, a look at a shop is a look at its wares.
const WARES_WITHIN: f32 = 8.0;

/// How many answers to the visitor are kept.
const MAX_ANSWERS: usize = 3;

impl Scene<'_> {
    /// Tells the town what the visitor, standing at a point, attends to. It may be called at any rate.
    pub(crate) fn look(&mut self, visitor: Point, at: Option<Target>, regard: Regard) {
        let away = at.and_then(|at| self.point_of(at)).map_or(0.0, |at| distance(at, visitor));
        let at = at.map(|at| match at {
            Target::Place(id) if away <= WARES_WITHIN && self.is_shop(id) => {
                Target::Thing { id: id.0, shop: Some(id) }
            }
            other => other,
        });
        let told = self.town.tell(Fact::Look { player: 0, at, regard, metres: away as u16 });
        let rests_on = at.filter(|_| told.is_ok() && regard >= Regard::Look);
        if std::mem::replace(&mut self.world.gaze, rests_on) == rests_on || rests_on.is_none() {
            return;
        }
        let everyone = 0..self.world.walkers.len() as u32;
        let near = everyone.map(|index| (distance(self.position(index), visitor), index));
        let sees = |&(away, index): &(f32, u32)| {
            away <= ONLOOKERS_WITHIN
                && self.intent(index).is_some_and(|intent| {
                    let is_target = rests_on == Some(Target::Citizen(intent.citizen));
                    !is_target && intent.activity != Activity::SLEEP && !self.is_indoors(&intent)
                })
        };
        let mut onlookers: Vec<(f32, u32)> = near.filter(sees).collect();
        onlookers.sort_by(|one, other| one.0.total_cmp(&other.0));
        for &(_, index) in onlookers.iter().take(ONLOOKERS) {
            self.tell(index, |citizen| Fact::SawLook { citizen, player: 0 });
        }
    }

    /// Puts a citizen's response to the visitor into words, for the page.
    pub(super) fn note_answer(&mut self, intent: &Intent) {
        let Some(response) = &intent.response else { return };
        let text = crate::why::answer(&self.town, self.names, intent.citizen, response);
        let answers = &mut self.world.answers;
        answers.push_back((answers.back().map_or(0, |(last, _)| last.wrapping_add(1)), text));
        if answers.len() > MAX_ANSWERS {
            answers.pop_front();
        }
    }

    fn is_shop(&self, id: PlaceId) -> bool {
        self.town.place(id).is_ok_and(|it| [PlaceKind::MARKET, PlaceKind::STORE].contains(&it.kind))
    }

    /// Where a target is, unless it is the visitor or has gone.
    pub(crate) fn point_of(&self, target: Target) -> Option<Point> {
        match target {
            Target::Citizen(id) => {
                Some(self.world.walkers.get(id.index())?.position(self.world.now_ms))
            }
            Target::Place(id) | Target::Thing { shop: Some(id), .. } => {
                self.town.place(id).ok().map(|place| metres(place.position))
            }
            _ => None,
        }
    }
}
