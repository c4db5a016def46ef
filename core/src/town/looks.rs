//! Where players look, whom their gestures are for, and citizens' responses.

use super::ids::{NONE, some};
use super::storage::life::{Life, PlayerRecord, ResponseRecord, TargetRecord};
use super::storage::memory::Parts;
use super::storage::records::mode;
use super::{Activity, CitizenId, Error, PlaceId, Town};
use crate::gaze::Regard;

/// For so many real milliseconds after a player looks away from a citizen, it sees where they look
/// next, and takes their gestures to be for it.
const EYE_CONTACT_MS: u64 = 4000;

/// All who see one gesture are told of it within this many real milliseconds.
const ONE_GESTURE_MS: u64 = 500;

/// What someone looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Target {
    /// A citizen.
    Citizen(CitizenId),
    /// A player, by the game's number.
    Player(u16),
    /// A place.
    Place(PlaceId),
    /// Anything else.
    Thing {
        /// A number of the game's choosing.
        id: u32,
        /// Where it is for sale, if it is.
        shop: Option<PlaceId>,
    },
}

impl TargetRecord {
    pub(super) fn of(target: Option<Target>) -> Self {
        let (kind, id, shop) = match target {
            None => (0, 0, None),
            Some(Target::Citizen(id)) => (1, id.0, None),
            Some(Target::Player(number)) => (2, number.into(), None),
            Some(Target::Place(id)) => (3, id.0, None),
            Some(Target::Thing { id, shop }) => (4, id, shop),
        };
        Self { kind, id, shop: shop.map_or(NONE, |shop| shop.0) }
    }

    pub(super) fn get(self) -> Option<Target> {
        match self.kind {
            1 => Some(Target::Citizen(CitizenId(self.id))),
            2 => Some(Target::Player(self.id as u16)),
            3 => Some(Target::Place(PlaceId(self.id))),
            4 => Some(Target::Thing { id: self.id, shop: some(self.shop).map(PlaceId) }),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_citizen(&self, id: u32) -> bool {
        self.id == id && self.citizen() == id
    }

    /// The citizen that it is, or [`NONE`].
    #[inline]
    pub(super) fn citizen(self) -> u32 {
        if self.kind == 1 { self.id } else { NONE }
    }
}

/// A turn of the head or a wave, played over whatever else a citizen is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// The animation, such as `glance` or `offer`.
    pub activity: Activity,
    /// What to face or, for an offer, to hold out.
    pub towards: Target,
    /// How long it lasts, in real seconds.
    pub seconds: u16,
    /// The `Respond` in [the town's tree](Town::tree) that made it, whose name is its reason.
    pub node: u16,
}

impl ResponseRecord {
    pub(super) fn response(&self) -> Option<Response> {
        let Self { activity, seconds, node, .. } = *self;
        Some(Response { activity: Activity(activity), towards: self.towards.get()?, seconds, node })
    }
}

impl PlayerRecord {
    /// Whether their gaze has come to rest, and is more than a glance.
    pub(super) fn is_looking(&self) -> bool {
        self.target.kind != 0 && self.regard >= Regard::Look as u16
    }

    /// The citizen whom they have only just looked away from, or [`NONE`].
    fn just_left(&self, now_ms: u64) -> u32 {
        if now_ms.saturating_sub(self.looked_away_at) < EYE_CONTACT_MS {
            self.previous
        } else {
            NONE
        }
    }
}

impl Life {
    pub(super) fn response_of(&self, citizen: u32, now_ms: u64) -> Option<&ResponseRecord> {
        let latest = self.responses.iter().find(|it| it.citizen == citizen && it.is_latest != 0);
        latest.filter(|it| now_ms < it.after(it.seconds))
    }

    pub(super) fn slot_of(&self, number: u16) -> Option<usize> {
        self.players.iter().position(|player| player.heard_of != 0 && player.number == number)
    }
}

impl Town<'_> {
    /// The response that a citizen is making, while it lasts.
    pub fn response(&self, id: CitizenId) -> Result<Option<Response>, Error> {
        self.parts.citizens.get(id.0)?;
        let record = self.parts.life.response_of(id.0, self.parts.header.clock.real_ms);
        Ok(record.and_then(ResponseRecord::response))
    }
}

impl Parts<'_> {
    /// A player's slot. A newcomer takes that of whoever has been quiet for longest.
    fn claim_slot(&mut self, number: u16) -> usize {
        let slot = self.life.slot_of(number).unwrap_or_else(|| {
            let quietest = self.life.players.iter().enumerate().min_by_key(|(_, it)| it.heard_of);
            let slot = quietest.map_or(0, |(slot, _)| slot);
            let old = core::mem::replace(&mut self.life.players[slot], PlayerRecord::blank(number));
            self.wake(old.target.citizen());
            slot
        });
        self.life.players[slot].heard_of = self.header.clock.real_ms.saturating_add(1);
        slot
    }

    /// What has been removed can no longer be looked at.
    pub(super) fn is_there(&self, target: Target) -> bool {
        match target {
            Target::Citizen(id) => self.citizens.get(id.0).is_ok(),
            Target::Place(id) => self.places.get(id.0).is_ok(),
            _ => true,
        }
    }

    pub(super) fn look(&mut self, number: u16, at: Option<Target>, regard: Regard, metres: u16) {
        let (slot, now) = (self.claim_slot(number), self.header.clock.real_ms);
        let target = TargetRecord::of(at.filter(|&target| self.is_there(target)));
        let player = &mut self.life.players[slot];
        let old = *player;
        (player.target, player.regard, player.metres) = (target, regard as u16, metres);
        if (old.target, old.regard, old.metres) == (target, player.regard, metres) {
            return;
        } else if old.target != target && old.target.citizen() != NONE {
            (player.previous, player.looked_away_at) = (old.target.citizen(), now);
        }
        let player = *player;
        self.wake(old.target.citizen());
        self.wake(target.citizen());
        if player.is_looking() {
            self.show_look(player.just_left(now), slot);
            self.show_look(self.keeper(target.shop), slot);
        }
    }

    /// Has a citizen see where the player in a slot is looking.
    pub(super) fn show_look(&mut self, citizen: u32, slot: usize) {
        if let Ok(record) = self.citizens.get_mut(citizen) {
            record.saw_look = slot as u8 + 1;
            self.wake(citizen);
        }
    }

    /// The first who is at a marker for work in a shop, or [`NONE`].
    pub(super) fn keeper(&self, shop: u32) -> u32 {
        let Ok(shop) = self.places.get(shop) else { return NONE };
        let posts = self.markers.members(shop.markers).map(|(_, marker)| marker);
        let mut holders =
            posts.filter(|it| it.activity() == Activity::WORK.0).map(|it| it.holder());
        let is_in = |&id: &u32| self.citizens.get(id).is_ok_and(|it| it.mode == mode::STAYING);
        holders.find(is_in).unwrap_or(NONE)
    }

    /// Of all who see a player's gesture, it is for the one looked at, or else whoever sees it best.
    pub(super) fn address(&mut self, number: u16, citizen: u32, view: u8) {
        let (slot, now) = (self.claim_slot(number), self.header.clock.real_ms);
        let player = &mut self.life.players[slot];
        let gaze = [player.just_left(now), player.target.citizen()];
        let looked_at = gaze.iter().rposition(|&it| it == citizen).map_or(0, |rank| rank + 1);
        let claim = (looked_at as u16) << 8 | u16::from(view);
        let is_new = player.addressee == NONE || now.abs_diff(player.gestured_at) > ONE_GESTURE_MS;
        if is_new || claim > player.claim {
            (player.addressee, player.claim, player.gestured_at) = (citizen, claim, now);
        }
    }
}
