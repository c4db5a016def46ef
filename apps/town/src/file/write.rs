//! Writes a generated town as TOML that is pleasant to edit.

use std::fmt::{self, Display, Formatter};

use super::description::{Citizen, Description, FORMAT, Name, Place};

const INTRODUCTION: &str = "\
# A town for Tacit. `tacit town check FILE` finds what is missing, and `tacit town watch FILE` shows it.
# Positions are metres east and north. To change what citizens do, start from `tacit town trees`
# and list your file here: trees = [\"my-trees.xml\"]";

fn quoted(name: &Name) -> String {
    toml::Value::from(name.get_ref().as_str()).to_string()
}

fn one(f: &mut Formatter<'_>, key: &str, name: Option<&Name>) -> fmt::Result {
    name.map_or(Ok(()), |name| writeln!(f, "{key} = {}", quoted(name)))
}

fn many(f: &mut Formatter<'_>, key: &str, names: &[Name]) -> fmt::Result {
    let list: Vec<String> = names.iter().map(quoted).collect();
    if list.is_empty() { Ok(()) } else { writeln!(f, "{key} = [{}]", list.join(", ")) }
}

fn unless_default<T: Default + PartialEq + Display>(
    f: &mut Formatter<'_>,
    key: &str,
    value: T,
) -> fmt::Result {
    if value == T::default() { Ok(()) } else { writeln!(f, "{key} = {value}") }
}

/// The fields that the generator sets, as TOML.
pub struct Generated<'a>(pub &'a Description);

impl Display for Generated<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let town = self.0;
        writeln!(f, "format = \"{FORMAT}\"\n{INTRODUCTION}\nseed = {}", town.seed)?;
        for district in town.districts.iter() {
            one(f, "\n[[district]]\nname", Some(&district.name))?;
            many(f, "neighbours", &district.neighbours)?;
        }
        town.places.iter().try_for_each(|entry| place(f, &entry))?;
        town.citizens.iter().try_for_each(|entry| citizen(f, &entry))?;
        for relation in town.relations.iter() {
            one(f, "\n[[relation]]\nkind", Some(&relation.kind))?;
            many(f, "citizens", &relation.citizens)?;
            unless_default(f, "forbidden", relation.forbidden)?;
        }
        Ok(())
    }
}

fn place(f: &mut Formatter<'_>, place: &Place) -> fmt::Result {
    one(f, "\n[[place]]\nname", Some(&place.name))?;
    one(f, "kind", Some(&place.kind))?;
    one(f, "district", place.district.as_ref())?;
    writeln!(f, "at = [{}, {}]", place.at.0[0], place.at.0[1])?;
    place.sheltered.map_or(Ok(()), |sheltered| writeln!(f, "sheltered = {sheltered}"))?;
    unless_default(f, "beds", place.beds)?;
    let markers = place.markers.iter().map(|markers| {
        format!(
            "{{ activity = {}, count = {} }}",
            quoted(&markers.activity),
            markers.count.unwrap_or(1)
        )
    });
    let markers: Vec<String> = markers.collect();
    if markers.is_empty() { Ok(()) } else { writeln!(f, "markers = [{}]", markers.join(", ")) }
}

fn citizen(f: &mut Formatter<'_>, citizen: &Citizen) -> fmt::Result {
    one(f, "\n[[citizen]]\nname", Some(&citizen.name))?;
    one(f, "home", citizen.home.as_ref())?;
    one(f, "bed", citizen.bed.as_ref())?;
    one(f, "work", citizen.work.as_ref())?;
    many(f, "roles", &citizen.roles)?;
    many(f, "errands", &citizen.errands)?;
    many(f, "traits", &citizen.traits)?;
    unless_default(f, "level", citizen.level.unwrap_or(0))?;
    unless_default(f, "mana", citizen.mana)?;
    unless_default(f, "resistance", citizen.resistance)?;
    unless_default(f, "armoured", citizen.armoured)
}
