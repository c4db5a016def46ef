//! Districts, places and markers.

use tacit_core::town::{
    Activity, DistrictId, Marker, MarkerId, NameList, Place, PlaceId, PlaceKind, Position,
};

use super::{TacitTown, attach, attach_named};
use crate::basics::TACIT_NONE;
use crate::convert::narrow;
use crate::growing::Growing;
use crate::status::{Result, TacitStatus};

/// A house, a tavern, a hunting ground.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitPlace {
    /// Set by `tacit_place_defaults` or `tacit_town_place`.
    pub size: u32,
    /// Whose citizens use it.
    pub district: u32,
    /// A `TacitPlaceKind`.
    pub kind: u32,
    /// Its middle, in centimetres east.
    pub x: i32,
    /// Centimetres north.
    pub y: i32,
    /// Whether it keeps off rain and snow.
    pub sheltered: u32,
}

growing!(TacitPlace, sheltered);

/// A spot for one person at a place. A bed is a marker for sleep.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitMarker {
    /// Set by `tacit_marker_defaults` or `tacit_town_marker`.
    pub size: u32,
    /// The place that it is part of.
    pub place: u32,
    /// The `TacitActivity` that is done there.
    pub activity: u32,
    /// Centimetres east, within 327 metres of its place.
    pub x: i32,
    /// Centimetres north, likewise.
    pub y: i32,
    /// Who has reserved it or owns it, or `TACIT_NONE`. Ignored when it is added or changed.
    pub holder: u32,
}

growing!(TacitMarker, holder);

impl TacitPlace {
    fn of(it: &Place) -> Self {
        let (Position { x, y, .. }, sheltered) = (it.position, it.sheltered.into());
        Self { size: Self::SIZE, district: it.district.0, kind: it.kind.0.into(), x, y, sheltered }
    }

    fn check(self) -> Result<Place> {
        let (kind, position) = (PlaceKind(narrow(self.kind)?), Position::new(self.x, self.y));
        let mut place = Place::new(DistrictId(self.district), kind, position);
        place.sheltered = self.sheltered != 0;
        Ok(place)
    }
}

impl TacitMarker {
    fn of(it: &Marker, holder: u32) -> Self {
        let (Position { x, y, .. }, activity) = (it.position, it.activity.0.into());
        Self { size: Self::SIZE, place: it.place.0, activity, x, y, holder }
    }

    fn check(self) -> Result<Marker> {
        let activity = Activity(narrow(self.activity)?);
        Ok(Marker::new(PlaceId(self.place), Position::new(self.x, self.y), activity))
    }
}

/// Fills in a home at 0, 0 in district 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_place_defaults(place: *mut TacitPlace, size: usize) -> TacitStatus {
    let home = Place::new(DistrictId(0), PlaceKind::HOME, Position::default());
    enter!(|call| call.give_sized(place, size, TacitPlace::of(&home)))
}

/// Fills in a spot for idling at 0, 0 in place 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_marker_defaults(
    marker: *mut TacitMarker,
    size: usize,
) -> TacitStatus {
    let spot = Marker::new(PlaceId(0), Position::default(), Activity::IDLE);
    enter!(|call| call.give_sized(marker, size, TacitMarker::of(&spot, TACIT_NONE)))
}

/// Adds a district. Citizens look for places in their own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_district(
    town: *mut TacitTown,
    id: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, id) = (attach(call, town)?, call.output(id)?);
        id.write(town.add_district()?.0);
        Ok(())
    })
}

/// Lets the citizens of `district` visit another. It may have four such neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_neighbour(
    town: *mut TacitTown,
    district: u32,
    neighbour: u32,
) -> TacitStatus {
    enter!(|call| {
        Ok(attach(call, town)?.add_neighbour(DistrictId(district), DistrictId(neighbour))?)
    })
}

/// Adds a place, with no markers yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_place(
    town: *mut TacitTown,
    place: *const TacitPlace,
    id: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, id) = (attach(call, town)?, call.output(id)?);
        id.write(town.add_place(&call.sized(place)?.check()?)?.0);
        Ok(())
    })
}

/// Reads a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_place(
    town: *mut TacitTown,
    id: u32,
    out: *mut TacitPlace,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let it = attach(call, town)?.place(PlaceId(id))?;
        call.give_sized(out, size, TacitPlace::of(&it))
    })
}

/// Changes a place. Its markers move with it, and so do the citizens there or on the way. If it gets
/// another kind or district, they think again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_place(
    town: *mut TacitTown,
    id: u32,
    place: *const TacitPlace,
) -> TacitStatus {
    enter!(|call| Ok(attach(call, town)?.set_place(PlaceId(id), &call.sized(place)?.check()?)?))
}

/// Removes a place and its markers. Whoever was there, or on the way, thinks again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_remove_place(town: *mut TacitTown, id: u32) -> TacitStatus {
    enter!(|call| {
        let (mut town, mut names) = attach_named(call, town)?;
        town.remove_place(PlaceId(id))?;
        names.forget(NameList::Places, id);
        Ok(())
    })
}

/// Adds a marker to a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_marker(
    town: *mut TacitTown,
    marker: *const TacitMarker,
    id: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, id) = (attach(call, town)?, call.output(id)?);
        id.write(town.add_marker(&call.sized(marker)?.check()?)?.0);
        Ok(())
    })
}

/// Reads a marker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_marker(
    town: *mut TacitTown,
    id: u32,
    out: *mut TacitMarker,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let town = attach(call, town)?;
        let (it, holder) = (town.marker(MarkerId(id))?, town.holder(MarkerId(id))?);
        call.give_sized(out, size, TacitMarker::of(&it, holder.map_or(TACIT_NONE, |id| id.0)))
    })
}

/// Changes a marker. Whoever is using it moves with it or, if it gets another place or activity,
/// thinks again. A bed stays its owner's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_marker(
    town: *mut TacitTown,
    id: u32,
    marker: *const TacitMarker,
) -> TacitStatus {
    enter!(|call| Ok(attach(call, town)?.set_marker(MarkerId(id), &call.sized(marker)?.check()?)?))
}

/// Removes a marker. Whoever held it thinks again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_remove_marker(town: *mut TacitTown, id: u32) -> TacitStatus {
    enter!(|call| Ok(attach(call, town)?.remove_marker(MarkerId(id))?))
}
