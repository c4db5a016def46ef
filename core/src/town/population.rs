//! Adding, changing and removing citizens.

use super::ids::{NONE, some};
use super::news::{CLOSE, Item};
use super::storage::memory::{Parts, state_of};
use super::storage::records::{CitizenRecord, flag, mode};
use super::{
    Body, Citizen, CitizenId, DistrictId, Error, Feelings, MarkerId, News, PlaceId, Task, Town,
};

impl Town<'_> {
    /// Adds a citizen, who decides what to do at the next [`Town::poll`].
    pub fn add_citizen(&mut self, citizen: &Citizen) -> Result<CitizenId, Error> {
        self.check_citizen(citizen, NONE)?;
        let parts = &mut self.parts;
        let (used, now) = (parts.citizens.head.used, parts.header.clock.now);
        // The record's last occupant may still be in the list of the woken.
        let id = parts.citizens.add(|old| CitizenRecord {
            next_woken: old.next_woken,
            flags: (old.flags & flag::WOKEN) | flag::CHANGED,
            decided_at: now,
            needs_since: parts.header.clock.wrapping_minute,
            ..CitizenRecord::blank()
        })?;
        // One more turn is due at once, so that the others wait no longer for theirs.
        parts.header.due = parts.header.due.saturating_add(parts.citizens.head.used - used);
        state_of(self.states, parts.header, id).fill(0);
        parts.assign(id, citizen);
        parts.citizens.get_mut(id)?.guess_needs(now);
        Ok(CitizenId(id))
    }

    /// Changes who a citizen is. New roles start its tree afresh, without a call of
    /// [`Game::halt`](super::Game::halt).
    pub fn set_citizen(&mut self, id: CitizenId, citizen: &Citizen) -> Result<(), Error> {
        let old = *self.parts.citizens.get(id.0)?;
        self.check_citizen(citizen, id.0)?;
        if old.roles() != citizen.roles.as_slice() {
            state_of(self.states, self.parts.header, id.0).fill(0);
        }
        let places = [citizen.home, citizen.work].map(|place| place.map_or(NONE, |place| place.0));
        let moved = places != [old.home, old.work] || citizen.bed.map(|bed| bed.0) != some(old.bed);
        if moved && [old.home, old.work].contains(&old.place) {
            self.parts.citizens.get_mut(id.0)?.set(flag::BLOCKED, true);
        }
        self.parts.assign(id.0, citizen);
        Ok(())
    }

    fn check_citizen(&self, citizen: &Citizen, id: u32) -> Result<(), Error> {
        let parts = &self.parts;
        parts.districts.get(citizen.district.0)?;
        for place in [citizen.home, citizen.work].into_iter().flatten() {
            parts.places.get(place.0)?;
        }
        if let Some(partner) = citizen.partner {
            parts.citizens.get(partner.0)?;
        }
        if let Some(bed) = citizen.bed {
            let bed = parts.markers.get(bed.0)?;
            if bed.is_owned() && bed.holder() != id {
                return Err(Error::BedTaken);
            }
        }
        if u32::try_from(citizen.errands).is_err() || u16::try_from(citizen.traits).is_err() {
            return Err(Error::OutOfRange);
        }
        self.tree.state_len(&citizen.roles)?;
        citizen.body.check()
    }

    /// Removes a citizen, whom nobody mourns. For a death, tell [`Fact::Died`](super::Fact::Died).
    pub fn remove_citizen(&mut self, id: CitizenId) -> Result<(), Error> {
        self.parts.depart(id.0, false)?;
        self.parts.citizens.remove(id.0);
        Ok(())
    }

    /// Who a citizen is. What has been removed since is left out.
    pub fn citizen(&self, id: CitizenId) -> Result<Citizen, Error> {
        let parts = &self.parts;
        let record = parts.citizens.get(id.0)?;
        let place = |place| parts.places.get(place).ok().map(|_| PlaceId(place));
        Ok(Citizen {
            district: DistrictId(record.district),
            home: place(record.home),
            bed: parts.markers.get(record.bed).ok().map(|_| MarkerId(record.bed)),
            work: place(record.work),
            partner: parts.citizens.get(record.partner).ok().map(|_| CitizenId(record.partner)),
            roles: heapless::Vec::from_slice(record.roles()).unwrap_or_default(),
            errands: record.errands.into(),
            traits: record.traits.into(),
            body: Body {
                level: record.level,
                health: record.health,
                mana: record.mana,
                resistance: record.resistance,
                armoured: record.is(flag::ARMOURED),
                warded: record.is(flag::WARDED),
            },
            temperament: record.temperament,
            skill: record.skill,
        })
    }

    /// What has lately happened to a citizen.
    pub fn feelings(&self, id: CitizenId) -> Result<Feelings, Error> {
        let record = self.parts.caught_up(id.0)?;
        Ok(Feelings {
            alive: !record.is(flag::DEAD),
            aggressor_level: record.is(flag::THREATENED).then_some(record.aggressor_level),
            impressed: record.is(flag::IMPRESSED),
            alarmed_until: Some(record.alarmed_until).filter(|&until| self.time() < until),
            bereaved_at: record.is(flag::BEREAVED).then_some(record.bereaved_at),
            slept_seconds: (record.slept_seconds != u16::MAX)
                .then_some(record.slept_seconds.into()),
        })
    }

    /// How often a citizen has done a task today.
    pub fn tally(&self, id: CitizenId, task: Task) -> Result<u8, Error> {
        self.parts.caught_up(id.0).map(|record| record.tally(task))
    }

    /// Every citizen, the dead included.
    pub fn citizens(&self) -> impl Iterator<Item = CitizenId> {
        self.parts.citizens.handles().map(CitizenId)
    }

    /// The citizen whose [`CitizenId::index`] this is.
    pub fn citizen_at(&self, index: u32) -> Option<CitizenId> {
        self.parts.citizens.handle_at(index).map(CitizenId)
    }
}

impl Parts<'_> {
    /// A citizen's record as of now, however long it has dozed.
    pub(super) fn caught_up(&self, id: u32) -> Result<CitizenRecord, Error> {
        let mut record = *self.citizens.get(id)?;
        record.catch_up(&self.header.clock);
        Ok(record)
    }

    /// Writes a description that has been checked.
    fn assign(&mut self, id: u32, citizen: &Citizen) {
        let Ok(record) = self.citizens.get_mut(id) else { return };
        let bed = citizen.bed.filter(|_| !record.is(flag::DEAD)).map_or(NONE, |bed| bed.0);
        let old_bed = core::mem::replace(&mut record.bed, bed);
        record.district = citizen.district.0;
        record.home = citizen.home.map_or(NONE, |home| home.0);
        record.work = citizen.work.map_or(NONE, |work| work.0);
        let partner = citizen.partner.map_or(NONE, |partner| partner.0);
        let old_partner = core::mem::replace(&mut record.partner, partner);
        record.set_roles(citizen.roles.iter().copied());
        (record.errands, record.traits) = (citizen.errands as u32, citizen.traits as u16);
        if record.temperament != citizen.temperament {
            record.settle_needs(self.life, self.header.clock.now);
        }
        (record.temperament, record.skill) = (citizen.temperament, citizen.skill);
        citizen.body.write(record);
        if old_bed != bed {
            self.disown(old_bed, id);
            if let Ok(marker) = self.markers.get_mut(bed) {
                let sleeper = marker.holder();
                marker.hold(id, true);
                self.evict(bed, sleeper);
            }
        }
        self.stir(old_partner);
        self.wake(id);
    }

    fn disown(&mut self, bed: u32, owner: u32) {
        if let Ok(marker) = self.markers.get_mut(bed)
            && marker.holder() == owner
        {
            marker.hold(NONE, false);
            self.evict(bed, owner);
        }
    }

    /// Lets go of all that a citizen holds, when it dies or is removed.
    pub(super) fn depart(&mut self, id: u32, mourned: bool) -> Result<(), Error> {
        let record = self.citizens.get_mut(id)?;
        record.catch_up(&self.header.clock);
        let mut old = *record;
        (record.place, record.marker, record.bed) = (NONE, NONE, NONE);
        (record.mode, record.activity, record.talking_with) = (mode::FREE, 0, NONE);
        record.flags = (record.flags & flag::WOKEN) | flag::DEAD;
        record.mourners = Default::default();
        if !old.is(flag::DEAD) {
            (record.until, record.other) = (self.header.clock.now, NONE);
        }
        self.release(old.marker, id);
        self.disown(old.bed, id);
        self.wake(old.talking_with);
        self.stir(old.partner);
        while let Some((_, tie)) = self.ties.pop(&mut old.mourners) {
            if mourned && let Ok(mourner) = self.citizens.get_mut(tie.mourner()) {
                mourner.set(flag::BEREAVED, true);
                mourner.bereaved_at = self.header.clock.now;
                let death = Item { retellings: CLOSE, ..Item::witnessed(News::DEATH, id) };
                mourner.learn(self.life, death, self.header.clock.now);
                self.wake(tie.mourner());
            }
        }
        Ok(())
    }
}
