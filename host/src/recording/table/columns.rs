//! Finds columns whose names may end in a unit.

use tacit_files::Header;

/// The columns of those `names` that are there.
pub fn find_all(header: &Header, names: &[&str]) -> Vec<usize> {
    names.iter().filter_map(|name| header.find(&[name])).collect()
}

/// A column that the user has named, and the unit that its name ends in.
pub fn find_named<U>(
    header: &Header,
    name: &str,
    unit_named: impl Fn(&str) -> Option<U>,
) -> Option<(usize, Option<U>)> {
    let column = header.find(&[name])?;
    let mut words = header.names()[column].rsplit(|c: char| !c.is_alphanumeric());
    Some((column, words.find(|word| !word.is_empty()).and_then(unit_named)))
}

/// The first column whose key is one of `stems` and then perhaps a unit, with that unit.
pub fn find_with_unit<U>(
    header: &Header,
    stems: &[impl AsRef<str>],
    unit_named: impl Fn(&str) -> Option<U>,
) -> Option<(usize, Option<U>)> {
    stems.iter().find_map(|stem| {
        header.keys().iter().enumerate().find_map(|(column, key)| {
            Some((column, unit_after(key.strip_prefix(stem.as_ref())?, &unit_named)?))
        })
    })
}

/// The unit that the `rest` of a column's key gives. `None` if it is neither empty nor a unit.
pub fn unit_after<U>(rest: &str, unit_named: impl Fn(&str) -> Option<U>) -> Option<Option<U>> {
    match rest {
        "" => Some(None),
        _ => unit_named(rest.strip_prefix("in").unwrap_or(rest)).map(Some),
    }
}
