//! A citizen as the game describes it, and reads it back.

use super::storage::records::{CitizenRecord, flag};
use super::{CitizenId, DistrictId, Error, MAX_ROLES, MarkerId, PlaceId};
use crate::gesture::Temperament;

/// What a citizen weighs when attacked. The game keeps it up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Body {
    /// Its level, on the same scale as an aggressor's.
    pub level: u16,
    /// Per cent of full health.
    pub health: u8,
    /// Per cent of full mana.
    pub mana: u8,
    /// Per cent of physical damage that it resists.
    pub resistance: u8,
    /// Whether it wears more than cloth.
    pub armoured: bool,
    /// Whether a protective spell is on it.
    pub warded: bool,
}

impl Default for Body {
    /// Level 1, in good health and in cloth.
    fn default() -> Self {
        Self { level: 1, health: 100, mana: 0, resistance: 0, armoured: false, warded: false }
    }
}

impl Body {
    pub(super) fn check(&self) -> Result<(), Error> {
        let most = self.health.max(self.mana).max(self.resistance);
        if most > 100 { Err(Error::OutOfRange) } else { Ok(()) }
    }

    pub(super) fn write(&self, record: &mut CitizenRecord) {
        (record.level, record.health) = (self.level, self.health);
        (record.mana, record.resistance) = (self.mana, self.resistance);
        record.set(flag::ARMOURED, self.armoured);
        record.set(flag::WARDED, self.warded);
    }
}

/// Who a citizen is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Citizen {
    /// Where it looks for places.
    pub district: DistrictId,
    /// Where it lives.
    pub home: Option<PlaceId>,
    /// The marker that is kept for it alone.
    pub bed: Option<MarkerId>,
    /// Where it works.
    pub work: Option<PlaceId>,
    /// Whom it meets as a lover.
    pub partner: Option<CitizenId>,
    /// Where it goes on errands: the [`PlaceKind::bit`](super::PlaceKind::bit) of each kind.
    pub errands: u64,
    /// The [`Trait::bit`](super::Trait::bit) of each of its traits.
    pub traits: u64,
    /// How it would fare in a fight.
    pub body: Body,
    /// How readily it gestures.
    pub temperament: Temperament,
    /// How well it understands gestures: see [`Watcher`](crate::gesture::Watcher).
    pub skill: u8,
    pub(super) roles: heapless::Vec<u16, MAX_ROLES>,
}

impl Citizen {
    /// A citizen with no home, work or role.
    pub fn new(district: DistrictId) -> Self {
        Self {
            district,
            home: None,
            bed: None,
            work: None,
            partner: None,
            roles: heapless::Vec::new(),
            errands: 0,
            traits: 0,
            body: Body::default(),
            temperament: Temperament::default(),
            skill: 200,
        }
    }

    /// Its roles: layers of [the town's tree](super::Town::tree), the most important first.
    pub fn roles(&self) -> &[u16] {
        &self.roles
    }

    /// Replaces its roles. More than 8 are [`Error::TooMany`].
    pub fn set_roles(&mut self, roles: &[u16]) -> Result<(), Error> {
        self.roles = heapless::Vec::from_slice(roles).map_err(|_| Error::TooMany)?;
        Ok(())
    }
}

/// What has lately happened to a citizen, for showing why it acts as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feelings {
    /// Whether it lives.
    pub alive: bool,
    /// The level of whoever threatens it.
    pub aggressor_level: Option<u16>,
    /// Whether that aggressor is impressive.
    pub impressed: bool,
    /// The game second until which it is alarmed.
    pub alarmed_until: Option<u32>,
    /// The game second at which someone close last died.
    pub bereaved_at: Option<u32>,
    /// Game seconds of sleep since 18:00, or `None` until it has been in the town at that hour.
    pub slept_seconds: Option<u32>,
}
