//! Districts, places and markers.

use super::clock::Clock;
use super::ids::{NONE, some};
use super::storage::memory::Parts;
use super::storage::pool::{Link, Ring};
use super::storage::records::{
    CitizenRecord, DistrictRecord, MarkerRecord, PLACE_KINDS, PlaceRecord, feature, flag, mode,
};
use super::{Activity, CitizenId, DistrictId, Error, MarkerId, PlaceId, PlaceKind, Town};

/// A point on the ground, in centimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Position {
    /// Eastwards.
    pub x: i32,
    /// Northwards.
    pub y: i32,
}

impl Position {
    /// The point `x` centimetres east and `y` north.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A house, a tavern, a hunting ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Whose citizens use it.
    pub district: DistrictId,
    /// What it is for: a built-in kind, or one of [`PlaceKind::OWN`].
    pub kind: PlaceKind,
    /// Its middle.
    pub position: Position,
    /// Whether it keeps off rain and snow.
    pub sheltered: bool,
}

impl Place {
    /// A place in the open.
    pub const fn new(district: DistrictId, kind: PlaceKind, position: Position) -> Self {
        Self { district, kind, position, sheltered: false }
    }
}

/// A spot for one person, with an animation. A bed is a marker for [`Activity::SLEEP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marker {
    /// The place that it is part of.
    pub place: PlaceId,
    /// Where it is: within 327 metres of its place along each axis.
    pub position: Position,
    /// What is done there.
    pub activity: Activity,
}

impl Marker {
    /// A marker at a place.
    pub const fn new(place: PlaceId, position: Position, activity: Activity) -> Self {
        Self { place, position, activity }
    }

    fn offset_from(&self, place: &PlaceRecord) -> Result<[i16; 2], Error> {
        let from = |at: i32, middle: i32| {
            i16::try_from(i64::from(at) - i64::from(middle)).map_err(|_| Error::OutOfRange)
        };
        Ok([from(self.position.x, place.position[0])?, from(self.position.y, place.position[1])?])
    }
}

impl Town<'_> {
    /// Adds a district. Citizens look for places in their own.
    pub fn add_district(&mut self) -> Result<DistrictId, Error> {
        self.parts.districts.add(|_| DistrictRecord::blank()).map(DistrictId)
    }

    /// Lets the citizens of one district visit another.
    pub fn add_neighbour(&mut self, of: DistrictId, neighbour: DistrictId) -> Result<(), Error> {
        self.parts.districts.get(neighbour.0)?;
        let mut slots = self.parts.districts.get_mut(of.0)?.neighbours.iter_mut();
        *slots.find(|slot| [NONE, neighbour.0].contains(slot)).ok_or(Error::TooMany)? = neighbour.0;
        self.parts.stir_all();
        Ok(())
    }

    /// Adds a place, with no markers yet.
    pub fn add_place(&mut self, place: &Place) -> Result<PlaceId, Error> {
        if usize::from(place.kind.0) >= PLACE_KINDS {
            return Err(Error::OutOfRange);
        }
        let Parts { districts, places, .. } = &mut self.parts;
        let ring = districts.get_mut(place.district.0)?.places(place.kind);
        ring.as_deref().map_or(Ok(()), |ring| ring.has_room())?;
        let id = places.add(|_| PlaceRecord {
            link: Link::default(),
            district: place.district.0,
            position: [place.position.x, place.position.y],
            waiting: NONE,
            markers: Ring::default(),
            kind: place.kind.0,
            features: if place.sheltered { feature::ROOF } else { 0 },
        })?;
        if let Some(ring) = ring {
            places.join(ring, id);
        }
        self.parts.stir_all();
        Ok(PlaceId(id))
    }

    /// Changes a place. Its markers move with it, and so do the citizens there or on the way. If it
    /// gets another kind or district, they run again. A change looks through all the citizens.
    pub fn set_place(&mut self, id: PlaceId, place: &Place) -> Result<(), Error> {
        let old = self.place(id)?;
        if usize::from(place.kind.0) >= PLACE_KINDS {
            return Err(Error::OutOfRange);
        } else if *place == old {
            return Ok(());
        }
        let Parts { districts, places, .. } = &mut self.parts;
        let repurposed = (place.district, place.kind) != (old.district, old.kind);
        if repurposed {
            let ring = districts.get_mut(place.district.0)?.places(place.kind);
            ring.map_or(Ok(()), |ring| ring.has_room())?;
            if let Some(ring) = districts.get_mut(old.district.0)?.places(old.kind) {
                places.leave(ring, id.0);
            }
            if let Some(ring) = districts.get_mut(place.district.0)?.places(place.kind) {
                places.join(ring, id.0);
            }
        }
        let record = places.get_mut(id.0)?;
        (record.district, record.kind) = (place.district.0, place.kind.0);
        record.position = [place.position.x, place.position.y];
        record.features &= !feature::ROOF;
        record.features |= if place.sheltered { feature::ROOF } else { 0 };
        self.parts.stir_all();
        for index in 0..self.parts.citizens.head.used {
            let Some(citizen) = self.parts.citizens.handle_at(index) else { continue };
            let record = self.parts.citizens.get_mut(citizen)?;
            if record.place == id.0 {
                record.flags |= if repurposed { flag::BLOCKED } else { 0 };
                if place.position != old.position {
                    record.follow_move(&self.parts.header.clock);
                }
                self.parts.wake(citizen);
            }
        }
        Ok(())
    }

    /// Removes a place and its markers. Whoever was there, or on the way, thinks again.
    pub fn remove_place(&mut self, id: PlaceId) -> Result<(), Error> {
        let parts = &mut self.parts;
        let mut place = *parts.places.get(id.0)?;
        while let Some((marker, record)) = parts.markers.pop(&mut place.markers) {
            parts.evict(marker, record.holder());
        }
        let district = parts.districts.get_mut(place.district).ok();
        if let Some(ring) = district.and_then(|district| district.places(PlaceKind(place.kind))) {
            parts.places.leave(ring, id.0);
        }
        parts.places.remove(id.0);
        parts.stir_all();
        Ok(())
    }

    /// Adds a marker to a place.
    pub fn add_marker(&mut self, marker: &Marker) -> Result<MarkerId, Error> {
        let Parts { places, markers, .. } = &mut self.parts;
        let place = places.get_mut(marker.place.0)?;
        place.markers.has_room()?;
        let offset = marker.offset_from(place)?;
        let id = markers.add(|_| MarkerRecord::new(marker.place.0, offset, marker.activity.0))?;
        markers.join(&mut place.markers, id);
        if marker.activity.is_public() {
            place.features |= feature::PUBLIC_MARKER;
        }
        self.parts.stir_all();
        Ok(MarkerId(id))
    }

    /// Changes a marker. Whoever is using it moves with it or, if it gets another place or activity,
    /// thinks again. A bed stays its owner's.
    pub fn set_marker(&mut self, id: MarkerId, marker: &Marker) -> Result<(), Error> {
        let old = self.marker(id)?;
        let Parts { places, markers, .. } = &mut self.parts;
        let place = places.get(marker.place.0)?;
        let offset = marker.offset_from(place)?;
        if marker.place != old.place {
            place.markers.has_room()?;
            markers.leave(&mut places.get_mut(old.place.0)?.markers, id.0);
            markers.join(&mut places.get_mut(marker.place.0)?.markers, id.0);
        }
        if marker.activity.is_public() {
            places.get_mut(marker.place.0)?.features |= feature::PUBLIC_MARKER;
        }
        let record = markers.get_mut(id.0)?;
        record.set_spot(marker.place.0, offset, marker.activity.0);
        let (holder, parts) = (record.holder(), &mut self.parts);
        if (marker.place, marker.activity) != (old.place, old.activity) {
            parts.stir_all();
            parts.release(id.0, holder);
            parts.evict(id.0, holder);
        } else if let Ok(user) = parts.citizens.get_mut(holder)
            && user.marker == id.0
            && marker.position != old.position
        {
            user.follow_move(&parts.header.clock);
            parts.wake(holder);
        }
        Ok(())
    }

    /// Removes a marker. Whoever held it thinks again.
    pub fn remove_marker(&mut self, id: MarkerId) -> Result<(), Error> {
        let parts = &mut self.parts;
        let marker = *parts.markers.get(id.0)?;
        if let Ok(place) = parts.places.get_mut(parts.place_of(&marker)) {
            parts.markers.leave(&mut place.markers, id.0);
        }
        parts.markers.remove(id.0);
        parts.stir_all();
        parts.evict(id.0, marker.holder());
        Ok(())
    }

    /// Describes a place.
    pub fn place(&self, id: PlaceId) -> Result<Place, Error> {
        self.parts.places.get(id.0).map(|place| Place {
            district: DistrictId(place.district),
            kind: PlaceKind(place.kind),
            position: Position { x: place.position[0], y: place.position[1] },
            sheltered: place.is(feature::ROOF),
        })
    }

    /// Describes a marker.
    pub fn marker(&self, id: MarkerId) -> Result<Marker, Error> {
        let marker = self.parts.markers.get(id.0)?;
        let place = self.parts.place_of(marker);
        let position = self.parts.position(place, id.0).unwrap_or_default();
        Ok(Marker::new(PlaceId(place), position, Activity(marker.activity())))
    }

    /// Who has reserved a marker, or owns it as a bed.
    pub fn holder(&self, id: MarkerId) -> Result<Option<CitizenId>, Error> {
        self.parts.markers.get(id.0).map(|marker| some(marker.holder()).map(CitizenId))
    }

    /// Every place.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        self.parts.places.handles().map(PlaceId)
    }

    /// Every marker.
    pub fn markers(&self) -> impl Iterator<Item = MarkerId> {
        self.parts.markers.handles().map(MarkerId)
    }
}

impl CitizenRecord {
    /// Sends it on to where its place or marker now is.
    fn follow_move(&mut self, clock: &Clock) {
        self.catch_up(clock);
        if self.mode == mode::STAYING {
            (self.mode, self.activity) = (mode::GOING, Activity::WALK.0);
        }
        self.set(flag::ARRIVED, false);
        self.set(flag::CHANGED, true);
    }
}

impl Parts<'_> {
    pub(super) fn place_of(&self, marker: &MarkerRecord) -> u32 {
        self.places.handle_at(marker.place_index()).unwrap_or(NONE)
    }

    /// Where a marker is or, without one, its place.
    pub(super) fn position(&self, place: u32, marker: u32) -> Option<Position> {
        let [x, y] = self.places.get(place).ok()?.position;
        let [east, north] = self.markers.get(marker).map_or([0; 2], |marker| marker.offset);
        Some(Position { x: x.saturating_add(east.into()), y: y.saturating_add(north.into()) })
    }

    /// Gives up a reservation. A bed stays its owner's.
    pub(super) fn release(&mut self, marker: u32, holder: u32) {
        if let Ok(marker) = self.markers.get_mut(marker)
            && marker.holder() == holder
            && !marker.is_owned()
        {
            marker.hold(NONE, false);
        }
    }

    /// Takes a marker from a citizen who may be using it.
    pub(super) fn evict(&mut self, marker: u32, holder: u32) {
        if let Ok(citizen) = self.citizens.get_mut(holder)
            && citizen.marker == marker
        {
            citizen.marker = NONE;
            citizen.set(flag::BLOCKED | flag::CHANGED, true);
            self.wake(holder);
        }
    }
}
