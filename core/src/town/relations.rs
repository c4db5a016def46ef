//! Who is close to whom, and what becomes of the dead.

use super::ids::{NONE, some};
use super::storage::memory::Parts;
use super::storage::records::{CitizenRecord, TieRecord, flag};
use super::{CitizenId, Error, PlaceId, Town};
use crate::coded_enum::coded_enum;

coded_enum! {
    /// What one citizen is to another.
    Relation {
        /// Added by [`Town::add_mourner`].
        Friend = 0, "friend";
        /// Added by [`Town::add_relative`].
        Family = 1, "family";
        /// Either of those, and its partner.
        Lover = 2, "lover";
    }
}

/// When a citizen died, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// In game seconds.
    pub at: u32,
    /// Its grave, once it is [buried](super::Fact::Buried).
    pub grave: Option<PlaceId>,
}

impl Town<'_> {
    /// Makes `mourner` a friend of `citizen`, who may visit them, and whose death bereaves them.
    pub fn add_mourner(&mut self, citizen: CitizenId, mourner: CitizenId) -> Result<(), Error> {
        self.parts.tie(citizen.0, mourner.0, false)
    }

    /// As [`Town::add_mourner`], for one of its family.
    pub fn add_relative(&mut self, citizen: CitizenId, relative: CitizenId) -> Result<(), Error> {
        self.parts.tie(citizen.0, relative.0, true)
    }

    /// Those who are close to a living citizen, and those who were until they died.
    pub fn relations(
        &self,
        id: CitizenId,
    ) -> Result<impl Iterator<Item = (CitizenId, Relation)>, Error> {
        let Parts { citizens, ties, .. } = &self.parts;
        let citizen = citizens.get(id.0)?;
        let ties = ties.members(citizen.mourners).map(|(_, tie)| tie);
        Ok(ties.filter(|tie| citizens.get(tie.mourner()).is_ok()).map(|tie| {
            let relation = match tie.is_family() {
                _ if tie.mourner() == citizen.partner => Relation::Lover,
                true => Relation::Family,
                false => Relation::Friend,
            };
            (CitizenId(tie.mourner()), relation)
        }))
    }

    /// A citizen's death, or `None` while it lives.
    pub fn death(&self, id: CitizenId) -> Result<Option<Death>, Error> {
        let (record, grave) = (self.parts.citizens.get(id.0)?, self.parts.grave_of(id.0));
        Ok(record
            .is(flag::DEAD)
            .then(|| Death { at: record.until, grave: some(grave).map(PlaceId) }))
    }
}

impl Parts<'_> {
    fn tie(&mut self, citizen: u32, mourner: u32, family: bool) -> Result<(), Error> {
        let Self { citizens, ties, .. } = self;
        citizens.get(mourner)?;
        let mut ring = citizens.get(citizen)?.mourners;
        if citizen == mourner {
            return Ok(());
        }
        let known = ties.members(ring).find(|(_, tie)| tie.mourner() == mourner);
        let family = family || known.is_some_and(|(_, tie)| tie.is_family());
        // A tie to someone who has been removed is used again.
        let stale = || ties.members(ring).find(|(_, tie)| citizens.get(tie.mourner()).is_err());
        let tie = match known.or_else(stale) {
            Some((tie, _)) => tie,
            None => {
                ring.has_room()?;
                let tie = ties.add(|_| TieRecord::default())?;
                ties.join(&mut ring, tie);
                citizens.get_mut(citizen)?.mourners = ring;
                tie
            }
        };
        ties.get_mut(tie)?.set(mourner, family);
        Ok(())
    }

    /// Those who are close to a citizen, the dead included.
    pub(super) fn close_to(
        &self,
        citizen: &CitizenRecord,
    ) -> impl Iterator<Item = (u32, &CitizenRecord)> + use<'_> {
        let ids = self.ties.members(citizen.mourners).map(|(_, tie)| tie.mourner());
        ids.filter_map(|id| Some((id, self.citizens.get(id).ok()?)))
    }

    /// The place where a citizen is buried, or [`NONE`].
    pub(super) fn grave_of(&self, id: u32) -> u32 {
        let dead = self.citizens.get(id).ok().filter(|record| record.is(flag::DEAD));
        dead.map(|dead| dead.other).filter(|&grave| self.places.get(grave).is_ok()).unwrap_or(NONE)
    }
}
