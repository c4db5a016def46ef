//! What a citizen has to work with, in a form that all who are alike share.

use std::collections::BTreeSet;

use tacit_core::town::{Activity, Citizen, PlaceId, PlaceKind, Town};

/// What a place offers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offer {
    pub kind: PlaceKind,
    pub sheltered: bool,
    /// A bit for the activity of each of its markers.
    activities: [u128; 2],
}

impl Offer {
    /// The same place with no markers for an activity.
    pub fn without(mut self, Activity(code): Activity) -> Self {
        self.activities[usize::from(code / 128)] &= !(1 << (code % 128));
        self
    }

    /// With no `activity`, any marker will do that is not a bed or a post.
    pub fn has_marker(&self, activity: Option<Activity>) -> bool {
        let [low, high] = self.activities;
        match activity {
            Some(Activity(code)) => [low, high][usize::from(code / 128)] >> (code % 128) & 1 == 1,
            None => high != 0 || low & !(1 << Activity::SLEEP.0 | 1 << Activity::WORK.0) != 0,
        }
    }
}

/// The offers of a whole town.
pub struct Offers {
    places: Vec<Offer>,
    districts: Vec<BTreeSet<Offer>>,
    anywhere: BTreeSet<Offer>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Means<'a> {
    pub roles: Vec<u16>,
    pub traits: u64,
    pub errands: u64,
    pub home: Option<Offer>,
    pub work: Option<Offer>,
    pub bed: Option<Offer>,
    pub district: &'a BTreeSet<Offer>,
    /// What their partner's district offers.
    pub partners: Option<&'a BTreeSet<Offer>>,
    /// The whole town's offers stand for those of their district's neighbours, if it has any.
    pub neighbours: Option<&'a BTreeSet<Offer>>,
}

impl Offers {
    pub fn of(town: &Town<'_>) -> Self {
        let mut places = vec![Offer::default(); town.capacity().places as usize];
        for marker in town.markers().filter_map(|id| town.marker(id).ok()) {
            let Activity(code) = marker.activity;
            places[marker.place.index()].activities[usize::from(code / 128)] |= 1 << (code % 128);
        }
        let mut districts = vec![BTreeSet::new(); town.capacity().districts as usize];
        for (id, place) in town.places().filter_map(|id| Some((id, town.place(id).ok()?))) {
            let offer = &mut places[id.index()];
            (offer.kind, offer.sheltered) = (place.kind, place.sheltered);
            districts[place.district.index()].insert(*offer);
        }
        Self { places, anywhere: districts.iter().flatten().copied().collect(), districts }
    }

    pub fn means(&self, town: &Town<'_>, citizen: &Citizen, has_neighbours: bool) -> Means<'_> {
        let offer = |place: Option<PlaceId>| place.map(|place| self.places[place.index()]);
        let partner = citizen.partner.and_then(|partner| town.citizen(partner).ok());
        Means {
            roles: citizen.roles().into(),
            traits: citizen.traits,
            errands: citizen.errands,
            home: offer(citizen.home),
            work: offer(citizen.work),
            bed: offer(citizen.bed.and_then(|bed| Some(town.marker(bed).ok()?.place))),
            district: &self.districts[citizen.district.index()],
            partners: partner.map(|partner| &self.districts[partner.district.index()]),
            neighbours: has_neighbours.then_some(&self.anywhere),
        }
    }
}
