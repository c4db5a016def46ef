//! Listing, naming and finding the things in a town.

use core::ffi::c_char;

use tacit_core::town::{
    Activity, CitizenId, MarkerId, NameList, NameSource, Need, News, PlaceId, PlaceKind, Town,
    Trait,
};
use tacit_core::tree::Tree;

use super::names::Names;
use super::{TacitTown, attach_named};
use crate::convert::{narrow, nth, terminated};
use crate::status::{Result, TacitStatus};

/// The things in a town that can be listed, named and found.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum TacitTownPart {
    /// Citizens.
    Citizens = 0,
    /// Places.
    Places = 1,
    /// Markers, whose names are empty.
    Markers = 2,
    /// The built-in activities, and the town's own.
    Activities = 3,
    /// Kinds of place, likewise.
    PlaceKinds = 4,
    /// Traits, likewise.
    Traits = 5,
    /// The layers of its tree, for `TacitCitizen.roles`.
    Roles = 6,
    /// Its tree's types of condition and action, as in `TacitLeaf.id`.
    Leaves = 7,
    /// The built-in needs, and the town's own.
    Needs = 8,
    /// Kinds of news, likewise.
    News = 9,
}

fn part(code: u32) -> Result<TacitTownPart> {
    use TacitTownPart::*;
    nth(
        &[Citizens, Places, Markers, Activities, PlaceKinds, Traits, Roles, Leaves, Needs, News],
        code,
    )
}

fn name_of<'a>(town: &Town<'a>, names: &'a Names, part: TacitTownPart, id: u32) -> Option<&'a str> {
    let given = |list| names.name(list, id).unwrap_or("");
    let word = |list, built_in: fn(u8) -> Option<&'static str>| {
        built_in(narrow(id).ok()?).or(names.name(list, id))
    };
    match part {
        TacitTownPart::Citizens => {
            town.citizen(CitizenId(id)).ok().map(|_| given(NameList::Citizens))
        }
        TacitTownPart::Places => town.place(PlaceId(id)).ok().map(|_| given(NameList::Places)),
        TacitTownPart::Markers => town.marker(MarkerId(id)).ok().map(|_| ""),
        TacitTownPart::Activities => word(NameList::Activities, |code| Activity(code).name()),
        TacitTownPart::PlaceKinds => word(NameList::PlaceKinds, |code| PlaceKind(code).name()),
        TacitTownPart::Traits => word(NameList::Traits, |code| Trait(code).name()),
        TacitTownPart::Needs => {
            town.need_rule(Need(narrow(id).ok()?))?;
            word(NameList::Needs, |code| Need(code).name()).or(Some(""))
        }
        TacitTownPart::News => {
            town.news_rule(News(narrow(id).ok()?))?;
            word(NameList::News, |code| News(code).name()).or(Some(""))
        }
        TacitTownPart::Roles => town.tree().layer_name(narrow(id).ok()?),
        TacitTownPart::Leaves => {
            town.tree().leaf_types().find(|leaf| u32::from(leaf.id) == id).map(|leaf| leaf.name)
        }
    }
}

/// The id and name of each thing of one part.
fn members<'a>(
    town: &'a Town<'a>,
    tree: &'a Tree<'a>,
    names: &'a Names,
    part: TacitTownPart,
) -> impl Iterator<Item = (u32, &'a str)> {
    use TacitTownPart::*;
    let all_if = |wanted| if part == wanted { usize::MAX } else { 0 };
    let ids = (town.citizens().map(|id| id.0).take(all_if(Citizens)))
        .chain(town.places().map(|id| id.0).take(all_if(Places)))
        .chain(town.markers().map(|id| id.0).take(all_if(Markers)))
        .chain((0..256).take(all_if(Activities) | all_if(PlaceKinds) | all_if(Traits)))
        .chain((0..32).take(all_if(Needs) | all_if(News)))
        .chain((0..u32::from(tree.layer_count())).take(all_if(Roles)));
    let leaves = tree.leaf_types().map(|it| (it.id.into(), it.name)).take(all_if(Leaves));
    ids.filter_map(move |id| Some((id, name_of(town, names, part, id)?))).chain(leaves)
}

/// The ids of all its things of one `TacitTownPart`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_list(
    town: *mut TacitTown,
    what: u32,
    out: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let ((town, names), what) = (attach_named(call, town)?, part(what)?);
        let tree = town.tree();
        call.give_all(out, capacity, length, || members(&town, &tree, &names, what).map(|it| it.0))
    })
}

/// The name of the `TacitTownPart` with this id, in UTF-8. The length counts its final zero byte.
/// What the game has added has an empty name, until `tacit_town_set_name` gives it one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_name(
    town: *mut TacitTown,
    what: u32,
    id: u32,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (town, names) = attach_named(call, town)?;
        let name = name_of(&town, &names, part(what)?, id).ok_or(TacitStatus::NotFound)?;
        call.give_all(out, capacity, length, || terminated(name))
    })
}

/// Names a citizen, a place, or one of the town's own words, in under 4,096 bytes of UTF-8. An empty
/// name takes it away. Names are saved with the town, and need not differ. With no room for the text,
/// it is `TACIT_ERROR_FULL`; for a thing that cannot be named, `TACIT_ERROR_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_name(
    town: *mut TacitTown,
    what: u32,
    id: u32,
    name: *const c_char,
) -> TacitStatus {
    use TacitTownPart as Part;
    enter!(|call| {
        let ((town, mut names), what) = (attach_named(call, town)?, part(what)?);
        let unfit = |it| if it == TacitStatus::NotFound { TacitStatus::OutOfRange } else { it };
        let name = call.name(name).map_err(unfit)?;
        let list = match what {
            Part::Citizens => town.citizen(CitizenId(id)).map(|_| NameList::Citizens)?,
            Part::Places => town.place(PlaceId(id)).map(|_| NameList::Places)?,
            _ if id > u32::from(u8::MAX) => return Err(TacitStatus::OutOfRange),
            Part::Activities => NameList::Activities,
            Part::PlaceKinds => NameList::PlaceKinds,
            Part::Traits => NameList::Traits,
            Part::Needs => NameList::Needs,
            Part::News => NameList::News,
            Part::Markers | Part::Roles | Part::Leaves => return Err(TacitStatus::OutOfRange),
        };
        names.set(list, id, name)
    })
}

/// The id of the first `TacitTownPart` with this name. It looks through them all, so keep the id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_find(
    town: *mut TacitTown,
    what: u32,
    name: *const c_char,
    out: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let ((town, names), what) = (attach_named(call, town)?, part(what)?);
        let (tree, name) = (town.tree(), call.name(name)?);
        let found = members(&town, &tree, &names, what).find(|it| it.1 == name && !name.is_empty());
        call.give(out, found.ok_or(TacitStatus::NotFound)?.0)
    })
}
