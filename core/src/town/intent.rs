//! What a town tells the game.

use super::ids::some;
use super::storage::memory::Parts;
use super::storage::records::{CitizenRecord, mode};
use super::{
    Activity, CitizenId, Error, MarkerId, Memory, PlaceId, Position, Response, Someone, Town,
};
use crate::gesture::Meaning;

/// What the game should have a citizen do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Order {
    /// Leave it to the game's own AI: its combat tree, say.
    CarryOn = 0,
    /// Walk to the position, then tell [`Fact::Arrived`](super::Fact::Arrived).
    GoTo = 1,
    /// Run to the position, then tell [`Fact::Arrived`](super::Fact::Arrived).
    Flee = 2,
    /// Stay put, and play the activity.
    Do = 3,
    /// Get away from the aggressor, in any direction.
    BreakAway = 4,
}

/// All that a citizen now means to do. It replaces that citizen's last intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// Who.
    pub citizen: CitizenId,
    /// What to do.
    pub order: Order,
    /// The animation: on the way, how to move, such as `walk`.
    pub activity: Activity,
    /// The place that it is at or bound for.
    pub place: Option<PlaceId>,
    /// The marker that it has reserved there. Without one, it stands anywhere at the place.
    pub marker: Option<MarkerId>,
    /// Where the marker is, or else the place.
    pub position: Option<Position>,
    /// Whom it is talking with. One who is walking should stop for as long as this lasts.
    pub talking_with: Option<CitizenId>,
    /// A gesture to start now, with a [`Performer`](crate::gesture::Performer). It is given once.
    /// Tell those who see it [`Fact::Saw`](super::Fact::Saw).
    pub gesture: Option<Meaning>,
    /// Whom that gesture is for. A warning is for everyone.
    pub towards: Option<Someone>,
    /// A response to the player, to start now. It is given once.
    pub response: Option<Response>,
    /// What it has just told the one whom it is talking with, as they now know it. It is given once.
    pub news: Option<Memory>,
    /// While its activity is `mourn`: for whom.
    pub mourning: Option<CitizenId>,
}

impl Town<'_> {
    /// A citizen's present intent, without any gesture, response or news.
    pub fn intent(&self, id: CitizenId) -> Result<Intent, Error> {
        Ok(self.parts.intent(id.0, self.parts.citizens.get(id.0)?))
    }
}

impl Parts<'_> {
    pub(super) fn intent(&self, id: u32, record: &CitizenRecord) -> Intent {
        Intent {
            citizen: CitizenId(id),
            order: match record.mode {
                mode::GOING => Order::GoTo,
                mode::FLEEING => Order::Flee,
                mode::STAYING => Order::Do,
                mode::BREAKING_AWAY => Order::BreakAway,
                _ => Order::CarryOn,
            },
            activity: Activity(record.activity),
            place: some(record.place).map(PlaceId),
            marker: some(record.marker).map(MarkerId),
            position: self.position(record.place, record.marker),
            talking_with: some(record.talking_with).map(CitizenId),
            gesture: None,
            towards: None,
            response: None,
            news: None,
            mourning: (record.activity == Activity::MOURN.0)
                .then(|| some(record.mourned(self.life, self.header.clock.now)).map(CitizenId))
                .flatten(),
        }
    }
}
