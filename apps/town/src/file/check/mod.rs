//! Finds what a town's citizens need and lack.

mod leaves;
mod means;
mod reach;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;
use tacit_core::town::{Capacity, NameList, PlaceKind};

use self::leaves::{Destination, Leaf};
use self::means::{Means, Offer, Offers};
use self::reach::Outline;
use self::roles::Judge;
use super::compile::build;
use super::description::TownFile;
use super::vocabulary::Vocabulary;
use crate::{NO_CITIZENS, Names};
use tacit_tree::Problem;

/// Something that one citizen lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub citizen: String,
    /// `bed`, `hideout`, `sleep`, `shelter` or `errand`; or, for a role, `place`, `marker`,
    /// `partner`, `game`, `condition` or `turn`.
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
    /// The game's own conditions and actions in its trees, which fail in the simulated world.
    pub game_leaves: BTreeSet<String>,
}

/// A finding that holds for all who have the same means. Its text follows a name.
struct Lack {
    sort: &'static str,
    serious: bool,
    text: String,
}

pub fn check(file: &TownFile) -> Result<Checked, Problem> {
    let whole = |error| file.whole().problem(error);
    let mut loaded = build(file)?.into_loaded();
    if file.town.citizens.is_empty() {
        return Err(file.whole().problem(NO_CITIZENS));
    }
    let (town, names) = (loaded.memory.town(), &loaded.names);
    let (offers, outline) = (Offers::of(&town), Outline::of(&town.tree(), &Vocabulary::of(file)?));
    let (mut findings, mut judged) = (Vec::new(), HashMap::new());
    let has_neighbours =
        Vec::from_iter(file.town.districts.iter().map(|it| !it.neighbours.is_empty()));
    for (id, described) in town.citizens().zip(file.town.citizens.iter()) {
        let citizen = town.citizen(id).map_err(whole)?;
        let means = offers.means(
            &town,
            &citizen,
            has_neighbours.get(citizen.district.index()) == Some(&true),
        );
        let lacks = judged.entry(means).or_insert_with_key(|means| {
            let judge = Judge { outline: &outline, names, means };
            let all = basics(means, names, &outline)
                .into_iter()
                .chain(judge.sleep())
                .chain(judge.roles());
            all.collect::<Vec<_>>()
        });
        for &Lack { sort, serious, ref text } in &*lacks {
            let (at, name) = (file.at(&described.name), names.citizen(id.index()));
            let message = at.problem(format_args!("{name} {text}")).0;
            findings.push(Finding {
                citizen: name.into(),
                lacks: sort,
                serious,
                line: at.line,
                message,
            });
        }
    }
    let leaves = outline.rows.iter().zip(&outline.leaves);
    let game_leaves = leaves.filter(|(_, leaf)| matches!(leaf, Some(Leaf::Game)));
    let game_leaves = game_leaves.map(|(row, _)| row.tag.into()).collect();
    let Capacity { citizens, places, markers, districts, .. } = town.counts();
    Ok(Checked { citizens, places, markers, districts, findings, game_leaves })
}

/// What everyone needs, whatever their roles.
fn basics(means: &Means<'_>, names: &Names, outline: &Outline<'_>) -> Vec<Lack> {
    let of_kind = |kind| means.district.iter().filter(move |place| place.kind == kind);
    let mut lacks = Vec::new();
    let mut need = |met: bool, sort, text: &str| {
        let serious = matches!(sort, "bed" | "hideout");
        lacks.extend((!met).then(|| Lack { sort, serious, text: text.into() }));
    };
    let bed = "has no bed; raise `beds` at their home, or give bed = \"PLACE\"";
    need(means.bed.is_some(), "bed", bed);
    let hideout = "has no hideout; add a place of kind \"hideout\" to their district";
    need(of_kind(PlaceKind::HIDEOUT).next().is_some(), "hideout", hideout);
    let shelter = "has neither a sheltered home nor a tavern to go to in the rain";
    let mut roofs = means.home.iter().chain(of_kind(PlaceKind::TAVERN));
    need(roofs.any(|place| place.sheltered), "shelter", shelter);
    let errands = Vec::from_iter(outline.leaves.iter().filter_map(|leaf| match leaf {
        Some(Leaf::Visit(visit)) if matches!(visit.to, Destination::Errand) => Some(visit),
        _ => None,
    }));
    let serves = |place: &Offer| match errands[..] {
        [] => place.has_marker(None),
        _ => errands.iter().any(|visit| visit.crowd || visit.has_marker_at(place)),
    };
    let public_kinds = (PlaceKind::MARKET.0..=*PlaceKind::OWN.end()).map(PlaceKind);
    for kind in public_kinds.filter(|kind| means.errands & kind.bit() != 0) {
        let name = names.word(NameList::PlaceKinds, kind.0);
        let has_markers = of_kind(kind).any(|place| place.has_marker(None));
        let which = if has_markers { " that an errand may take" } else { "" };
        let errand =
            format!("runs errands to a {name}, but their district has none with markers{which}");
        need(of_kind(kind).any(serves), "errand", &errand);
    }
    lacks
}
