//! Finds what a town's citizens need and lack.

use std::collections::HashSet;

use serde::Serialize;
use tacit_core::town::{Capacity, Citizen, DistrictId, NameList, PlaceKind, Town, Trait};

use super::description::TownFile;
use crate::{Loaded, NO_CITIZENS, Names, compile};
use tacit_tree::Problem;

/// What the shipped roles need in a citizen's district: all of one of the lists.
const ROLE_NEEDS: [(&str, &[&[PlaceKind]], &str); 4] = [
    ("hunter", &[&[PlaceKind::HUNTING]], "a place of kind \"hunting\""),
    ("chores", &[&[PlaceKind::WELL, PlaceKind::TROUGH]], "a \"well\" and a \"trough\""),
    ("rambler", &[&[PlaceKind::VIEW], &[PlaceKind::HERBS]], "a \"view\" or \"herbs\""),
    ("mercenary", &[&[PlaceKind::TRAINING]], "a place of kind \"training\""),
];

/// Something that one citizen lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub citizen: String,
    /// `bed`, `hideout`, `shelter`, `errand`, `partner` or `place`.
    pub lacks: &'static str,
    /// Whether the town should not ship like this.
    pub serious: bool,
    pub line: usize,
    pub message: String,
}

/// The size of a town, and what its citizens lack.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    pub citizens: u32,
    pub places: u32,
    pub markers: u32,
    pub districts: u32,
    pub findings: Vec<Finding>,
}

type Kinds = HashSet<(DistrictId, PlaceKind)>;

/// The kinds of place in each district: all, those with a roof, and those with a public marker.
struct Offers {
    any: Kinds,
    roofed: Kinds,
    marked: Kinds,
}

pub fn check(file: &TownFile) -> Result<Checked, Problem> {
    let whole = |error| file.whole().problem(error);
    let mut loaded = Loaded::open(&compile(file)?, Capacity::default()).map_err(whole)?;
    if file.town.citizens.is_empty() {
        return Err(file.whole().problem(NO_CITIZENS));
    }
    let town = loaded.memory.town();
    let places = || town.places().filter_map(|id| town.place(id).ok());
    let markers = town.markers().filter_map(|id| town.marker(id).ok());
    let public = markers.filter(|marker| !matches!(marker.activity.name(), Some("sleep" | "work")));
    let offer = |place: tacit_core::town::Place| (place.district, place.kind);
    let offers = Offers {
        any: places().map(offer).collect(),
        roofed: places().filter(|place| place.sheltered).map(offer).collect(),
        marked: public.filter_map(|marker| town.place(marker.place).ok()).map(offer).collect(),
    };
    let mut findings = Vec::new();
    for (id, described) in town.citizens().zip(&file.town.citizens) {
        let (at, name) = (file.at(&described.name), loaded.names.citizen(id.index()));
        for (lacks, what) in
            lacking(&town, &loaded.names, &town.citizen(id).map_err(whole)?, &offers)
        {
            let message = at.problem(format_args!("{name} {what}")).0;
            let serious = matches!(lacks, "bed" | "hideout");
            findings.push(Finding { citizen: name.into(), lacks, serious, line: at.line, message });
        }
    }
    let Capacity { citizens, places, markers, districts, .. } = town.counts();
    Ok(Checked { citizens, places, markers, districts, findings })
}

fn lacking(
    town: &Town<'_>,
    names: &Names,
    citizen: &Citizen,
    offers: &Offers,
) -> Vec<(&'static str, String)> {
    let has = |kinds: &Kinds, kind| kinds.contains(&(citizen.district, kind));
    let has_role = |name: &str| {
        let mut names = citizen.roles().iter().filter_map(|&role| town.tree().layer_name(role));
        names.any(|role| role == name)
    };
    let mut lacks = Vec::new();
    let mut need = |met: bool, sort, what: &str| lacks.extend((!met).then(|| (sort, what.into())));
    need(
        citizen.bed.is_some(),
        "bed",
        "has no bed; raise `beds` at their home, or give bed = \"PLACE\"",
    );
    let hideout = "has no hideout; add a place of kind \"hideout\" to their district";
    need(has(&offers.any, PlaceKind::HIDEOUT), "hideout", hideout);
    let roofed_home =
        citizen.home.and_then(|home| town.place(home).ok()).is_some_and(|home| home.sheltered);
    let shelter = "has neither a sheltered home nor a tavern to go to in the rain";
    need(roofed_home || has(&offers.roofed, PlaceKind::TAVERN), "shelter", shelter);
    let public_kinds = (PlaceKind::MARKET.0..=*PlaceKind::OWN.end()).map(PlaceKind);
    for kind in public_kinds.filter(|kind| citizen.errands & kind.bit() != 0) {
        let name = names.word(NameList::PlaceKinds, kind.0);
        let errand = format!("runs errands to a {name}, but their district has none with markers");
        need(has(&offers.marked, kind), "errand", &errand);
    }
    for (role, choices, wanted) in ROLE_NEEDS.into_iter().filter(|(role, ..)| has_role(role)) {
        let met = choices.iter().any(|kinds| kinds.iter().all(|&kind| has(&offers.any, kind)));
        need(met, "place", &format!("has the role {role}, which needs {wanted} in their district"));
    }
    if has_role("lover") {
        let partner = "is a lover with no partner; add a [[relation]] of kind \"lovers\"";
        need(citizen.partner.is_some(), "partner", partner);
        let forbidden = citizen.traits & Trait::FORBIDDEN_ROMANCE.bit() != 0;
        let kind = if forbidden { PlaceKind::SECLUDED } else { PlaceKind::QUIET };
        let name = names.word(NameList::PlaceKinds, kind.0);
        let tryst = format!("has a lover, but no place of kind \"{name}\" in their district");
        need(citizen.partner.is_none() || has(&offers.any, kind), "place", &tryst);
    }
    lacks
}
